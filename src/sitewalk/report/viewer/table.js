// A sorted table that shows some rows at a time. Its order and first row are fields of the state.

import { element } from "./dom.js";
import { Pager } from "./pager.js";
import { cached, store } from "./state.js";
import { naturalOrder, number } from "./text.js";

const ROWS_ON_SCREEN = 100;
const ROWS_ON_PAPER = 1000;

/**
 * A column has an `id`, a `name`, a `value` of a record to sort by, and perhaps a `show` and a
 * `className`. With `onChoose`, the cell of the column that `isMain` is a button.
 */
export class Table {
  #body = element("tbody");
  #rows = new Map(); // by record

  constructor({ label, columns, onChoose, fields = { sort: "sort", from: "from" } }) {
    Object.assign(this, { columns, onChoose, fields });
    this.pager = new Pager(label, (from) => this.#turnTo(from));
    this.headings = columns.map((column) => this.#heading(column));
    const head = element("thead", {}, element("tr", {}, ...this.headings));
    const table = element("table", { className: "list", ariaLabel: label }, head, this.#body);
    this.element = element("div", {}, table, this.pager.element);
    this.#body.onkeydown = (event) => this.#keyPressed(event);
  }

  /** Empty cells go last, in either direction. */
  sorted = cached((records, sort) => {
    const value = this.columns.find(({ id }) => sort === id || sort === `-${id}`)?.value;
    if (!value) return records;
    const sign = sort.startsWith("-") ? -1 : 1;
    return records.toSorted((one, other) => {
      const [a, b] = [value(one), value(other)];
      if (a == null || b == null) return (a == null) - (b == null);
      const areNumbers = typeof a === "number" && typeof b === "number";
      return sign * (areNumbers ? a - b : naturalOrder(a, b));
    });
  });

  /** The first row of the screenful that has this record. */
  startFor(records, state, record) {
    const at = this.sorted(records, state[this.fields.sort]).indexOf(record);
    return at - (at % ROWS_ON_SCREEN) + 1;
  }

  draw(records, state, { chosen, isOnPaper = false } = {}) {
    const sort = state[this.fields.sort];
    const size = isOnPaper ? ROWS_ON_PAPER : ROWS_ON_SCREEN;
    const wanted = Math.min(Number(state[this.fields.from]) || 1, records.length) - 1;
    const first = Math.max(Math.floor(wanted / size) * size, 0);
    this.#drawRows(this.sorted(records, sort), first, size);
    this.columns.forEach(({ id }, at) => {
      const order = sort === id ? "ascending" : "descending";
      this.headings[at].ariaSort = sort === id || sort === `-${id}` ? order : null;
    });
    for (const [record, row] of this.#rows) row.ariaCurrent = record === chosen ? "true" : null;
    if (this.#rows.has(chosen)) this.#makeTabStop(this.#rows.get(chosen));
  }

  /** The one row's button that Tab stops at. The arrow keys reach the others. */
  get tabStop() {
    return this.#body.querySelector("button[tabindex='0']");
  }

  #drawRows = cached((records, first, size) => {
    const hadFocus = this.#body.contains(document.activeElement);
    const shown = records.slice(first, first + size);
    this.#rows = new Map(shown.map((record) => [record, this.#row(record)]));
    this.#body.replaceChildren(...this.#rows.values());
    this.pager.draw(first, size, records.length);
    this.#makeTabStop(this.#body.firstChild);
    if (hadFocus) this.#moveTo(this.#body.firstChild);
  });

  #heading({ id, name, className = "" }) {
    const [first, second] = className.includes("number") ? [`-${id}`, id] : [id, `-${id}`];
    const onclick = () => {
      const sort = store.state[this.fields.sort] === first ? second : first;
      store.change({ [this.fields.sort]: sort, [this.fields.from]: 1 });
    };
    return element("th", { className, scope: "col" }, element("button", { onclick }, name));
  }

  #row(record) {
    const cells = this.columns.map(({ id, name, className = "", value, show = value, isMain }) => {
      const shown = show(record);
      let content = typeof shown === "number" ? number(shown) : shown;
      if (isMain && this.onChoose) content = element("button", { tabIndex: -1 }, content);
      const cell = element("td", { className: `${className} ${isMain ? "main" : ""}` }, content);
      Object.assign(cell.dataset, { id, column: name });
      return cell;
    });
    const row = element("tr", {}, ...cells);
    if (this.onChoose) {
      row.className = "choosable";
      row.onclick = () => {
        row.querySelector("button").focus();
        this.onChoose(record);
      };
    }
    return row;
  }

  #turnTo(from) {
    store.change({ [this.fields.from]: from });
    this.element.scrollIntoView({ block: "start" });
  }

  #makeTabStop(row) {
    const button = row?.querySelector("button");
    if (!button) return;
    if (this.tabStop) this.tabStop.tabIndex = -1;
    button.tabIndex = 0;
  }

  /** A row that cannot be chosen takes the focus on its link. */
  #moveTo(row) {
    this.#makeTabStop(row);
    row?.querySelector("button, a")?.focus();
  }

  #keyPressed(event) {
    const row = event.target.closest("tr");
    const action = {
      ArrowUp: () => this.#moveTo(row.previousSibling),
      ArrowDown: () => this.#moveTo(row.nextSibling),
      Home: () => this.#moveTo(this.#body.firstChild),
      End: () => this.#moveTo(this.#body.lastChild),
      PageUp: () => this.pager.turn(-1),
      PageDown: () => this.pager.turn(1),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
