// How hard each link pulls on its two ends.

import { MENU, STRONG } from "./links.js";

const PULL = {
  strong: { within: 0.22, across: 0.004 },
  ordinary: { within: 0.02, across: 0.004 },
};
const LOOSE_PULL = 0.12; // on a page with no section to hold it

/** A page shares its pull among its links, so that no hub is torn apart or shaken. */
export function springsOf({ nodes, links }) {
  const { count, sources, targets, roles } = links;
  const degrees = [0, 1, 2].map(() => new Float32Array(nodes.length));
  for (let at = 0; at < count; at++) {
    degrees[roles[at]][sources[at]]++;
    degrees[roles[at]][targets[at]]++;
  }
  const pullOn = (end, other, role) => {
    if (role === MENU) return 0;
    const { section } = nodes[end];
    const isWithin = section === nodes[other].section;
    const pulls = role === STRONG ? PULL.strong : PULL.ordinary;
    const across = role === STRONG && !section ? LOOSE_PULL : pulls.across;
    return (isWithin && section ? pulls.within : across) / degrees[role][end];
  };
  const sourcePulls = new Float32Array(count).map((_, at) =>
    pullOn(sources[at], targets[at], roles[at]));
  const targetPulls = new Float32Array(count).map((_, at) =>
    pullOn(targets[at], sources[at], roles[at]));
  return { sources, targets, sourcePulls, targetPulls };
}
