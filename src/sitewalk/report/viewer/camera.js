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

  /** Puts a point of the map in the middle of an area, which starts at the screen's top left. */
  centre(x, y, area) {
    [this.x, this.y] = [x, y];
    this.pan((area.width - this.width) / 2, (area.height - this.height) / 2);
  }

  fit({ xs, ys }, nodes, area) {
    if (!nodes.length) return;
    const [left, right] = extent(nodes.map(({ row }) => xs[row]));
    const [top, bottom] = extent(nodes.map(({ row }) => ys[row]));
    const across = (area.width - 2 * Math.min(MARGIN, area.width / 20)) / (right - left);
    const down = (area.height - 2 * Math.min(MARGIN, area.height / 8)) / (bottom - top);
    this.scale = Math.max(Math.min(across, down, SCALES.mostToFit), SCALES.least);
    this.centre((left + right) / 2, (top + bottom) / 2, area);
  }

  copy() {
    return Object.assign(new Camera(), this);
  }
}

const extent = (values) => [
  values.reduce((a, b) => Math.min(a, b)),
  values.reduce((a, b) => Math.max(a, b)),
];
