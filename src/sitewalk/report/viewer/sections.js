// Divides a site into sections by its URLs: by folder or, where it has none, by the first word of
// its file names, as in sql-select.html and sql-update.html.

const MOST_SECTIONS = 80;
const DOMINANT = 0.7; // a folder with this share of the pages is no section, but holds them
const MANY_LOOSE = 20; // pages side by side in a folder of sections

export const NO_SECTION = "/"; // no section can have this name

export const sectionValue = (page) => page.section?.name ?? NO_SECTION;

/**
 * The nodes make the sections, which are returned largest first. Each of the URLs gets its
 * `folders`, and its `section` or null.
 */
export function findSections(nodes, urls) {
  for (const each of urls) each.folders = foldersOf(each.name);
  const fewest = nodes.length > 200 ? 4 : 2;
  const groups = divide(nodes, 0, nodes.length);
  const sections = [...groups]
    .filter(([, members]) => members.length >= fewest)
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_SECTIONS)
    .map(([name, members], index) => ({ name, members, index }));
  for (const node of nodes) node.section = null;
  for (const section of sections) for (const node of section.members) node.section = section;
  const byName = new Map(sections.map((section) => [section.name, section]));
  for (const each of urls.slice(nodes.length)) {
    each.section = each.node ? each.node.section : sectionOf(each, byName);
  }
  return sections;
}

function sectionOf(url, byName) {
  const folders = url.folders.map((_, at) => url.folders.slice(0, at + 1).join("/"));
  const isOfSite = url.name.startsWith("/");
  const name = folders.findLast((each) => byName.has(each)) ?? (isOfSite && `${firstWord(url)}*`);
  return byName.get(name) ?? null;
}

/** For a URL of another site, its host stands as the first folder. */
function foldersOf(path) {
  const unfolded = path.replace(/(\/index\.html?|\/)?#!?\//, "/"); // a route counts as a path
  const [beforeQuery] = unfolded.replace(/^https?:\/\//, "").split(/[?#]/);
  const segments = beforeQuery.split("/");
  const last = segments.pop();
  // /about is the front page of /about/, but /about.html is a file beside it.
  return [...segments, last.includes(".") ? "" : last].filter(Boolean);
}

function divide(nodes, level, total) {
  const groups = Map.groupBy(nodes, (node) =>
    node.folders.length > level ? node.folders.slice(0, level + 1).join("/") : "");
  const loose = groups.get("") ?? [];
  groups.delete("");
  for (const [name, members] of [...groups]) {
    if (members.length > DOMINANT * total) {
      const parts = divide(members, level + 1, total);
      if ([...parts.values()].filter((part) => part.length > 1).length > 1) {
        groups.delete(name);
        parts.forEach((part, key) => groups.set(key, part));
      }
    } else if (members.length === 1 && members[0].folders.length === level + 1) {
      loose.push(members[0]);
    }
  }
  if (loose.length > MANY_LOOSE) {
    byFirstWord(loose, total).forEach((part, word) => word && groups.set(`${word}*`, part));
  }
  return groups;
}

const firstWord = (url) => url.name.split("/").findLast(Boolean)?.match(/^\p{L}+/u)?.[0];

function byFirstWord(nodes, total) {
  const groups = Map.groupBy(nodes.filter((node) => node.depth !== 0), firstWord);
  return new Map([...groups].filter(([, part]) => part.length <= DOMINANT * total));
}
