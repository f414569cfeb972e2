// The map's search box, and its list of matches.

import { byId } from "./dom.js";
import { pageList } from "./page-list.js";
import { searchTextOf } from "./site.js";
import { cached, store } from "./state.js";
import { folded, holdsAll, number, searchWords, withoutScheme } from "./text.js";

export class MapSearch {
  #box = byId("search");
  #matches = [];

  constructor(onChoose) {
    this.onChoose = onChoose;
    this.#box.oninput = () => store.adjust("q", this.#box.value, { page: null });
    this.#box.onkeydown = (event) => {
      if (event.key !== "Enter" || !this.#matches.length) return;
      event.preventDefault();
      onChoose(this.#matches[0]);
    };
    document.addEventListener("keydown", (event) => {
      if (event.key !== "/" || store.state.view !== "map" || event.target === this.#box) return;
      event.preventDefault();
      this.#box.focus();
      this.#box.select();
    });
  }

  /** Returns the set of matches, or null if nothing is sought. */
  draw = cached((site, query = "") => {
    const words = searchWords(query.replace(/(?<=\/\S*)#\S*/g, "")); // a page has no fragment
    const hadFocus = byId("matches").contains(document.activeElement);
    this.#box.value = query;
    this.#matches = words.length ? find(site, words) : [];
    byId("found").value = words.length ? `${number(this.#matches.length)} found` : "";
    byId("matches").replaceChildren(pageList("matches", this.#matches, this.onChoose));
    if (hadFocus) this.#box.focus();
    return words.length ? new Set(this.#matches) : null;
  });
}

/** Exact matches come first, and then the best ranked. A redirect finds the page it leads to. */
function find(site, words) {
  const whole = words.join(" ");
  const bare = (text) => folded(text).replace(/(?<=.)\/$/, "");
  const found = site.pages.filter((page) =>
    (page.node || page.kind === "page") && holdsAll(searchTextOf(page), words));
  const exact = found.filter(({ label, path, url }) =>
    [label, path, path.slice(1), withoutScheme(url)].some((name) => bare(name) === whole));
  const pagesOf = (matches) =>
    matches.map((page) => page.node ?? page).sort((a, b) => b.rank - a.rank);
  return [...new Set([...pagesOf(exact), ...pagesOf(found)])];
}
