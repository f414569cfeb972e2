// The table of what is new, what was fixed and what changed since an earlier crawl.

import { problemKey } from "./crawl.js";
import { csvButton } from "./csv.js";
import { badge, breakable, byId, element, webLink } from "./dom.js";
import { passes } from "./filters.js";
import { Listing } from "./listing.js";
import { searchTextOf } from "./site.js";
import { addressOf } from "./state.js";
import { folded, holdsAll, readable, searchWords } from "./text.js";

const GROUPS = { new: "New", fixed: "Fixed", unknown: "Not checked again", changed: "Changed" };

const COLUMNS = [
  {
    id: "group",
    name: "Change",
    value: ({ group }) => Object.keys(GROUPS).indexOf(group),
    show: ({ group }) => badge(group, GROUPS[group]),
  },
  { id: "kind", name: "What", className: "phrase", value: ({ title }) => title },
  { id: "url", name: "URL", isMain: true, value: ({ target }) => target.path, show: describe },
  { id: "before", name: "Before", className: "prose named", value: ({ before }) => before },
  { id: "after", name: "Now", className: "prose named", value: ({ after }) => after },
  { id: "places", name: "Places", className: "fact number", value: ({ places }) => places },
];

const FIELDS = {
  change: ({ group }) => GROUPS[group].toLowerCase(),
  kind: ({ kind }) => kind,
  title: ({ title }) => title,
  severity: ({ severity }) => severity,
  url: ({ target }) => target.url,
  first_page: ({ page }) => page?.url,
  before: ({ before }) => before,
  now: ({ after }) => after,
  places: ({ places }) => places,
};

export class ChangesView {
  constructor({ changes }) {
    const kinds = new Map(changes.map(({ kind, title }) => [kind, title]));
    const filters = [
      { field: "group", label: "Change", options: Object.entries(GROUPS) },
      { field: "kind", label: "What", options: [...kinds] },
    ].map((filter) => ({ ...filter, valuesOf: (change) => [change[filter.field]] }));
    const select = (state) => {
      const words = searchWords(state.q);
      return changes.filter((each) =>
        passes(each, filters, state) && holdsAll(textOf(each), words));
    };
    this.listing = new Listing(byId("changes"), {
      noun: "row",
      total: changes.length,
      columns: COLUMNS,
      filters,
      select,
      downloads: [csvButton("changes", FIELDS, () => this.listing.current)],
    });
  }

  tidy(state) {
    return state;
  }

  draw(state, options) {
    this.listing.draw(state, options);
  }
}

function describe(change) {
  const { page, target, places } = change;
  if (!page || page.path === target.path) return linkTo(change);
  const where = `${places > 1 ? "First on" : "On"} ${readable(page.path)}`;
  return element("span", {}, linkTo(change), element("small", {}, where));
}

/** A new problem leads to its places, and anything else to the site. */
function linkTo({ group, kind, target }) {
  const name = breakable(readable(target.path));
  if (group !== "new") return webLink(target, name);
  const href = addressOf({ view: "problems", since: "new", problem: problemKey(kind, target) });
  return element("a", { href }, name);
}

function textOf(change) {
  const { kind, title, before, after, target } = change;
  change.searchText ??= `${searchTextOf(target)} ${folded([kind, title, before, after].join(" "))}`;
  return change.searchText;
}
