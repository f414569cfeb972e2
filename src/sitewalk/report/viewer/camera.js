// Which part of the map is on the screen.

const MARGIN = 48;
const SCALES = { least: 0.01, mostToFit: 6, most: 30 };

export class Camera {
  x = 0; // the point of the map that is in the middle of the screen
  y = 0;
  scale = 1;
  width = 0;
  height = 0;

  screenX(x) {
    return (x - this.x) * this.scale + this.width / 2;
  }

  screenY(y) {
    return (y - this.y) * this.scale + this.height / 2;
  }

  toMap(screenX, screenY) {
    return [
      this.x + (screenX - this.width / 2) / this.scale,
      this.y + (screenY - this.height / 2) / this.scale,
    ];
  }

  shows(screenX, screenY, margin = 0) {
    const inside = (value, limit) => value >= -margin && value <= limit + margin;
    return inside(screenX, this.width) && inside(screenY, this.height);
  }

  pan(dx, dy) {
    this.x -= dx / this.scale;
    this.y -= dy / this.scale;
  }

  /** The point of the map under the given point of the screen stays there. */
  zoom(factor, screenX = this.width / 2, screenY = this.height / 2) {
    const [x, y] = this.toMap(screenX, screenY);
    this.scale = Math.min(Math.max(this.scale * factor, SCALES.least), SCALES.most);
    this.pan(screenX - this.screenX(x), screenY - this.screenY(y));
  }

  fit({ xs, ys }) {
    if (!xs.length) return;
    const [[left, right], [top, bottom]] = [extent(xs), extent(ys)];
    [this.x, this.y] = [(left + right) / 2, (top + bottom) / 2];
    const margin = Math.min(MARGIN, this.width / 20);
    const across = (this.width - 2 * margin) / (right - left);
    const down = (this.height - 2 * MARGIN) / (bottom - top);
    this.scale = Math.max(Math.min(across, down, SCALES.mostToFit), SCALES.least);
  }

  copy() {
    return Object.assign(new Camera(), this);
  }
}

const extent = (values) => [
  values.reduce((a, b) => Math.min(a, b)),
  values.reduce((a, b) => Math.max(a, b)),
];
