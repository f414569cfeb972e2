// What the colours mean. The colours themselves are in theme.css.

import { KINDS } from "./site.js";

const SECTION_COLOURS = 8;
const DEPTH_COLOURS = 6;

export function readTheme() {
  const style = getComputedStyle(document.documentElement);
  const colour = (name) => style.getPropertyValue(`--${name}`).trim();
  const names = ["paper", "ink", "link", "loose", "incoming", "outgoing"];
  const theme = Object.fromEntries(names.map((name) => [name, colour(name)]));
  return { ...theme, colour, font: style.fontFamily };
}

/** Each scheme gives a node its group's name, colour and place in the legend. */
const SCHEMES = {
  section: ({ section }) =>
    section
      ? [section.name, `section-${section.index % SECTION_COLOURS}`, section.index]
      : ["No section", "loose", Infinity],
  depth: ({ depth }) => {
    if (depth === null) return ["No path", "loose", Infinity];
    const step = Math.min(depth, DEPTH_COLOURS - 1);
    const clicks = step === DEPTH_COLOURS - 1 ? `${step} or more clicks` : `${step} clicks`;
    return [["Start", "1 click"][step] ?? clicks, `depth-${step}`, step];
  },
  status: ({ kind }) => [KINDS[kind], `kind-${kind}`, Object.keys(KINDS).indexOf(kind)],
};

/** The legend's groups, and the group of each node. */
export function colourBy(scheme, nodes, theme) {
  const groups = new Map();
  const groupOf = nodes.map((node) => {
    const [name, colour, place] = SCHEMES[scheme](node);
    if (!groups.has(place)) {
      groups.set(place, { name, colour: theme.colour(colour), place, members: [] });
    }
    groups.get(place).members.push(node);
    return groups.get(place);
  });
  return { groupOf, groups: [...groups.values()].sort((a, b) => a.place - b.place) };
}
