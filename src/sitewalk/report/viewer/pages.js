// The table of every URL.

import { csvButton } from "./csv.js";
import { badge, breakable, byId } from "./dom.js";
import { depthFilter, passes, ruleFilters, sectionFilter, statusFilter } from "./filters.js";
import { Listing } from "./listing.js";
import { PAGE_FIELDS } from "./page-list.js";
import { describePage } from "./page-panel.js";
import { Panel } from "./panel.js";
import { KINDS, searchTextOf } from "./site.js";
import { cached, store } from "./state.js";
import { holdsAll, percent, searchWords } from "./text.js";

const figure = (id, name, value) => ({ id, name, className: "fact number", value });

const PATH = {
  id: "url",
  name: "URL",
  isMain: true,
  value: (page) => page.name,
  show: (page) => breakable(page.name),
};
const TITLE = { id: "title", name: "Title", className: "prose", value: (page) => page.title };
const SECTION = {
  id: "section",
  name: "Section",
  className: "phrase optional",
  value: (page) => page.section?.name,
};
const STATUS = {
  id: "status",
  name: "Status",
  value: (page) => page.status,
  show: (page) => badge(page.kind, String(page.status)),
};
const DEPTH = figure("depth", "Depth", (page) => page.depth);
const PROBLEMS = figure("problems", "Problems", (page) => page.problems.size);
const LINKS_IN = figure("in", "Links in", (page) => page.linksIn);
const LINKS_OUT = {
  ...figure("out", "Links out", (page) => page.linksOut),
  className: "fact number optional",
};
const RANK = {
  ...figure("rank", "Rank", (page) => page.rank || null),
  show: (page) => (page.rank ? percent(page.rank) : null),
};

export class PagesView {
  constructor(site) {
    const { directed } = site;
    this.site = site;
    this.ranked = site.pages.toSorted((a, b) => b.rank - a.rank);
    this.ofProblems = directed ? ruleFilters(site) : [];
    this.ofPages = [sectionFilter(site), depthFilter(site)];
    if (directed) this.ofPages = [statusFilter(site.pages), ...this.ofPages, kindFilter(site)];
    this.listing = new Listing(byId("pages"), {
      noun: "URL",
      total: site.pages.length,
      columns: directed
        ? [PATH, TITLE, SECTION, STATUS, DEPTH, PROBLEMS, LINKS_IN, LINKS_OUT, RANK]
        : [PATH, SECTION, DEPTH, { ...LINKS_IN, name: "Links" }, RANK],
      filters: [...this.ofProblems, ...this.ofPages],
      select: (state) => this.#select(state),
      onChoose: (page) => store.change({ page: page.path }),
      downloads: [csvButton("pages", PAGE_FIELDS, () => this.listing.current)],
    });
    this.panel = new Panel(byId("page-details"), "page", () => this.listing.focusTarget);
  }

  tidy(state) {
    const page = this.site.byPath.get(state.page);
    const isListed = this.listing.records(state).includes(page);
    return isListed ? this.listing.turnedTo(page, state) : { ...state, page: null };
  }

  draw(state, options) {
    const chosen = this.site.byPath.get(state.page);
    this.listing.draw(state, { ...options, chosen });
    this.#drawPanel(chosen);
  }

  #drawPanel = cached((page) => {
    if (!page) return this.panel.hide();
    this.panel.show(describePage(this.site, page, (other) => this.#reveal(other), "pages"));
  });

  #reveal(page) {
    const isListed = this.listing.records(store.state).includes(page);
    store.change({ ...(isListed ? {} : this.listing.unfiltered), from: null, page: page.path });
  }

  /** Severity and rule must hold of one and the same problem. */
  #select(state) {
    const words = searchWords(state.q);
    const needsProblem = this.ofProblems.some(({ field }) => state[field]);
    const isWanted = (problem) => passes(problem, this.ofProblems, state);
    return this.ranked.filter((page) =>
      passes(page, this.ofPages, state) &&
      (!needsProblem || [...page.problems].some(isWanted)) &&
      (!words.length || holdsAll(searchTextOf(page), words)));
  }
}

/** A second URL is a page too, as in the crawl's own count. */
function kindFilter({ pages }) {
  const present = new Set(pages.map((page) => page.kind));
  const options = Object.entries(KINDS).filter(([kind]) => present.has(kind));
  const valuesOf = ({ kind }) => (kind === "alias" ? [kind, "page"] : [kind]);
  return { field: "kind", label: "Kind", options, valuesOf };
}
