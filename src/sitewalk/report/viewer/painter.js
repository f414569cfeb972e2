// Decides what must be drawn again in each frame: dots and labels first, links as time allows.

import { byId } from "./dom.js";
import { drawDots } from "./dots.js";
import { drawLabels } from "./labels.js";
import { Layer } from "./layer.js";
import { BATCH, LinkLayer } from "./link-layer.js";

const REST = 150; // milliseconds without movement before many links are drawn again
const MANY_DOTS = 2000;
const SLIDE = 400; // milliseconds for which many dots may slide before they are drawn again

export class Painter {
  #strong = new LinkLayer(byId("strong-links"));
  #faint = new LinkLayer(byId("faint-links"));
  #dots = new Layer(byId("dots"));
  #surface = byId("surface");
  #isScheduled = false;
  #areDotsStale = false;
  #areLinksStale = false;
  #movedAt = -Infinity;
  #dotsDrawnAt = -Infinity;

  show(scene, { strong, faint }) {
    this.scene = scene;
    [this.#strong.chosen, this.#faint.chosen] = [strong, faint];
    this.redrawAll();
  }

  redrawDots() {
    this.#areDotsStale = true;
    this.#schedule();
  }

  redrawAll() {
    this.#areLinksStale = true;
    this.#surface.ariaBusy = "true";
    this.redrawDots();
  }

  cameraMoved() {
    if (this.#strong.chosen.length + this.#faint.chosen.length > BATCH) {
      this.#movedAt = performance.now();
    }
    this.redrawAll();
  }

  #schedule() {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    requestAnimationFrame(() => {
      this.#isScheduled = false;
      if (this.scene.camera.width) this.#paint();
    });
  }

  #paint() {
    const { scene } = this;
    const now = performance.now();
    const isMoving = now - this.#movedAt < REST && Boolean(this.#strong.context);
    const maySlide = scene.site.nodes.length > MANY_DOTS && now - this.#dotsDrawnAt < SLIDE;
    if (isMoving && maySlide && !scene.dragged) this.#dots.follow(scene.camera);
    else if (this.#areDotsStale) this.#paintDots();
    this.#faint.canvas.hidden = isMoving; // blending it costs half the frames without a GPU
    if (isMoving) {
      this.#strong.follow(scene.camera);
      this.#schedule();
    } else {
      this.#paintLinks();
    }
  }

  #paintDots() {
    const { scene } = this;
    this.#dots.restart(scene.camera);
    drawDots(this.#dots.context, scene);
    drawLabels(this.#dots.context, scene);
    this.#surface.parentElement.classList.toggle("focused", Boolean(scene.focus));
    this.#areDotsStale = false;
    this.#dotsDrawnAt = performance.now();
  }

  /** The faint links of a large site wait until its pages have stopped moving. */
  #paintLinks() {
    const { scene } = this;
    const [strong, faint] = [this.#strong, this.#faint];
    if (this.#areLinksStale) {
      for (const layer of [strong, faint]) layer.restart(scene.camera);
      strong.drawBatch(scene, strongInks(strong.chosen.length), Infinity);
      this.#areLinksStale = false;
    }
    if (!scene.layout.isSettled && faint.chosen.length > BATCH) return;
    faint.drawBatch(scene, faintInks(faint.chosen.length));
    if (faint.isComplete) this.#surface.ariaBusy = String(!scene.layout.isSettled);
    else this.#schedule();
  }
}

// The more links there are, the less ink each one gets.

function strongInks(count) {
  return count < 100 ? { within: 0.9, across: 0.7 } : { within: 0.5, across: 0.28 };
}

function faintInks(count) {
  const within = Math.min(0.9, 20 / Math.sqrt(count));
  return { within, across: Math.max(within / (count > BATCH ? 5 : 1.5), 0.01) };
}
