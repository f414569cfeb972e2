// Reads an edges file: {"base_url": URL, "edges": [[URL, URL], ...]}. A pair has no direction.

import { describeSite } from "./site.js";

const MOST_MAPPED = 20_000;
const DAMPING = 0.85;
const RANK_STEPS = 50;
const BEGINNING = /^(https?:\/\/)?(www\.)?/;
const ENDING = /\/?((?<=\/)(index|default)\.\w+)?(#.*)?$/s;

/** An edges file may hold any text, and a `javascript:` URL would run as this page. */
const isWebUrl = (url) => /^https?:\/\//i.test(url);

export class EdgesError extends Error {}

export function parseEdges(text) {
  let content;
  try {
    content = JSON.parse(text);
  } catch {
    throw new EdgesError("it is not JSON");
  }
  if (!Array.isArray(content?.edges)) throw new EdgesError('it has no list called "edges"');
  const wrong = content.edges.findIndex((edge) => !isPair(edge));
  if (wrong >= 0) throw new EdgesError(`edge ${wrong + 1} is not a pair of URLs`);
  return content;
}

const isPair = (edge) =>
  Array.isArray(edge) && edge.length === 2 && edge.every((end) => typeof end === "string");

export function siteFromEdges({ base_url: base, edges }) {
  const neighbours = neighboursByUrl(edges);
  const named = typeof base === "string" ? pageAt(base, neighbours) : undefined;
  const start = named ?? bestLinked([...neighbours.keys()], neighbours);
  const pages = nearestFirst(start, neighbours);
  const rowOf = new Map(pages.map((page, row) => [page.url, row]));
  const adjacent = pages.map(({ url }) => Array.from(neighbours.get(url), (to) => rowOf.get(to)));
  pageRank(adjacent).forEach((rank, row) => {
    const links = adjacent[row].length;
    Object.assign(pages[row], { rank, linksIn: links, linksOut: links });
  });
  const targets = adjacent
    .slice(0, MOST_MAPPED)
    .map((rows, source) => rows.filter((row) => source < row && row < MOST_MAPPED));
  return describeSite({
    urls: pages,
    pages,
    targets,
    isMenuLink: menuTest(pages, adjacent),
    note: named ? null : noteOnStart(start),
    pageCount: pages.length,
    directed: false,
  });
}

/** http://a is http://a/. And each name must survive being put in the report's own address. */
const spelt = (url) => url.toWellFormed().replace(/^https?:\/\/[^/?#]+$/, "$&/");

function neighboursByUrl(edges) {
  const neighbours = new Map();
  for (const edge of edges) {
    const [one, other] = edge.map(spelt);
    for (const url of [one, other]) if (!neighbours.has(url)) neighbours.set(url, new Set());
    if (one === other) continue;
    neighbours.get(one).add(other);
    neighbours.get(other).add(one);
  }
  return neighbours;
}

/** The page that a URL means, however either is spelt: http://a is http://a/index.html. */
function pageAt(base, neighbours) {
  if (neighbours.has(base)) return base;
  const essence = (url) => url.trim().toLowerCase().replace(BEGINNING, "").replace(ENDING, "");
  const alike = [...neighbours.keys()].filter((url) => essence(url) === essence(base));
  return bestLinked(alike, neighbours);
}

const bestLinked = (urls, neighbours) =>
  urls.toSorted((a, b) => neighbours.get(b).size - neighbours.get(a).size)[0];

function noteOnStart(start) {
  if (start === undefined) return "The file has no edges, so there is nothing to show.";
  return `No page in the file is its base_url, so depths count from the best-linked one: ${start}`;
}

function nearestFirst(start, neighbours) {
  const home = start?.match(/^https?:\/\/[^/?#]+/)?.[0].concat("/");
  const page = (url, depth, parent) => ({
    url,
    path: home && url.startsWith(home) ? url.slice(home.length - 1) : url,
    address: isWebUrl(url) ? url : null,
    depth,
    parent,
    isStart: url === start,
    kind: "page",
    status: null,
  });
  const pages = start === undefined ? [] : [page(start, 0, -1)];
  const seen = new Set([start]);
  for (const [row, { url, depth }] of pages.entries()) {
    for (const next of neighbours.get(url)) {
      if (!seen.has(next)) pages.push(page(next, depth + 1, row));
      seen.add(next);
    }
  }
  for (const url of neighbours.keys()) if (!seen.has(url)) pages.push(page(url, null, -1));
  return pages;
}

function pageRank(adjacent) {
  const size = adjacent.length;
  let ranks = new Float64Array(size).fill(1 / size);
  for (let step = 0; step < RANK_STEPS; step++) {
    const shares = ranks.map((rank, row) => (DAMPING * rank) / adjacent[row].length);
    const passed = ranks.map((_, row) => adjacent[row].reduce((sum, to) => sum + shares[to], 0));
    const rest = 1 - passed.reduce((sum, rank) => sum + rank, 0);
    ranks = passed.map((rank) => rank + rest / size);
  }
  return ranks;
}

/** The deepest pages may never have been read, so a menu item is one that most others touch. */
function menuTest(pages, adjacent) {
  const deepest = pages.findLast((page) => page.depth !== null)?.depth;
  const wasRead = (page) => page.depth < deepest;
  const enough = Math.max(5, pages.filter(wasRead).length / 2);
  const inMenu = adjacent.map((rows) => rows.filter((row) => wasRead(pages[row])).length >= enough);
  return (one, other) =>
    (inMenu[one.row] && wasRead(other)) || (inMenu[other.row] && wasRead(one));
}
