// A view that is a table under its search box, filters and downloads.

import { element } from "./dom.js";
import { cached, store } from "./state.js";
import { Table } from "./table.js";
import { part } from "./text.js";

const NONE = "There are none in what was checked.";

export class Listing {
  #search = element("input", { type: "search" });
  #tally = element("output");
  #empty = element("p", { className: "empty" });
  #clear = element("button", {}, "Clear filters");

  /** `select` gives the records that a state lets through, out of `total`. */
  constructor(view, { noun, total, filters, select, downloads, ...table }) {
    Object.assign(this, { view, noun, total, select });
    this.table = new Table({ label: view.ariaLabel, ...table });
    this.selects = new Map(filters.map((filter) => [filter.field, dropDown(filter)]));
    this.fields = ["q", ...this.selects.keys()];
    this.#search.placeholder = "Words or a URL";
    this.#search.oninput = () => store.adjust("q", this.#search.value, { from: null });
    this.#clear.onclick = () => {
      this.#search.focus();
      store.change(this.unfiltered);
    };
    const labelled = filters.map(({ field, label }) => withLabel(label, this.selects.get(field)));
    view.querySelector(".rows").replaceChildren(
      element("div", { className: "filters" }, withLabel("Search", this.#search), ...labelled),
      element("div", { className: "toolbar" }, this.#tally, this.#clear, ...downloads),
      this.table.element,
      this.#empty,
    );
  }

  /** The change of state that lifts every filter. */
  get unfiltered() {
    return Object.fromEntries([...this.fields, "from"].map((field) => [field, null]));
  }

  records(state) {
    return this.#records(...this.fields.map((field) => state[field]));
  }

  /** In the table's order, for a download. */
  get current() {
    return this.table.sorted(this.records(store.state), store.state.sort);
  }

  /** The state, with the table turned to the chosen record unless it names other rows. */
  turnedTo(record, state) {
    const from = state.from ?? this.table.startFor(this.records(state), state, record);
    return { ...state, from: from === 1 ? null : from };
  }

  /** Where the focus goes when a panel closes, if its opener has gone. */
  get focusTarget() {
    return this.table.tabStop ?? this.#search;
  }

  draw(state, options) {
    const records = this.records(state);
    const isFiltered = this.fields.some((field) => state[field]);
    this.#search.value = state.q ?? "";
    for (const [field, select] of this.selects) choose(select, state[field] ?? "");
    this.#tally.value = part(records.length, this.total, this.noun);
    this.#clear.hidden = !isFiltered;
    this.#empty.textContent = isFiltered ? "Nothing matches these filters." : NONE;
    this.#empty.hidden = records.length > 0;
    this.table.draw(records, state, options);
  }

  #records = cached((...values) =>
    this.select(Object.fromEntries(this.fields.map((field, at) => [field, values[at]]))));
}

function dropDown({ field, options }) {
  const select = element("select", { name: field }, new Option("All", ""));
  select.append(...options.map(([value, name]) => new Option(name, value)));
  select.onchange = () => store.change({ [field]: select.value, from: null });
  return select;
}

/** A link may name a value that this site has not. It is shown, since it empties the table. */
function choose(select, value) {
  if (![...select.options].some((option) => option.value === value)) {
    select.append(new Option(value, value));
  }
  select.value = value;
}

const withLabel = (text, control) => element("label", {}, element("span", {}, text), control);
