// How hard each link pulls on its two ends.

import { MENU, STRONG } from "./links.js";

const PULL = {
  strong: { within: 0.075, across: 0.004 },
  ordinary: { within: 0.008, across: 0.004 },
};
const LOOSE_PULL = 0.05; // on a page with no section to hold it

/** A page shares its pull among its links, so that no hub is torn apart or shaken. */
export function springsOf({ nodes, links }) {
  const { count, sources, targets, roles } = links;
  const degrees = [0, 1, 2].map(() => new Float32Array(nodes.length));
  for (let at = 0; at < count; at++) {
    degrees[roles[at]][sources[at]]++;
    degrees[roles[at]][targets[at]]++;
  }
  // Slack links leave room for a small site's labels, and taut ones part a large site's sections.
  const tension = Math.min((nodes.length / 700) ** 0.33, 2.2);
  const pullOn = (end, other, role) => {
    if (role === MENU) return 0;
    const { section } = nodes[end];
    const isWithin = section === nodes[other].section;
    const pulls = role === STRONG ? PULL.strong : PULL.ordinary;
    const across = role === STRONG && !section ? LOOSE_PULL : pulls.across;
    return (tension * (isWithin && section ? pulls.within : across)) / degrees[role][end];
  };
  const sourcePulls = new Float32Array(count).map((_, at) =>
    pullOn(sources[at], targets[at], roles[at]));
  const targetPulls = new Float32Array(count).map((_, at) =>
    pullOn(targets[at], sources[at], roles[at]));
  return { sources, targets, sourcePulls, targetPulls };
}
