// The table of problems, and the panel that lists where the chosen one stands.

import { byId, closeButton, counted, element, number, webLink } from "./dom.js";
import { pageItem } from "./page-list.js";
import { Table } from "./table.js";

const badge = ({ severity, problem }) =>
  element("span", { className: `badge ${severity}` }, problem);

const COLUMNS = [
  { name: "Severity", className: "word optional", value: (each) => each.severity },
  { name: "Problem", className: "phrase", value: (each) => each.problem, show: badge },
  { name: "Target", className: "text", value: (each) => each.path },
  { name: "Detail", className: "text optional", value: (each) => each.detail },
  { name: "Places", className: "number", value: (each) => each.count },
];

export class ProblemsView {
  #panel = byId("places");

  constructor(map) {
    this.map = map;
    this.table = new Table(byId("problems"), {
      kindOf: (each) => each.problem,
      onChoose: (each) => this.#showPlaces(each),
    });
  }

  load(site) {
    this.site = site;
    this.pageAt = new Map(site.pages.map((page) => [page.url, page]));
    const records = site.problems.map((each) => {
      const path = site.shorten(each.url);
      const pages = each.places.map(([url]) => site.shorten(url));
      const text = [each.severity, each.problem, path, each.detail, ...pages].join(" ");
      return { ...each, path, text: text.toLowerCase() };
    });
    this.table.load(COLUMNS, records);
    this.#panel.hidden = true;
  }

  #showPlaces(problem) {
    const { url, detail, count, places } = problem;
    const target = this.pageAt.get(url.split("#")[0]);
    const onclick = () => this.map.reveal(target);
    const rest = `These are the first ${number(places.length)}. sitewalk check lists them all.`;
    const parts = [
      closeButton(() => (this.#panel.hidden = true)),
      element("h2", {}, badge(problem)),
      webLink(url),
      element("p", {}, detail),
      target?.isMapped && element("button", { onclick }, "Show on the map"),
      places.length > 0 && element("h3", {}, `In ${counted(count, "place")}`),
      element("ul", { className: "page-list" }, ...places.map((place) => this.#placeItem(place))),
      places.length > 0 && places.length < count && element("p", { className: "quiet" }, rest),
    ];
    this.#panel.replaceChildren(...parts.filter(Boolean));
    this.#panel.hidden = false;
  }

  #placeItem([url, line, text]) {
    const path = this.site.shorten(url);
    const note = [path, line && `line ${line}`, text && `“${text}”`].filter(Boolean).join(", ");
    return pageItem(this.pageAt.get(url) ?? { url, label: path }, this.map, note);
  }
}
