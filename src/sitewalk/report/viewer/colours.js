// What the colours mean. The colours themselves are in theme.css.

import { NO_SECTION } from "./sections.js";
import { KINDS } from "./site.js";

const SECTION_COLOURS = 8;
const DEPTH_COLOURS = 6;

export const themeName = () => document.documentElement.className;

export function readTheme() {
  const style = getComputedStyle(document.documentElement);
  const colour = (name) => style.getPropertyValue(`--${name}`).trim();
  const names = ["paper", "ink", "link", "loose", "incoming", "outgoing"];
  const theme = Object.fromEntries(names.map((name) => [name, colour(name)]));
  return { ...theme, colour, font: style.fontFamily };
}

const group = (value, name, colour, place) => ({ value: String(value), name, colour, place });

function bySection({ section }) {
  if (!section) return group(NO_SECTION, "No section", "loose", Infinity);
  const { name, index } = section;
  return group(name, name, `section-${index % SECTION_COLOURS}`, index);
}

function byDepth({ depth }) {
  if (depth === null) return group("none", "No path", "loose", Infinity);
  const step = Math.min(depth, DEPTH_COLOURS - 1);
  const clicks = step === DEPTH_COLOURS - 1 ? `${step} or more clicks` : `${step} clicks`;
  return group(step, ["Start", "1 click"][step] ?? clicks, `depth-${step}`, step);
}

const byStatus = ({ kind }) =>
  group(kind, KINDS[kind], `kind-${kind}`, Object.keys(KINDS).indexOf(kind));

/** Each scheme puts a node in a group of the legend. The state's `field` picks one by its value. */
export const SCHEMES = {
  section: { field: "section", groupOf: bySection },
  depth: { field: "clicks", groupOf: byDepth },
  status: { field: "kind", groupOf: byStatus },
};

/** The groups that a state has picked, one for each scheme. */
export const picksOf = (state) => Object.values(SCHEMES).map(({ field }) => state[field]);

/** The legend's groups, and the group of each node. */
export function colourBy(name, nodes, theme) {
  const [scheme, groups] = [SCHEMES[name], new Map()];
  const groupOf = nodes.map((node) => {
    const its = scheme.groupOf(node);
    if (!groups.has(its.value)) {
      groups.set(its.value, { ...its, colour: theme.colour(its.colour), members: [] });
    }
    groups.get(its.value).members.push(node);
    return groups.get(its.value);
  });
  const ordered = [...groups.values()].sort((a, b) => a.place - b.place);
  return { field: scheme.field, groupOf, groups: ordered };
}
