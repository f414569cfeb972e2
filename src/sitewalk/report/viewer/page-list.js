// Lists that begin short and grow as the reader asks, until all is shown.

import { csvButton } from "./csv.js";
import { breakable, element } from "./dom.js";
import { number } from "./text.js";

const AT_FIRST = 8;
const AT_A_TIME = 200;

export const PAGE_FIELDS = {
  url: (page) => page.url,
  title: (page) => page.title,
  section: (page) => page.section?.name,
  kind: (page) => page.kind,
  status: (page) => page.status,
  depth: (page) => page.depth,
  problems: (page) => page.problems.size,
  links_in: (page) => page.linksIn,
  links_out: (page) => page.linksOut,
  rank: (page) => page.rank || null,
};

/** `name` is that of its CSV file. */
export function pageList(name, pages, onChoose) {
  const item = (page) => {
    const label = page.kind === "redirect" ? `Redirect (${page.status})` : page.label;
    const parts = [element("span", {}, label), element("small", {}, breakable(page.name))];
    return element("button", { title: page.url, onclick: () => onChoose(page) }, ...parts);
  };
  return growingList(pages, item, csvButton(name, PAGE_FIELDS, () => pages, "CSV"));
}

export function growingList(records, item, download) {
  const list = element("ul", { className: "page-list" });
  const more = element("button", { className: "more" });
  const extend = (count) => {
    const next = records.slice(list.children.length, list.children.length + count);
    const added = next.map((record) => element("li", {}, item(record)));
    list.append(...added);
    more.textContent = `${number(records.length - list.children.length)} more`;
    more.hidden = list.children.length === records.length;
    return added;
  };
  more.onclick = () => extend(AT_A_TIME)[0].firstChild.focus();
  extend(AT_FIRST);
  const foot = element("div", { className: "list-foot" }, more, download);
  return element("div", {}, list, records.length > 0 && foot);
}
