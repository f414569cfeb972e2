// A table to sort and filter. Only the rows in view exist, so its length costs nothing to scroll.

import { element, matcher, number } from "./dom.js";

const ROW_HEIGHT = 36; // as in tables.css
const SPARE_ROWS = 8;
const collator = new Intl.Collator("en", { numeric: true });

/**
 * A column has a `name`, a `className`, a `value` of a record to sort by, and perhaps a `show`.
 * A record has lower-case `text` to filter by; `kindOf` names its entry in the drop-down list.
 */
export class Table {
  #records = [];
  #shown = [];
  #sorting = null;
  #current = -1;

  constructor(view, { kindOf, onChoose }) {
    Object.assign(this, { kindOf, onChoose });
    [this.grid, this.query, this.kind, this.tally] =
      [".table", "input", "select", "output"].map((selector) => view.querySelector(selector));
    this.head = element("div", { className: "row head", role: "row" });
    this.body = element("div", { className: "body", role: "rowgroup" });
    this.grid.append(this.head, this.body);
    this.query.oninput = this.kind.onchange = () => this.#filter();
    this.grid.onscroll = () => this.#render();
    this.grid.onkeydown = (event) => this.#keyPressed(event);
    new ResizeObserver(() => this.#render()).observe(this.grid);
  }

  load(columns, records) {
    [this.columns, this.#records, this.#sorting] = [columns, [...records], null];
    this.head.replaceChildren(...columns.map((column) => this.#heading(column)));
    const kinds = [...new Set(records.map(this.kindOf))].map((kind) => new Option(kind));
    this.kind.replaceChildren(new Option("All kinds", ""), ...kinds);
    this.query.value = "";
    this.#filter();
  }

  #heading(column) {
    const button = element("button", {}, column.name);
    const cell = element("div", { className: column.className, role: "columnheader" }, button);
    button.onclick = () => {
      const isRepeat = this.#sorting?.column === column;
      const firstSign = column.className.includes("number") ? -1 : 1;
      this.#sorting = { column, sign: isRepeat ? -this.#sorting.sign : firstSign };
      for (const other of this.head.children) other.ariaSort = null;
      cell.ariaSort = this.#sorting.sign > 0 ? "ascending" : "descending";
      this.#sort();
    };
    return cell;
  }

  /** Empty cells go last, in either direction. */
  #sort() {
    const { column: { value }, sign } = this.#sorting;
    this.#records.sort((one, other) => {
      const [a, b] = [value(one), value(other)];
      if (a == null || b == null) return (a == null) - (b == null);
      const areNumbers = typeof a === "number" && typeof b === "number";
      return sign * (areNumbers ? a - b : collator.compare(a, b));
    });
    this.#filter();
  }

  #filter() {
    const [matches, kind] = [matcher(this.query.value), this.kind.value];
    this.#shown = this.#records.filter(
      (record) => (!kind || this.kindOf(record) === kind) && matches(record.text),
    );
    this.tally.value = `${number(this.#shown.length)} of ${number(this.#records.length)}`;
    this.grid.ariaRowCount = this.#shown.length + 1;
    this.body.style.height = `${this.#shown.length * ROW_HEIGHT}px`;
    this.#current = -1;
    this.grid.removeAttribute("aria-activedescendant");
    this.grid.scrollTop = 0;
    this.#render();
  }

  #render() {
    const first = Math.max(Math.floor(this.grid.scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
    const count = Math.ceil(this.grid.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
    const records = this.#shown.slice(first, first + count);
    this.body.style.paddingTop = `${first * ROW_HEIGHT}px`;
    this.body.replaceChildren(...records.map((record, at) => this.#row(record, first + at)));
  }

  #row(record, at) {
    const cells = this.columns.map(({ className, value, show = value }) => {
      const content = show(record) ?? "";
      const title = typeof content === "string" ? content : "";
      const shown = typeof content === "number" ? number(content) : content;
      return element("div", { className, title, role: "gridcell" }, shown);
    });
    const onclick = () => {
      this.#moveTo(at);
      this.onChoose(record);
    };
    const aria = { role: "row", ariaRowIndex: at + 2, ariaSelected: at === this.#current };
    return element("div", { className: "row", id: this.#idOf(at), onclick, ...aria }, ...cells);
  }

  #idOf(at) {
    return `${this.grid.ariaLabel}-row-${at}`;
  }

  #keyPressed(event) {
    if (event.target !== this.grid || !this.#shown.length) return;
    const page = Math.floor(this.grid.clientHeight / ROW_HEIGHT) - 1;
    const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page };
    const step = { ...steps, Home: -Infinity, End: Infinity }[event.key];
    if (step) this.#moveTo(Math.min(Math.max(this.#current + step, 0), this.#shown.length - 1));
    else if (event.key === "Enter" && this.#current >= 0) this.onChoose(this.#shown[this.#current]);
    else return;
    event.preventDefault();
  }

  #moveTo(at) {
    const { grid } = this;
    this.#current = at;
    const lowest = (at + 2) * ROW_HEIGHT - grid.clientHeight; // the heading takes one row
    grid.scrollTop = Math.min(Math.max(grid.scrollTop, lowest), at * ROW_HEIGHT);
    this.#render();
    grid.setAttribute("aria-activedescendant", this.#idOf(at));
  }
}
