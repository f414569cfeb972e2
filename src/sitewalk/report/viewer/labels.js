// Writes the names of sections and pages, the most important first, wherever there is room.

const LONGEST = 34;
const MOST_PAGE_LABELS = 70;
const MOST_TRIES = 400;
const SMALLEST_LABELLED = 4.5; // a dot's radius
const SMALLEST_SECTION = 5; // its spread, in pixels
const CLOSE_UP = 1.6; // from this scale on, even the smallest dots are named
const FEW_DOTS = 100; // so few that labels can keep clear of them all

export function drawLabels(context, scene) {
  const writer = new Writer(context, scene);
  const { selection, focus, isShown, camera } = scene;
  if (scene.site.nodes.length <= FEW_DOTS) writer.keepClearOf(scene.site.nodes);
  for (const node of selection?.path.toReversed() ?? []) {
    if (isShown[node.row]) writer.page(node, 700);
  }
  if (!selection) for (const section of scene.site.sections) writer.section(section);
  let [written, tries] = [0, 0];
  for (const node of scene.site.byRank) {
    if (written === MOST_PAGE_LABELS || tries === MOST_TRIES) break;
    const isLarge = scene.radiusOf(node) >= SMALLEST_LABELLED || camera.scale > CLOSE_UP;
    if (!isShown[node.row] || !(focus ? focus.has(node) : isLarge)) continue;
    if (selection?.path.includes(node) || !camera.shows(...scene.placeOf(node))) continue;
    tries++;
    if (writer.page(node, 400)) written++;
  }
}

class Writer {
  #taken = [];

  constructor(context, scene) {
    Object.assign(this, { context, scene });
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    Object.assign(context, { strokeStyle: scene.theme.paper, fillStyle: scene.theme.ink });
    context.lineWidth = 3.5;
  }

  keepClearOf(nodes) {
    for (const node of nodes.filter(({ row }) => this.scene.isShown[row])) {
      const [[x, y], half] = [this.scene.placeOf(node), this.scene.radiusOf(node) - 2];
      this.#taken.push({ x, y, halfWidth: half, halfHeight: half });
    }
  }

  page(node, weight) {
    const [x, y] = this.scene.placeOf(node);
    const offset = this.scene.radiusOf(node) + 9;
    return this.#write(node.label, x, [y + offset, y - offset], 12, weight);
  }

  /** A small section's name stands above it, so as not to hide it. */
  section({ name, members }) {
    const { scene } = this;
    const stride = Math.ceil(members.length / 200);
    const sample = members.filter((node, at) => at % stride === 0 && scene.isShown[node.row]);
    const places = sample.map((node) => scene.placeOf(node));
    const [x, y] = [0, 1].map((axis) => mean(places.map((place) => place[axis])));
    const spread = mean(places.map(([px, py]) => Math.hypot(px - x, py - y)));
    if (!(spread >= SMALLEST_SECTION)) return;
    const size = Math.round(Math.min(11 + spread / 12, 20));
    const top = Math.min(...places.map(([, py]) => py)) - scene.radiusOf(sample[0]) - size * 0.8;
    this.#write(name, x, members.length > 500 ? [y, top] : [top, y], size, 700);
  }

  /** Writes at the first of `heights` that is free, if one is. */
  #write(whole, wishedX, heights, size, weight) {
    const { context, scene: { camera, theme } } = this;
    const text = whole.length > LONGEST ? `${whole.slice(0, LONGEST - 1)}…` : whole;
    const font = `${weight} ${size}px ${theme.font}`;
    if (font !== this.font) context.font = this.font = font;
    const [halfWidth, halfHeight] = [context.measureText(text).width / 2 + 5, size / 2 + 3];
    const x = Math.min(Math.max(wishedX, halfWidth), camera.width - halfWidth);
    const isFree = (y) => camera.shows(wishedX, y) && this.#taken.every((box) =>
      Math.abs(box.x - x) > box.halfWidth + halfWidth ||
      Math.abs(box.y - y) > box.halfHeight + halfHeight);
    const y = heights.find(isFree);
    if (y === undefined) return false;
    this.#taken.push({ x, y, halfWidth, halfHeight });
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
    return true;
  }
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
