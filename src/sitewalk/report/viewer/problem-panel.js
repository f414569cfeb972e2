// The panel that says what a problem is, why it matters, how to fix it and where it stands.

import { csvButton } from "./csv.js";
import { badge, breakable, byId, element, webLink, withCode } from "./dom.js";
import { Panel } from "./panel.js";
import { addressOf, cached, store } from "./state.js";
import { Table } from "./table.js";
import { counted, number, readable } from "./text.js";

const TABLE_FIELDS = { sort: "placeSort", from: "placeFrom" };

export const placesOf = ({ problem, places }) => places.map((place) => ({ problem, ...place }));

/** The same columns as `sitewalk check` gives. */
export const PLACE_FIELDS = {
  problem: ({ problem }) => problem.rule.id,
  severity: ({ problem }) => problem.rule.severity,
  url: ({ target }) => target.url,
  page: ({ page }) => page.url,
  line: ({ line }) => line,
  text: ({ text }) => text,
  detail: ({ detail }) => detail,
};

export class ProblemPanel {
  /** The change of state that puts the table of places back at its start. */
  static RESET = { [TABLE_FIELDS.sort]: null, [TABLE_FIELDS.from]: null };

  #tally = element("p", { className: "quiet" });

  constructor(site, fallback) {
    this.site = site;
    this.panel = new Panel(byId("places"), "problem", fallback);
  }

  draw(record, state, options) {
    this.record = record;
    this.#drawProblem(record?.problem);
    if (!record) return;
    this.#tally.textContent = whereItStands(record);
    this.table.draw(record.places, state, options);
  }

  #drawProblem = cached((problem) => {
    if (!problem) return this.panel.hide();
    const { rule, target, detail } = problem;
    const columns = placeColumns(problem, this.site);
    this.table = new Table({ label: "Places", columns, fields: TABLE_FIELDS });
    const sorted = () => this.table.sorted(this.record.places, store.state[TABLE_FIELDS.sort]);
    const records = () => placesOf({ problem, places: sorted() });
    const download = csvButton("places", PLACE_FIELDS, records);
    this.panel.show([
      element("h2", {}, rule.title, " ", badge(rule.severity)),
      webLink(target, breakable(readable(target.url))),
      element("p", { className: "detail" }, detail),
      element("h3", {}, "Why it matters"),
      element("p", {}, ...withCode(rule.reason)),
      element("h3", {}, "How to fix it"),
      element("p", {}, rule.fix),
      element("div", { className: "heading" }, element("h3", {}, "Where it stands"), download),
      this.#tally,
      this.table.element,
      element("p", { className: "quiet" }, "The rule is ", element("code", {}, rule.id), "."),
    ]);
  });
}

function whereItStands({ problem, places }) {
  const pages = new Set(problem.places.map(({ page }) => page));
  const isWhole = problem.places.length === problem.count;
  return [
    `In ${counted(problem.count, "place")}${isWhole ? ` on ${counted(pages.size, "page")}` : ""}.`,
    problem.isInTemplate && "It is most likely in the template, where one edit mends all.",
    !isWhole && `The report holds the first ${number(problem.places.length)}.`,
    places.length < problem.places.length && `The filters leave ${number(places.length)}.`,
  ].filter(Boolean).join(" ");
}

function placeColumns(problem, site) {
  const page = {
    id: "page",
    name: "Page",
    isMain: true,
    value: (place) => place.page.name,
    show: (place) => describePlace(place, problem, site),
  };
  const line = { id: "line", name: "Line", className: "fact number", value: (place) => place.line };
  const hasLines = problem.places.some((place) => place.line);
  return hasLines ? [page, { ...line, show: (place) => place.line && String(place.line) }] : [page];
}

/** A template may make another target, with another flaw, on each page. */
function describePlace({ page, target, text, detail, isOnCopy, isNew }, problem, site) {
  const notes = [
    text && `“${text}”`,
    target !== problem.target && target !== page && `to ${target.name}`,
    detail !== problem.detail && detail,
    isOnCopy && "a copy of another page",
  ].filter(Boolean);
  const href = addressOf({ view: "pages", page: page.path });
  const name = breakable(page.name);
  return element(
    "span",
    {},
    site.byPath.has(page.path) ? element("a", { href }, name) : name,
    " ",
    page.address && Object.assign(webLink(page, "↗"), { ariaLabel: `Open ${page.name}` }),
    " ",
    isNew && badge("new"),
    notes.length > 0 && element("small", {}, notes.join(" · ")),
  );
}
