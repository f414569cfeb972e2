// Sorts the links by what they say about a site's structure.

/** Stands on most pages, so it says nothing. */
export const MENU = 0;
const ORDINARY = 1;
/** Ties a page to the hub that it belongs to. Together these are the site's skeleton. */
export const STRONG = 2;

export function classifyLinks(nodes, targetLists, isMenuLink) {
  const count = targetLists.reduce((sum, list) => sum + list.length, 0);
  const links = {
    count,
    sources: new Int32Array(count),
    targets: new Int32Array(count),
    roles: new Uint8Array(count),
  };
  let at = 0;
  targetLists.forEach((list, source) => {
    for (const target of list) {
      const isOnClickPath = nodes[target].parentNode === nodes[source];
      const isMenu = !isOnClickPath && isMenuLink(nodes[source], nodes[target]);
      links.sources[at] = source;
      links.targets[at] = target;
      links.roles[at++] = isMenu ? MENU : ORDINARY;
    }
  });
  markSkeleton(nodes, links);
  return links;
}

/** Of the neighbours that outrank a page, its hub has the closest URL, and then the best rank. */
function markSkeleton(nodes, { count, sources, targets, roles }) {
  const best = new Int32Array(nodes.length).fill(-1);
  const bestScore = new Float64Array(nodes.length).fill(-1);
  for (let at = 0; at < count; at++) {
    const [source, target] = [nodes[sources[at]], nodes[targets[at]]];
    const isFromHub = outranks(source, target);
    const [hub, page] = isFromHub ? [source, target] : [target, source];
    if (roles[at] === MENU && (!page.section || page.section !== hub.section)) continue;
    const score = closeness(hub, page) + hub.rank;
    if (score > bestScore[page.row]) [best[page.row], bestScore[page.row]] = [at, score];
  }
  for (const at of best) if (at >= 0) roles[at] = STRONG;
}

function outranks(one, other) {
  if (one.depth !== other.depth) return (one.depth ?? Infinity) < (other.depth ?? Infinity);
  return one.rank === other.rank ? one.row < other.row : one.rank > other.rank;
}

function closeness(one, other) {
  let shared = 0;
  while (shared < one.folders.length && one.folders[shared] === other.folders[shared]) shared++;
  return shared + (one.section && one.section === other.section ? 1 : 0);
}

/** The pages that link to a page, and those that it links to, the best-ranked first. */
export function neighboursOf({ nodes, links }, page) {
  const [incoming, outgoing] = [[], []];
  for (let at = 0; at < links.count; at++) {
    if (links.targets[at] === page.row) incoming.push(nodes[links.sources[at]]);
    if (links.sources[at] === page.row) outgoing.push(nodes[links.targets[at]]);
  }
  const byRank = (a, b) => b.rank - a.rank;
  return { incoming: incoming.sort(byRank), outgoing: outgoing.sort(byRank) };
}
