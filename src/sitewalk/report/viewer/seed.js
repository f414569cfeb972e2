// First positions, with each section and each folder together. The map makes sense before the
// forces have run, they have little to untangle, and a site always gets the same picture.

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SPACING = { sections: 22, folders: 15, pages: 10 };

export function seedPositions({ nodes, sections }) {
  const xs = new Float32Array(nodes.length);
  const ys = new Float32Array(nodes.length);
  const loose = nodes.filter((node) => !node.section);
  const groups = [loose, ...sections.map((section) => section.members)];
  for (const section of sunflower(groups, SPACING.sections, { x: 0, y: 0 })) {
    const folders = Map.groupBy(section.members, (node) => node.folders.join("/"));
    for (const folder of sunflower([...folders.values()], SPACING.folders, section)) {
      const pages = folder.members.map((node) => [node]);
      for (const { members: [{ row }], x, y } of sunflower(pages, SPACING.pages, folder)) {
        [xs[row], ys[row]] = [x, y];
      }
    }
  }
  return { xs, ys };
}

/** Sets groups along a spiral like a sunflower's seeds, each with room for its members. */
function sunflower(groups, spacing, centre) {
  let placed = 0;
  return groups.map((members, turn) => {
    const radius = turn > 0 ? spacing * Math.sqrt(placed + members.length / 2) : 0;
    placed += members.length;
    return {
      members,
      x: centre.x + radius * Math.cos(turn * GOLDEN_ANGLE),
      y: centre.y + radius * Math.sin(turn * GOLDEN_ANGLE),
    };
  });
}
