// The map's options, and what they come to in a state.

import { SCHEMES } from "./colours.js";
import { byId } from "./dom.js";
import { store } from "./state.js";

const LARGE_SITE = 50; // pages; from here on, menu links start hidden

/** The state's options, or this site's defaults. */
export function optionsOf(site, state) {
  const usual = site.sections.length > 1 ? "section" : "depth";
  return {
    scheme: Object.hasOwn(SCHEMES, state.colour) ? state.colour : usual,
    maxDepth: /^\d+$/.test(state.depth) ? Number(state.depth) : Infinity,
    hidesMenus: state.menus ? state.menus === "hidden" : site.pageCount >= LARGE_SITE,
  };
}

/** The fields of the state that hide a node. */
export function fieldsHiding(node, site, state) {
  const picks = Object.values(SCHEMES)
    .filter(({ field, groupOf }) => state[field] && state[field] !== groupOf(node).value)
    .map(({ field }) => field);
  const isTooDeep = (node.depth ?? Infinity) > optionsOf(site, state).maxDepth;
  return isTooDeep ? [...picks, "depth"] : picks;
}

export class Controls {
  #colour = byId("colour");
  #depth = byId("depth");
  #menus = byId("hide-menus");

  constructor() {
    const [colour, depth, menus] = [this.#colour, this.#depth, this.#menus];
    colour.onchange = () => store.change({ colour: colour.value });
    menus.onchange = () => store.change({ menus: menus.checked ? "hidden" : "shown" });
    depth.oninput = () => store.adjust("depth", depth.value === depth.max ? null : depth.value);
    byId("options").open = !matchMedia("(max-width: 760px)").matches;
  }

  /** The slider's last step shows all, with the pages that no path leads to. */
  load(site) {
    const deepest = site.nodes.reduce((most, node) => Math.max(most, node.depth ?? 0), 0);
    const hasUnreached = site.nodes.some((node) => node.depth === null);
    this.#depth.max = deepest + (hasUnreached ? 1 : 0);
    this.#colour.querySelector("[value=status]").disabled = !site.directed;
  }

  draw({ scheme, maxDepth, hidesMenus }) {
    this.#colour.value = scheme;
    this.#menus.checked = hidesMenus;
    this.#depth.value = Math.min(maxDepth, this.#depth.max);
    byId("depth-shown").value = maxDepth === Infinity ? "all" : `≤ ${maxDepth}`;
  }
}
