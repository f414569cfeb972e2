// The panel beside the map: search, options and legend.

import { byId, element, matcher, number } from "./dom.js";
import { ZOOM_STEP } from "./gestures.js";
import { pageItem } from "./page-list.js";

const LARGE_SITE = 50; // pages; from here on, menu links start hidden
const MOST_MATCHES_LISTED = 8;

export class Controls {
  #search = byId("search");
  #depth = byId("depth");
  #matches = [];

  constructor(map) {
    this.map = map;
    byId("colour").onchange = () => map.recolour();
    byId("hide-menus").onchange = () => map.filter();
    byId("zoom-in").onclick = () => map.zoom(ZOOM_STEP);
    byId("zoom-out").onclick = () => map.zoom(1 / ZOOM_STEP);
    byId("fit").onclick = () => map.fit();
    byId("options").open = !matchMedia("(max-width: 760px)").matches;
    this.#depth.oninput = () => this.#depthChanged();
    this.#search.oninput = () => this.#find();
    this.#search.onkeydown = (event) => {
      if (event.key === "Enter" && this.#matches.length) map.reveal(this.#matches[0]);
    };
    document.addEventListener("keydown", (event) => this.#shortcut(event));
  }

  reset(site) {
    this.site = site;
    const deepest = site.nodes.reduce((most, node) => Math.max(most, node.depth ?? 0), 0);
    const hasUnreached = site.nodes.some((node) => node.depth === null);
    this.#depth.max = deepest + (hasUnreached ? 1 : 0);
    byId("hide-menus").checked = site.pageCount >= LARGE_SITE;
    byId("colour").value = site.sections.length > 1 ? "section" : "depth";
    byId("colour").querySelector("[value=status]").disabled = !site.directed;
    this.#search.value = "";
    this.#find();
    this.showAllDepths();
  }

  get scheme() {
    return byId("colour").value;
  }

  get filters() {
    const { value, max } = this.#depth;
    return {
      maxDepth: value === max ? Infinity : Number(value),
      hideMenus: byId("hide-menus").checked,
    };
  }

  showAllDepths() {
    this.#depth.value = this.#depth.max;
    this.#depthChanged();
  }

  showLegend(groups) {
    if (this.#release()) this.map.highlight(null);
    byId("legend").replaceChildren(...groups.map((group) => this.#legendItem(group)));
  }

  #legendItem({ name, colour, members }) {
    const swatch = element("i");
    swatch.style.background = colour;
    const size = element("small", {}, number(members.length));
    const label = element("span", {}, name);
    const button = element("button", { ariaPressed: "false" }, swatch, label, size);
    button.onclick = () => {
      const wasPressed = this.#release() === button;
      this.#search.value = "";
      this.#find();
      button.ariaPressed = String(!wasPressed);
      this.map.highlight(wasPressed ? null : members);
    };
    return element("li", {}, button);
  }

  /** Lets go of the legend's pressed button, and returns it. */
  #release() {
    const pressed = byId("legend").querySelector("[aria-pressed=true]");
    if (pressed) pressed.ariaPressed = "false";
    return pressed;
  }

  #depthChanged() {
    const { maxDepth } = this.filters;
    byId("depth-shown").value = maxDepth === Infinity ? "all" : `≤ ${maxDepth}`;
    this.map.filter();
  }

  #find() {
    const query = this.#search.value.trim().toLowerCase();
    const matches = matcher(query);
    const found = query ? this.site.byRank.filter((node) => matches(node.text)) : [];
    const isExact = (node) => Number(node.label.toLowerCase() === query);
    this.#matches = found.sort((a, b) => isExact(b) - isExact(a));
    const listed = found.slice(0, MOST_MATCHES_LISTED);
    byId("found").value = query && `${number(found.length)} found`;
    byId("matches").replaceChildren(...listed.map((page) => pageItem(page, this.map)));
    this.#release();
    this.map.highlight(query ? found : null);
  }

  #shortcut(event) {
    if (byId("map").hidden || event.target === this.#search) return;
    if (event.key === "Escape") this.map.select(null);
    if (event.key === "/") {
      event.preventDefault();
      this.#search.select();
    }
  }
}
