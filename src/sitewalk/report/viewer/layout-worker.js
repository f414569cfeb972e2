// Runs the simulation off the main thread, and reports positions until they settle.

import { Simulation } from "./simulation.js";

let simulation;
let timer;

self.onmessage = ({ data: { start, pin, warm } }) => {
  if (start) simulation = new Simulation(start);
  if (pin) simulation.pin(...pin);
  if (warm) simulation.warm();
  if (!simulation.isSettled) timer ??= setTimeout(advance);
};

/** A small site settles within a few reports. A large one reports seldom, to leave time to draw. */
function advance() {
  const { xs, ys } = simulation;
  const until = performance.now() + xs.length / 50;
  let steps = 0;
  do simulation.step();
  while (!simulation.isSettled && (++steps < 4 || performance.now() < until));
  self.postMessage({ xs, ys, isSettled: simulation.isSettled });
  timer = simulation.isSettled ? undefined : setTimeout(advance, 10);
}
