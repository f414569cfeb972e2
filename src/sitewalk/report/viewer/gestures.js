// Turns the mouse, fingers and keys into what they mean on the map.

const SLOP = 4; // pixels that a click may wander
const KEY_PAN = 60;
export const ZOOM_STEP = 1.5;

export function listenForGestures(surface, map) {
  listenToPointers(surface, map);
  surface.addEventListener("dblclick", (event) => map.open(map.nodeAt(...pointOf(event))));
  // A press on selected text would start the browser's own drag, which cancels ours.
  surface.addEventListener("mousedown", (event) => {
    event.preventDefault();
    getSelection().removeAllRanges();
    surface.focus({ focusVisible: false });
  });
  surface.addEventListener("pointerleave", () => map.hover(null));
  surface.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    const speed = event.ctrlKey ? 0.01 : 0.002; // a pinch on a trackpad comes with ctrlKey
    map.zoom(Math.exp(-pixels * speed), ...pointOf(event));
  }, { passive: false });
  listenToKeys(surface, map);
}

const pointOf = (event) => [event.offsetX, event.offsetY];

const distance = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);

function listenToPointers(surface, map) {
  const pointers = new Map();
  let press;

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    // The end of an earlier press is lost if a double click has opened another window.
    if (event.isPrimary) pointers.clear();
    const point = pointOf(event);
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, point);
    const node = map.nodeAt(...point);
    // On a crowded map a finger always lands on some page, so it drags only the selected one.
    const canDrag = event.pointerType !== "touch" || node === map.selected;
    press = { point, node, canDrag, hasMoved: pointers.size > 1 };
  });

  surface.addEventListener("pointermove", (event) => {
    if (!event.buttons) pointers.delete(event.pointerId);
    const [point, last] = [pointOf(event), pointers.get(event.pointerId)];
    if (!last) return map.hover(map.nodeAt(...point));
    press.hasMoved ||= distance(point, press.point) > SLOP;
    if (!press.hasMoved) return;
    pointers.delete(event.pointerId);
    const [other] = pointers.values();
    pointers.set(event.pointerId, point);
    if (other) map.zoom(distance(point, other) / (distance(last, other) || 1), ...other);
    else if (press.node && press.canDrag) map.drag(press.node, ...point);
    else map.pan(point[0] - last[0], point[1] - last[1]);
  });

  surface.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && !press.hasMoved) map.click(press.node);
    if (press) press.canDrag = false;
  });
  surface.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
}

function listenToKeys(surface, map) {
  const actions = {
    ArrowLeft: () => map.pan(KEY_PAN, 0),
    ArrowRight: () => map.pan(-KEY_PAN, 0),
    ArrowUp: () => map.pan(0, KEY_PAN),
    ArrowDown: () => map.pan(0, -KEY_PAN),
    "+": () => map.zoom(ZOOM_STEP),
    "=": () => map.zoom(ZOOM_STEP),
    "-": () => map.zoom(1 / ZOOM_STEP),
    0: () => map.fit(),
    Enter: () => map.open(map.selected),
  };
  surface.addEventListener("keydown", (event) => {
    if (!(event.key in actions) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    actions[event.key]();
  });
}
