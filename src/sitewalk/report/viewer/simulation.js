// The forces: pages repel, links pull, a section holds together, and all fall towards the middle.

import { Quadtree } from "./quadtree.js";

const REPULSION = 12;
const COHESION = 0.036;
const GRAVITY_X = 0.02; // weaker than the other, since screens are wide
const GRAVITY_Y = 0.031;
const INERTIA = 0.6;
const COOLING = 0.98;
const COLD = 0.04;
const WARM = 0.3;

export class Simulation {
  /** `sections` holds each page's section number, or -1. */
  constructor({ xs, ys, sections, springs }) {
    Object.assign(this, { xs, ys, sections, springs, heat: 1, pins: new Map() });
    this.vxs = new Float32Array(xs.length);
    this.vys = new Float32Array(xs.length);
  }

  get isSettled() {
    return this.heat < COLD;
  }

  pin(row, x, y) {
    this.pins.set(row, [x, y]);
  }

  warm() {
    this.heat = Math.max(this.heat, WARM);
  }

  step() {
    const { xs, ys, vxs, vys, heat } = this;
    new Quadtree(xs, ys).repel(REPULSION * heat, vxs, vys);
    this.#pullAlongLinks();
    this.#pullSectionsTogether();
    for (let row = 0; row < xs.length; row++) {
      xs[row] += vxs[row] = (vxs[row] - xs[row] * GRAVITY_X * heat) * INERTIA;
      ys[row] += vys[row] = (vys[row] - ys[row] * GRAVITY_Y * heat) * INERTIA;
    }
    for (const [row, place] of this.pins) [xs[row], ys[row]] = place;
    this.heat *= COOLING;
  }

  #pullAlongLinks() {
    const { xs, ys, vxs, vys, heat } = this;
    const { sources, targets, sourcePulls, targetPulls } = this.springs;
    for (let at = 0; at < sources.length; at++) {
      const source = sources[at];
      const target = targets[at];
      const dx = (xs[target] - xs[source]) * heat;
      const dy = (ys[target] - ys[source]) * heat;
      vxs[source] += dx * sourcePulls[at];
      vys[source] += dy * sourcePulls[at];
      vxs[target] -= dx * targetPulls[at];
      vys[target] -= dy * targetPulls[at];
    }
  }

  #pullSectionsTogether() {
    const { xs, ys, vxs, vys, heat, sections } = this;
    const sums = [];
    sections.forEach((section, row) => {
      if (section < 0) return;
      const sum = (sums[section] ??= { x: 0, y: 0, count: 0 });
      sum.x += xs[row];
      sum.y += ys[row];
      sum.count++;
    });
    sections.forEach((section, row) => {
      if (section < 0) return;
      const { x, y, count } = sums[section];
      vxs[row] += (x / count - xs[row]) * COHESION * heat;
      vys[row] += (y / count - ys[row]) * COHESION * heat;
    });
  }
}
