// Everything that decides what the map looks like. It draws nothing.

import { Camera } from "./camera.js";
import { colourBy, readTheme } from "./colours.js";
import { MENU, STRONG, neighboursOf } from "./links.js";
import { clickPath } from "./site.js";

const REACH = 6; // how many pixels a pointer may miss a page by

export class Scene {
  camera = new Camera();
  selection = null;
  highlighted = null; // the matches of a search
  hovered = null;
  dragged = null;
  #sizes;

  constructor(site, layout) {
    Object.assign(this, { site, layout });
    const share = (node) => node.rank * Math.min(site.pageCount, 2 * site.nodes.length);
    this.#sizes = site.nodes.map((node) => Math.min(1.6 + 2 * Math.sqrt(share(node)), 16));
  }

  colourBy(scheme) {
    this.theme = readTheme();
    this.colouring = colourBy(scheme, this.site.nodes, this.theme);
  }

  /** Returns the links that remain in view: those of the skeleton, and the rest. */
  filter(isShown, hidesMenus) {
    const { nodes, links: { count, sources, targets, roles } } = this.site;
    this.isShown = nodes.map(isShown);
    this.shownNodes = nodes.filter((node) => this.isShown[node.row]);
    const [strong, faint] = [[], []];
    for (let at = 0; at < count; at++) {
      if (!this.isShown[sources[at]] || !this.isShown[targets[at]]) continue;
      if (roles[at] === STRONG) strong.push(at);
      else if (roles[at] !== MENU || !hidesMenus) faint.push(at);
    }
    return { strong, faint };
  }

  select(page) {
    this.selection = null;
    if (!page) return;
    const { incoming, outgoing } = neighboursOf(this.site, page);
    const steps = clickPath(this.site, page).map((step) => step.node);
    const path = [...new Set([...steps.filter(Boolean), page])];
    const related = new Set([...path, ...incoming, ...outgoing]);
    this.selection = { page, path, incoming, outgoing, related };
  }

  /** The pages that stand out while the rest fade, if any do. */
  get focus() {
    return this.selection?.related ?? this.highlighted;
  }

  /** Dots grow more slowly than the map, so zooming in makes room between them. */
  radiusOf(node) {
    return Math.max(this.#sizes[node.row] * this.camera.scale ** 0.65, 1);
  }

  placeOf({ row }) {
    return [this.camera.screenX(this.layout.xs[row]), this.camera.screenY(this.layout.ys[row])];
  }

  nodeAt(screenX, screenY) {
    let [nearest, least] = [null, REACH];
    for (const node of this.site.nodes) {
      const [x, y] = this.placeOf(node);
      const gap = Math.sqrt((x - screenX) ** 2 + (y - screenY) ** 2) - this.radiusOf(node);
      if (gap < least && this.isShown[node.row]) [nearest, least] = [node, gap];
    }
    return nearest;
  }
}
