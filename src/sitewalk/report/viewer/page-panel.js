// What a panel says of one page, on the map or beside the Pages table.

import { csvButton } from "./csv.js";
import { badge, breakable, element, facts, webLink } from "./dom.js";
import { neighboursOf } from "./links.js";
import { growingList, pageList } from "./page-list.js";
import { PLACE_FIELDS, placesOf } from "./problem-panel.js";
import { clickPath } from "./site.js";
import { addressOf } from "./state.js";
import { number, percent, readable } from "./text.js";

/** `onChoose` is given another page that the reader picks from its lists. */
export function describePage(site, page, onChoose, view) {
  const rank = page.rank ? percent(page.rank) : null;
  const onMap = page.node && addressOf({ view: "map", page: page.node.path });
  return [
    element("h2", {}, page.title ?? page.label),
    webLink(page, breakable(readable(page.url))),
    facts({ Status: page.status, Depth: page.depth, Rank: rank, Section: page.section?.name }),
    view !== "map" && onMap && element("p", {}, element("a", { href: onMap }, "Show on the map")),
    page.problems.size > 0 && problemsOf(page),
    pathTo(site, page, onChoose),
    ...(page.node === page ? linksOf(site, page, onChoose) : []),
  ];
}

function section(className, heading, count, content) {
  const title = element("h3", {}, heading, element("small", {}, count));
  return element("section", { className }, title, content);
}

function problemsOf(page) {
  const records = [...page.problems].map((problem) => {
    const places = problem.places.filter((each) => each.page === page);
    return { problem, places: places.length ? places : problem.places };
  });
  const item = ({ problem, places }) => {
    const [{ target, line, detail, page: where }] = places;
    const what = target === page ? detail : breakable(target.name);
    return element(
      "a",
      { href: addressOf({ view: "problems", problem: problem.key }) },
      element("span", {}, problem.rule.title, " ", badge(problem.rule.severity)),
      element("small", {}, where === page && line && `Line ${line}: `, what),
    );
  };
  const download = csvButton("places", PLACE_FIELDS, () => records.flatMap(placesOf), "CSV");
  const list = growingList(records, item, download);
  return section("problems", "Problems", number(records.length), list);
}

function pathTo(site, page, onChoose) {
  const path = clickPath(site, page);
  const none = element("p", { className: "quiet" }, "No chain of links leads here from the start.");
  return section("path", "Click path", "", path.length ? pageList("path", path, onChoose) : none);
}

function linksOf(site, page, onChoose) {
  const { incoming, outgoing } = neighboursOf(site, page);
  const group = (className, heading, pages, all) => {
    const count = number(pages.length) + (all > pages.length ? ` of ${number(all)}` : "");
    return section(className, heading, count, pageList(className, pages, onChoose));
  };
  if (!site.directed) {
    return [group("incoming", "Linked with", [...incoming, ...outgoing], page.linksIn)];
  }
  return [
    group("incoming", "Links in", incoming, page.linksIn),
    group("outgoing", "Links out", outgoing, page.linksOut),
  ];
}
