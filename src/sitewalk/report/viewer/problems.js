// The table of problems. Filters on pages narrow each problem to the places on those pages.

import { csvButton } from "./csv.js";
import { badge, breakable, byId, element } from "./dom.js";
import { SEVERITIES, depthFilter, passes, ruleFilters, sectionFilter, statusFilter }
  from "./filters.js";
import { Listing } from "./listing.js";
import { PLACE_FIELDS, ProblemPanel, placesOf } from "./problem-panel.js";
import { searchTextOf } from "./site.js";
import { store } from "./state.js";
import { folded, holdsAll, number, searchWords } from "./text.js";

// A record is a problem, with those of its `places` that the filters let through.
const COLUMNS = [
  {
    id: "severity",
    name: "Severity",
    value: ({ problem }) => SEVERITIES.indexOf(problem.rule.severity),
    show: ({ problem }) =>
      element("span", {}, badge(problem.rule.severity), " ", problem.isNew && badge("new")),
  },
  { id: "rule", name: "Rule", className: "phrase", value: ({ problem }) => problem.rule.title },
  {
    id: "url",
    name: "URL",
    isMain: true,
    value: ({ problem }) => problem.target.name,
    show: ({ problem }) => breakable(problem.target.name),
  },
  {
    id: "detail",
    name: "Detail",
    className: "prose",
    value: ({ problem }) => problem.detail,
    show: (record) => element("span", {}, record.problem.detail, firstPlace(record)),
  },
  { id: "status", name: "Status", className: "fact", value: ({ problem }) => problem.status },
  {
    id: "places",
    name: "Places",
    className: "fact number",
    value: placeCount,
    show: (record) => {
      const [some, all] = [placeCount(record), record.problem.count];
      return some < all ? `${number(some)} of ${number(all)}` : all;
    },
  },
];

const FIELDS = {
  problem: ({ problem }) => problem.rule.id,
  title: ({ problem }) => problem.rule.title,
  severity: ({ problem }) => problem.rule.severity,
  url: ({ problem }) => problem.target.url,
  status: ({ problem }) => problem.status,
  places: placeCount,
  first_page: ({ places }) => places[0].page.url,
  first_line: ({ places }) => places[0].line,
  detail: ({ problem }) => problem.detail,
  fix: ({ problem }) => problem.rule.fix,
  priority: ({ problem }) => problem.priority,
};

const ONLY_NEW = {
  field: "since",
  label: "Since the last crawl",
  options: [["new", "New"]],
  valuesOf: (place) => (place.isNew ? ["new"] : []),
};

export class ProblemsView {
  constructor(site) {
    this.site = site;
    const [section, depth] = [sectionFilter(site), depthFilter(site)];
    this.ofProblems = [...ruleFilters(site), statusFilter(site.problems)];
    this.ofPages = [section, depth];
    this.ofPlaces = site.changes ? [ONLY_NEW] : [];
    const everyPlace = () => this.listing.current.flatMap(placesOf);
    this.listing = new Listing(byId("problems"), {
      noun: "problem",
      total: site.problems.length,
      columns: COLUMNS,
      filters: [...this.ofProblems, ...this.ofPages, ...this.ofPlaces],
      select: (state) => this.#select(state),
      onChoose: ({ problem }) => store.change({ problem: problem.key, ...ProblemPanel.RESET }),
      downloads: [
        csvButton("problems", FIELDS, () => this.listing.current),
        csvButton("places", PLACE_FIELDS, everyPlace, "CSV of every place"),
      ],
    });
    this.panel = new ProblemPanel(site, () => this.listing.focusTarget);
  }

  tidy(state) {
    const chosen = this.#chosen(state);
    if (chosen) return this.listing.turnedTo(chosen, state);
    return { ...state, problem: null, ...ProblemPanel.RESET };
  }

  draw(state, options) {
    const chosen = this.#chosen(state);
    this.listing.draw(state, { ...options, chosen });
    this.panel.draw(chosen, state, options);
  }

  #chosen(state) {
    return this.listing.records(state).find(({ problem }) => problem.key === state.problem);
  }

  #select(state) {
    const words = searchWords(state.q);
    const wanted = this.site.problems.filter((each) => passes(each, this.ofProblems, state));
    const records = wanted.map((problem) => {
      // A word that the problem itself does not have must be in the place's page.
      const others = words.filter((word) => !problemText(problem).includes(word));
      const places = problem.places.filter((place) =>
        passes(place.page, this.ofPages, state) &&
        passes(place, this.ofPlaces, state) &&
        (!others.length || holdsAll(searchTextOf(place.page), others)));
      return { problem, places };
    });
    return records.filter(({ places }) => places.length > 0);
  }
}

function firstPlace({ problem, places }) {
  const [{ page, line }] = places;
  if (page === problem.target && !line) return null;
  const words = [places.length > 1 ? "First on " : "On ", breakable(page.name)];
  return element("small", {}, ...words, line && `, line ${line}`);
}

/** A very large report does not hold every place, but it counts them all. */
function placeCount({ problem, places }) {
  return places.length === problem.places.length ? problem.count : places.length;
}

function problemText(problem) {
  const { rule, target, detail, places } = problem;
  problem.searchText ??=
    `${searchTextOf(target)} ${folded([rule.id, rule.title, detail, places[0].text].join(" "))}`;
  return problem.searchText;
}
