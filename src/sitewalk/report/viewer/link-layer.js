// A layer of links. They are far too many to draw in a frame, so they are drawn a batch at a time.

import { Layer, strokeLine } from "./layer.js";

export const BATCH = 2500;

export class LinkLayer extends Layer {
  chosen = [];
  #drawn = 0;

  get isComplete() {
    return this.#drawn >= this.chosen.length;
  }

  restart(camera) {
    super.restart(camera);
    this.#drawn = 0;
  }

  /** A link within a section takes its colour. `inks` gives the opacity within and across. */
  drawBatch(scene, inks, size = BATCH) {
    const { context, chosen } = this;
    const { site: { nodes, links }, theme, colouring } = scene;
    const view = { camera: this.drawnFor, layout: scene.layout };
    const end = Math.min(this.#drawn + size, chosen.length);
    context.lineWidth = 1 / window.devicePixelRatio; // hairlines are many times faster to draw
    for (const at of chosen.slice(this.#drawn, end)) {
      const [source, target] = [nodes[links.sources[at]], nodes[links.targets[at]]];
      const isWithin = source.section !== null && source.section === target.section;
      context.strokeStyle = isWithin ? colouring.groupOf[target.row].colour : theme.link;
      context.globalAlpha = isWithin ? inks.within : inks.across;
      strokeLine(context, view, source.row, target.row);
    }
    this.#drawn = end;
  }
}
