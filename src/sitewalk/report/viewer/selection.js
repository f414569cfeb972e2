// The panel that describes the selected page.

import { byId, closeButton, element, number, percent, webLink } from "./dom.js";
import { pageList } from "./page-list.js";

export function showSelection({ site, selection }, map) {
  const panel = byId("selection");
  panel.hidden = !selection;
  if (!selection) return;
  const { page, path, incoming, outgoing } = selection;
  const group = (className, heading, pages, all = pages.length) => {
    const count = number(pages.length) + (all > pages.length ? ` of ${number(all)}` : "");
    const title = element("h3", {}, heading, element("small", {}, count));
    return element("section", { className }, title, pageList(pages, map));
  };
  const links = site.directed
    ? [
      group("incoming", "Links in", incoming, page.linksIn),
      group("outgoing", "Links out", outgoing, page.linksOut),
    ]
    : [group("incoming", "Linked with", [...incoming, ...outgoing], page.linksIn)];
  const way = path[0].depth === 0
    ? pageList(path, map)
    : element("p", { className: "quiet" }, "No chain of links leads here from the start.");
  panel.replaceChildren(
    closeButton(() => map.select(null)),
    element("h2", {}, page.title ?? page.label),
    webLink(page.url),
    facts({ Status: page.status, Depth: page.depth, Rank: page.rank ? percent(page.rank) : null }),
    element("section", { className: "path" }, element("h3", {}, "Click path"), way),
    ...links,
  );
  panel.scrollTop = 0;
}

function facts(values) {
  const known = Object.entries(values).filter(([, value]) => value !== null);
  const fact = ([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, String(value)));
  return element("dl", {}, ...known.map(fact));
}
