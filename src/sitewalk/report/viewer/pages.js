// The table of every URL.

import { byId, element, percent } from "./dom.js";
import { KINDS } from "./site.js";
import { Table } from "./table.js";

const PATH = { name: "URL", className: "text", value: (page) => page.path };
const TITLE = { name: "Title", className: "text optional", value: (page) => page.title };
const STATUS = {
  name: "Status",
  className: "word",
  value: (page) => page.status,
  show: (page) => element("span", { className: `badge ${page.kind}` }, String(page.status)),
};
const DEPTH = { name: "Depth", className: "number", value: (page) => page.depth };
const LINKS_IN = { name: "Links in", className: "number optional", value: (page) => page.linksIn };
const LINKS_OUT = { ...LINKS_IN, name: "Links out", value: (page) => page.linksOut };
const RANK = {
  name: "Rank",
  className: "number optional",
  value: (page) => page.rank || null,
  show: (page) => (page.rank ? percent(page.rank) : null),
};

export class PagesView {
  constructor(onChoose) {
    this.table = new Table(byId("pages"), { kindOf: (page) => KINDS[page.kind], onChoose });
  }

  load({ pages, directed }) {
    const columns = directed
      ? [PATH, TITLE, STATUS, DEPTH, LINKS_IN, LINKS_OUT, RANK]
      : [PATH, DEPTH, { ...LINKS_IN, name: "Links" }, RANK];
    this.table.load(columns, pages.toSorted((a, b) => b.rank - a.rank));
  }
}
