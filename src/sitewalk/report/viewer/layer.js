// One canvas of the map. While the view moves, its last picture can be slid and stretched, which
// costs next to nothing however much is in it.

export class Layer {
  constructor(canvas) {
    this.canvas = canvas;
  }

  /** Empties the canvas. Its context then draws in CSS pixels, at the screen's sharpness. */
  restart(camera) {
    const { canvas } = this;
    const ratio = window.devicePixelRatio;
    const [across, down] = [Math.round(camera.width * ratio), Math.round(camera.height * ratio)];
    if (canvas.width !== across || canvas.height !== down) {
      [canvas.width, canvas.height] = [across, down];
    }
    this.context = canvas.getContext("2d");
    this.context.reset();
    this.context.scale(ratio, ratio);
    this.drawnFor = camera.copy();
    this.follow(camera);
  }

  /** A shift by whole pixels needs no resampling. */
  follow(camera) {
    const [x, y] = this.drawnFor.toMap(0, 0);
    const [left, top] = [camera.screenX(x), camera.screenY(y)].map(Math.round);
    const stretch = camera.scale / this.drawnFor.scale;
    this.canvas.style.transform = `translate(${left}px, ${top}px) scale(${stretch})`;
  }
}

export function strokeLine(context, { camera, layout: { xs, ys } }, from, to) {
  context.beginPath();
  context.moveTo(camera.screenX(xs[from]), camera.screenY(ys[from]));
  context.lineTo(camera.screenX(xs[to]), camera.screenY(ys[to]));
  context.stroke();
}
