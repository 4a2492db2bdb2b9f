// The starts: a table that compares them, and the rings of hexes round each.

/** @typedef {{ entry: Entry, distances: Map<number, number> }} Rings */

/**
 * @param {World} world
 * @param {Entry} entry
 * @returns {Rings | undefined}
 */
function ringsOf(world, entry) {
  const { starts } = world.data,
    cell = entry.cell(world.turn);
  if (starts?.list !== entry.list.name || cell < 0 || world.facts.step > 1) return undefined;
  return { entry, distances: world.within(cell, starts.radius) };
}

/**
 * Of the nearest start whose rings hold the hex.
 * @param {World} world
 * @param {number} cell
 */
function ringsAround(world, cell) {
  const { starts } = world.data;
  for (const near of starts && cell >= 0 ? world.within(cell, starts.radius).keys() : []) {
    const entry = world.entriesAt(near).find(({ list }) => list.name === starts?.list);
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
  if (!world.data.starts) return [];
  const { radius, counted: layers, worth } = world.data.starts,
    worths = world.optional(worth);
  const nodes = withFields ? section(entry.sort(world.turn), "dl", "", fieldRows(entry, world.data.turn)) : [];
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

/**
 * @param {World} world
 * @returns {Entry[]} none if there is nothing to compare
 */
function comparedStarts(world) {
  const { starts } = world.data;
  return starts?.measures.length ? [...(world.lists.get(starts.list)?.entries.values() ?? [])] : [];
}

/** @param {World} world */
function compareLink(world) {
  const button = link({ compare: true }, "Compare the starts");
  return comparedStarts(world).length > 0 ? [element("p", "compare", button)] : [];
}

/**
 * A click anywhere on a row opens its start.
 * @param {World} world
 * @returns {Node[]}
 */
function startsTable(world) {
  const starts = comparedStarts(world),
    last = world.data.turn;
  const teams = { name: "team", values: starts.map((start) => start.value("team", last) ?? false) };
  const columns = [teams, ...(world.data.starts?.measures ?? [])].filter(({ values }) =>
    values.some((value) => value !== false),
  );
  const heads = ["start", ...columns.map(({ name }) => spaced(name))].map((text) => element("th", "", text));
  const rows = starts.map((start, index) => {
    const { name } = start.called(last),
      button = link({ entry: start.key }, start.names.length > 0 ? `${start.id}.\u00a0${name}` : name);
    const figures = columns.map(({ values }) => {
      const value = values[index];
      return element("td", "", typeof value === "number" ? showNumber(value) : value ? String(value) : "–");
    });
    const made = element("tr", "", element("th", "", button), ...figures);
    made.dataset.to = button.dataset.to;
    return made;
  });
  return [element("table", "", element("thead", "", element("tr", "", ...heads)), element("tbody", "", ...rows))];
}
