// Where the pages are. A worker moves them, and this side keeps its latest word.

import { seedPositions } from "./seed.js";
import { springsOf } from "./springs.js";

const MOST_TO_REARRANGE = 3000; // on a larger map, a dragged page moves alone

export class Layout {
  isSettled = false;
  #pins = new Map();
  #worker = new Worker(import.meta.resolve("./layout-worker.js"), { type: "module" });

  constructor(site, onMove) {
    const { xs, ys } = Object.assign(this, seedPositions(site));
    const sections = Int32Array.from(site.nodes, (node) => node.section?.index ?? -1);
    this.#worker.postMessage({ start: { xs, ys, sections, springs: springsOf(site) } });
    this.#worker.onmessage = ({ data }) => {
      Object.assign(this, data);
      for (const [row, place] of this.#pins) [this.xs[row], this.ys[row]] = place;
      onMove();
    };
  }

  /** Puts a page at a place, where it stays. */
  pin(row, x, y) {
    this.#pins.set(row, [x, y]);
    [this.xs[row], this.ys[row]] = [x, y];
    this.#worker.postMessage({ pin: [row, x, y], warm: this.xs.length <= MOST_TO_REARRANGE });
  }

  stop() {
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }
}
