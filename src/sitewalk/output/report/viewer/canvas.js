/** Empties a canvas, and returns a context that draws in CSS pixels at the screen's sharpness. */
export function blank(canvas, { width, height }) {
  const ratio = window.devicePixelRatio;
  const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
  if (canvas.width !== across || canvas.height !== down) {
    [canvas.width, canvas.height] = [across, down];
  }
  const context = canvas.getContext("2d");
  context.reset();
  context.scale(ratio, ratio);
  return context;
}

export function strokeLine(context, { camera, layout: { xs, ys } }, from, to) {
  context.beginPath();
  context.moveTo(camera.screenX(xs[from]), camera.screenY(ys[from]));
  context.lineTo(camera.screenX(xs[to]), camera.screenY(ys[to]));
  context.stroke();
}
