// Barnes and Hut's method: a far cell of points pushes like one heavy point, so the push of all
// points on all others costs O(n log n).

const OPENING = 1.0; // a cell wider than this times its distance is opened
const LEAF_SIZE = 6;
const SMALLEST_CELL = 0.01;
const SOFTENING = 4; // keeps the push finite between points that all but coincide

export class Quadtree {
  /** Cells are stored depth first, each with the place of the first cell that is not inside it. */
  constructor(xs, ys) {
    Object.assign(this, { xs, ys, cells: [], order: Int32Array.from(xs.keys()) });
    const reach = xs.reduce((most, x, at) => Math.max(most, Math.abs(x), Math.abs(ys[at])), 1);
    this.#build(0, xs.length, 0, 0, 2 * reach);
  }

  /** Adds to each velocity the push of all other points, which falls off as 1 / distance. */
  repel(strength, vxs, vys) {
    const { xs, ys, cells, order } = this;
    for (const point of order) {
      const x = xs[point];
      const y = ys[point];
      let pushX = 0;
      let pushY = 0;
      for (let at = 0; at < cells.length;) {
        const cell = cells[at];
        const dx = x - cell.x;
        const dy = y - cell.y;
        const squared = dx * dx + dy * dy + SOFTENING;
        const isFar = squared > cell.farSquared;
        if (isFar) {
          const push = (cell.end - cell.start) / squared;
          pushX += dx * push;
          pushY += dy * push;
        } else if (cell.next === at + 1) {
          for (let each = cell.start; each < cell.end; each++) {
            const ex = x - xs[order[each]];
            const ey = y - ys[order[each]];
            const push = 1 / (ex * ex + ey * ey + SOFTENING);
            pushX += ex * push;
            pushY += ey * push;
          }
        }
        at = isFar ? cell.next : at + 1;
      }
      vxs[point] += pushX * strength;
      vys[point] += pushY * strength;
    }
  }

  #build(start, end, centreX, centreY, width) {
    if (start === end) return;
    const { xs, ys, cells, order } = this;
    const cell = { x: 0.0, y: 0.0, start, end, next: 0, farSquared: (width / OPENING) ** 2 };
    for (let at = start; at < end; at++) {
      cell.x += xs[order[at]] / (end - start);
      cell.y += ys[order[at]] / (end - start);
    }
    cells.push(cell);
    if (end - start > LEAF_SIZE && width > SMALLEST_CELL) {
      const middle = this.#partition(start, end, ys, centreY);
      const upper = this.#partition(start, middle, xs, centreX);
      const lower = this.#partition(middle, end, xs, centreX);
      const shift = width / 4;
      this.#build(start, upper, centreX - shift, centreY - shift, width / 2);
      this.#build(upper, middle, centreX + shift, centreY - shift, width / 2);
      this.#build(middle, lower, centreX - shift, centreY + shift, width / 2);
      this.#build(lower, end, centreX + shift, centreY + shift, width / 2);
    }
    cell.next = cells.length;
  }

  /** Moves the points below `limit` to the front of their range, and says where they end. */
  #partition(start, end, values, limit) {
    const { order } = this;
    let boundary = start;
    for (let at = start; at < end; at++) {
      const point = order[at];
      if (values[point] < limit) {
        order[at] = order[boundary];
        order[boundary++] = point;
      }
    }
    return boundary;
  }
}
