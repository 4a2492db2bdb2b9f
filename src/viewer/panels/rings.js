// The rings of hexes round a start, and what they hold.

/** @typedef {{ entry: Entry, distances: Map<number, number> }} Rings */

/**
 * @param {World} world
 * @param {Entry} entry
 * @returns {Rings | undefined}
 */
function ringsOf(world, entry) {
  const { rings } = world.data,
    cell = entry.cell(world.turn);
  if (rings?.list !== entry.list.name || cell < 0 || world.facts.step > 1) return undefined;
  return { entry, distances: world.within(cell, rings.radius) };
}

/**
 * Of the nearest start whose rings hold the hex.
 * @param {World} world
 * @param {number} cell
 */
function ringsAround(world, cell) {
  const { rings } = world.data;
  for (const near of rings && cell >= 0 ? world.within(cell, rings.radius).keys() : []) {
    const entry = world.entriesAt(near).find(({ list }) => list.name === rings?.list);
    if (entry) return ringsOf(world, entry);
  }
  return undefined;
}

/**
 * How many of the hexes hold each value of a layer, most first.
 * @param {World} world
 * @param {LayerData} layer
 * @param {number[]} cells
 * @param {Values} [amounts]
 */
function tally(world, layer, cells, amounts) {
  const values = world.values(layer.series);
  /** @type {Map<NamedValue | undefined, number[]>} */
  const found = new Map();
  for (const cell of cells) obtain(found, layer.values?.[values[cell] - 1], () => []).push(amounts?.[cell] ?? 0);
  return [...found]
    .sort((a, b) => b[1].length - a[1].length)
    .flatMap(([value, held]) => {
      if (!value || value.text === "none") return [];
      const amount = held.reduce((sum, each) => sum + each);
      const text = `${held.length} ${value.text.toLowerCase()}${amount > 0 ? ` (amount ${amount})` : ""}`;
      return [element("span", "count", swatch(value.color), text), " "];
    });
}

/**
 * @param {World} world
 * @param {Rings} rings
 * @param {boolean} withFields whether to give the start's own figures too
 * @returns {Node[]}
 */
function ringFacts(world, { entry, distances }, withFields) {
  if (!world.data.rings) return [];
  const { radius, counted: layers, worth } = world.data.rings,
    worths = world.optional(worth);
  const nodes = withFields ? section(sortOf(entry), "dl", "", fieldRows(entry, entry.fields, world.turn)) : [];
  for (let ring = 0; ring <= radius; ring++) {
    const cells = [...distances.keys()].filter((cell) => distances.get(cell) === ring);
    const rows = layers.flatMap(({ layer: name, amounts }) => {
      const layer = world.data.layers.find((candidate) => candidate.name === name);
      const counts = layer ? tally(world, layer, cells, world.optional(amounts)) : [];
      return counts.length > 0 ? row(spaced(name), ...counts) : [];
    });
    if (worths) rows.unshift(...row("worth", showNumber(cells.reduce((sum, cell) => sum + worths[cell], 0))));
    nodes.push(...section(ring === 0 ? "Its own hex" : `Ring ${ring}`, "dl", "ring", rows));
  }
  return nodes;
}
