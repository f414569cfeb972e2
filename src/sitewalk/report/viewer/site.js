// A site as the viewer holds it, whether it came from a crawl or from an edges file.
//
// `pages` are the rows of the Pages table, of any kind. `nodes` are the first of them, which the
// map shows. `urls` are the pages, and after them whatever else a problem names.

import { classifyLinks } from "./links.js";
import { findSections } from "./sections.js";
import { folded, readable, withoutScheme } from "./text.js";

export const KINDS = {
  page: "Page",
  alias: "Second URL of a page",
  file: "Other file",
  redirect: "Redirect",
  error: "Error (4xx, 5xx)",
  failed: "No answer",
  forbidden: "Forbidden by robots.txt",
  skipped: "Not requested",
};

/** `targets` lists the rows that each node links to. */
export function describeSite({ urls, pages, targets, isMenuLink, ...rest }) {
  const suffix = commonSuffix(pages.map((page) => page.title).filter(Boolean));
  const nodes = pages.slice(0, targets.length);
  urls.forEach((each, row) => {
    each.row = row;
    each.name = readable(each.path);
    each.label = withoutSuffix(each.title, suffix) || lastSegment(each.name);
    each.node = nodes[row] ?? nodes[each.leadsTo] ?? null; // the dot that stands for it
    each.problems = new Set();
  });
  for (const node of nodes) node.parentNode = parentNodeOf(node, pages);
  for (const problem of rest.problems ?? []) noteOnItsPages(problem);
  const sections = findSections(nodes, urls);
  const links = classifyLinks(nodes, targets, isMenuLink);
  if (rest.directed) countFramesToo(nodes, links);
  const byRank = nodes.toSorted((a, b) => b.rank - a.rank);
  const byPath = new Map(pages.map((page) => [page.path, page]));
  return { ...rest, pages, nodes, byRank, byPath, sections, links };
}

/** The same steps as `sitewalk why` gives, redirects too. It is empty if no clicks lead there. */
export function clickPath(site, page) {
  const path = [page];
  while (path.at(-1).parent >= 0) path.push(site.pages[path.at(-1).parent]);
  return path.at(-1).isStart ? path.reverse() : [];
}

export function searchTextOf(page) {
  page.searchText ??= folded(`${page.title ?? ""} ${page.path} ${withoutScheme(page.url)}`);
  return page.searchText;
}

function parentNodeOf(node, pages) {
  let before = pages[node.parent];
  while (before && (!before.node || before.node === node)) before = pages[before.parent];
  return before?.node;
}

/** The map has frames and refreshes too, and a page's count must cover what its panel lists. */
function countFramesToo(nodes, { sources, targets }) {
  for (const [ends, field] of [[targets, "linksIn"], [sources, "linksOut"]]) {
    const counts = new Int32Array(nodes.length);
    for (const row of ends) counts[row]++;
    for (const node of nodes) node[field] = Math.max(node[field], counts[node.row]);
  }
}

/** A page has the problems that stand on it, and a dead end those that point to it. */
function noteOnItsPages(problem) {
  for (const { page, target } of problem.places) {
    page.problems.add(problem);
    if (target.kind !== "page") target.problems.add(problem);
  }
}

const lastSegment = (path) => path.split("/").findLast(Boolean) ?? path;

/** The ending that most titles share, such as " | Acme Ltd", which tells no page from another. */
function commonSuffix(titles) {
  const counts = new Map();
  for (const title of titles) {
    for (const { index } of title.matchAll(/ (?:[|·•–—-] |\()/g)) {
      const suffix = title.slice(index);
      counts.set(suffix, (counts.get(suffix) ?? 0) + 1);
    }
  }
  const enough = Math.max(2, titles.length / 2);
  return [...counts].find(([, count]) => count > enough)?.[0];
}

const withoutSuffix = (title, suffix) =>
  suffix && title?.endsWith(suffix) ? title.slice(0, -suffix.length) : title;
