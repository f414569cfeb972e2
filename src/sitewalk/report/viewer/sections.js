// Divides a site into sections by its URLs: by folder or, where it has none, by the first word of
// its file names, as in sql-select.html and sql-update.html.

const MOST_SECTIONS = 80;
const DOMINANT = 0.7; // a folder with this share of the pages is no section, but holds them
const MANY_LOOSE = 20; // pages side by side in a folder of sections

/** Gives each node its `folders` and its `section`, or null. Returns sections, largest first. */
export function findSections(nodes) {
  for (const node of nodes) node.folders = foldersOf(node.path);
  const fewest = nodes.length > 200 ? 4 : 2;
  const groups = divide(nodes, 0, nodes.length);
  const sections = [...groups]
    .filter(([, members]) => members.length >= fewest)
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_SECTIONS)
    .map(([name, members], index) => ({ name, members, index }));
  for (const node of nodes) node.section = null;
  for (const section of sections) for (const node of section.members) node.section = section;
  return sections;
}

/** For a URL of another site, its host stands as the first folder. */
function foldersOf(path) {
  const [beforeQuery] = path.replace(/^https?:\/\//, "").split(/[?#]/);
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

function byFirstWord(nodes, total) {
  const firstWord = (node) => node.path.split("/").findLast(Boolean)?.match(/^\p{L}+/u)?.[0];
  const groups = Map.groupBy(nodes.filter((node) => node.depth !== 0), firstWord);
  return new Map([...groups].filter(([, part]) => part.length <= DOMINANT * total));
}
