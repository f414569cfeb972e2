// Draws the pages, and what belongs to the selected one.

import { strokeLine } from "./layer.js";

const FADED = 0.16;
const SMALLEST_ROUND = 1.6; // below this radius a square looks the same, and is far faster
const SMALLEST_OUTLINED = 3.5;
const MOST_SPOKES = 600;

export function drawDots(context, scene) {
  const { focus, selection, hovered, site: { byRank } } = scene;
  context.globalAlpha = focus ? FADED : 1;
  for (let at = byRank.length - 1; at >= 0; at--) {
    if (!focus?.has(byRank[at])) drawDot(context, scene, byRank[at]);
  }
  if (selection) drawSelectedLinks(context, scene);
  context.globalAlpha = 1;
  const leastRadius = focus?.size < 500 ? 3 : 0;
  for (const node of focus ?? []) drawDot(context, scene, node, leastRadius);
  for (const node of [selection?.page, hovered]) if (node) drawRing(context, scene, node);
}

function drawDot(context, scene, node, leastRadius = 0) {
  const [x, y] = scene.placeOf(node);
  const isBroken = node.kind === "error" || node.kind === "failed";
  const radius = Math.max(scene.radiusOf(node), isBroken ? 3 : leastRadius);
  if (!scene.isShown[node.row] || !scene.camera.shows(x, y, radius)) return;
  const { colour } = scene.colouring.groupOf[node.row];
  if (isBroken) return drawCross(context, x, y, radius, colour);
  context.fillStyle = colour;
  if (radius < SMALLEST_ROUND) {
    const side = radius * Math.sqrt(Math.PI);
    return context.fillRect(x - side / 2, y - side / 2, side, side);
  }
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
  if (radius >= SMALLEST_OUTLINED) {
    Object.assign(context, { strokeStyle: scene.theme.paper, lineWidth: 1 }).stroke();
  }
}

/** What is broken has its own shape, so that it shows in any colouring and to any eye. */
function drawCross(context, x, y, radius, colour) {
  const arm = radius * 0.8;
  context.beginPath();
  for (const slope of [1, -1]) {
    context.moveTo(x - arm, y - arm * slope);
    context.lineTo(x + arm, y + arm * slope);
  }
  Object.assign(context, { strokeStyle: colour, lineWidth: radius * 0.6 }).stroke();
}

function drawRing(context, scene, node) {
  context.beginPath();
  context.arc(...scene.placeOf(node), Math.max(scene.radiusOf(node), 3) + 3, 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: scene.theme.ink, lineWidth: 2 }).stroke();
}

function drawSelectedLinks(context, scene) {
  const { theme, isShown, selection: { page, path, incoming, outgoing } } = scene;
  for (const [ends, colour] of [[incoming, theme.incoming], [outgoing, theme.outgoing]]) {
    const shown = ends.filter((end) => isShown[end.row]);
    const stride = Math.ceil(shown.length / MOST_SPOKES);
    context.strokeStyle = scene.site.directed ? colour : theme.incoming;
    context.lineWidth = shown.length > 60 ? 1 / window.devicePixelRatio : 1.5;
    context.globalAlpha = Math.min(0.8, 5 / Math.sqrt(shown.length / stride));
    for (let at = 0; at < shown.length; at += stride) {
      strokeLine(context, scene, page.row, shown[at].row);
    }
  }
  Object.assign(context, { strokeStyle: theme.ink, lineWidth: 2.5, globalAlpha: 1 });
  path.slice(1).forEach((step, at) => {
    if (isShown[path[at].row] && isShown[step.row]) {
      strokeLine(context, scene, path[at].row, step.row);
    }
  });
}
