// Lists of pages, each of which leads to its place on the map.

import { element, number } from "./dom.js";

const AT_FIRST = 12;
const AT_A_TIME = 200;

export function pageItem(page, map, note = page.path) {
  const name = element("span", {}, page.label);
  const properties = { title: page.url, disabled: !page.isMapped, onclick: () => map.reveal(page) };
  return element("li", {}, element("button", properties, name, element("small", {}, note)));
}

export function pageList(pages, map) {
  const list = element("ul", { className: "page-list" });
  const more = element("button", { className: "more", onclick: () => extend(AT_A_TIME) });
  const extend = (count) => {
    const next = pages.slice(list.children.length, list.children.length + count);
    list.append(...next.map((page) => pageItem(page, map)));
    more.textContent = `${number(pages.length - list.children.length)} more`;
    more.hidden = list.children.length === pages.length;
  };
  extend(AT_FIRST);
  return element("div", {}, list, more);
}
