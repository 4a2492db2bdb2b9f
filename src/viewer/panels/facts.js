// The page of one entry of any list. All of it comes from the entry's fields, and from who refers to it.

const FEW_RELATED = 6,
  FEW_EVENTS = 5;

/** @param {number} turn */
function yearLink(turn) {
  const made = link({ turn }, String(turn));
  made.classList.add("year");
  return made;
}

/** @param {Entry} entry */
function sortOf(entry) {
  return spaced(String(entry.fields.kind ?? entry.list.data.noun));
}

/** @param {Entry} entry */
function yearsOf({ from, to, list }) {
  return list.data.begins ? `${from}–${to < Infinity ? to : ""}` : "";
}

/**
 * @param {Entry} entry
 * @param {Fields} fields
 * @param {number} turn
 */
function fieldRows(entry, fields, turn) {
  const { world, data } = entry.list,
    told = ["name", "title", "kind", "cell", "color", data.begins, data.ends];
  // The map tells these better, for any year.
  if (entry.list.territories) told.push("size", "peak");
  return Object.entries(fields).flatMap(([field, value]) => {
    if (told.includes(field) || value === undefined) return [];
    if (typeof value === "number" && data.links?.[field]) {
      const other = entry.follow(field, value);
      return other ? row(spaced(field), entryLink(other, turn)) : [];
    }
    if (typeof value !== "string") return row(spaced(field), typeof value === "number" ? showNumber(value) : "yes");
    const pieces = world.names
      .split(value, turn)
      .map((piece) => (piece.entry === entry ? { text: piece.text } : piece));
    return row(spaced(field), ...linkedText(pieces));
  });
}

/**
 * Its size through the years in which it had any.
 * @param {Territories} territories
 * @param {Entry} entry
 */
function growthChart({ census, world }, entry) {
  const end = Math.min(entry.to, world.data.turn),
    steps = census.filter(({ turn }) => turn >= entry.from && turn <= end);
  if (steps.length < 3) return [];
  const most = Math.max(...steps.map(({ sizes }) => sizes.get(entry.id) ?? 0), 1);
  const across = (/** @type {number} */ turn) => `${((100 * (turn - entry.from)) / (end - entry.from)).toFixed(1)}%`;
  const points = steps.map(({ turn, sizes }) => `${across(turn)} ${100 - (100 * (sizes.get(entry.id) ?? 0)) / most}%`);
  const [area, now] = [element("div", "area"), element("div", "now")];
  area.style.clipPath = `polygon(0 100%, ${points.join()}, 100% 100%)`;
  area.style.background = cssColor(entry.color(world.turn) ?? 0);
  now.style.left = across(clamp(world.turn, entry.from, end));
  return [element("div", "growth", area, now)];
}

/**
 * @param {World} world
 * @param {Entry} entry
 */
function extentRows(world, { id, list: { territories } }) {
  if (!territories) return [];
  const { ranking } = territories,
    place = ranking.findIndex((other) => other.id === id),
    peak = territories.series.changes && territories.peak(id);
  const hexes = (/** @type {number} */ count) => counted(count * world.facts.step ** 2, "hex", "hexes");
  return [
    ...(place < 0 ? [] : row("holds", `${hexes(ranking[place].hexes)}, ${world.shareOfLand(ranking[place].hexes)}`)),
    ...(place < 0 ? [] : row("rank", `${place + 1} of ${ranking.length}`)),
    ...(peak ? row("at most", `${hexes(peak.hexes)}, in `, yearLink(peak.turn)) : []),
  ];
}

/**
 * Where it is, and in whose land.
 * @param {World} world
 * @param {Entry} entry
 * @param {number} selected
 */
function placeRows(world, entry, selected) {
  const seat = entry.cell(world.turn),
    cell = selected >= 0 && entry.list.layers.length > 0 ? selected : seat;
  if (cell < 0) return [];
  const hex = row(cell === seat && entry.list.territories ? "seat" : "hex", hexLink(world, world.toWhole(cell)));
  if (entry.list.layers.length > 0) return hex;
  const within = world.data.layers.flatMap((layer) => {
    const value = layer.list ? layerValue(world, layer, cell) : [];
    return value.length > 0 ? row(spaced(layer.name), ...value) : [];
  });
  return [...within, ...rowsOfEntriesAt(world, cell, entry), ...hex];
}

/**
 * For each list, the entries that refer to this one, or else those that stand on its land.
 * @param {App} app
 * @param {Entry} entry
 */
function relatedSections({ world, folds }, entry) {
  const areas = entry.list.layers.map((series) => world.values(series));
  const inside = (/** @type {Entry} */ other) =>
    other.fields.name && other.stands(world.turn) && areas.some((ids) => ids[other.cell(world.turn)] === entry.id);
  const groups = [...world.lists.values()].map((list) => {
    const fields = Object.entries(list.data.links ?? {}).flatMap(([field, to]) =>
      to === entry.list.name ? field : [],
    );
    const all = [...list.entries.values()],
      size = (/** @type {Entry} */ other) => Number(other.fields.population) || 0;
    const onLand = fields.length === 0 && areas.length > 0 && list.layers.length === 0;
    const related = onLand
      ? all.filter(inside).sort((a, b) => size(b) - size(a))
      : all.filter((other) => fields.some((field) => other.fields[field] === entry.id)).sort((a, b) => b.from - a.from);
    return { list, related, onLand };
  });
  return groups
    .sort((a, b) => b.related.length - a.related.length)
    .flatMap(({ list, related, onLand }) => {
      const items = folds.items(`related ${list.name}`, related, FEW_RELATED, (other) => [
        entryLink(other, world.turn),
        element("span", "aside", onLand ? "" : yearsOf(other)),
      ]);
      return section(`${spaced(list.name)}${list === entry.list ? " from it" : ""}`, "ul", "entries", items);
    });
}

/**
 * @param {App} app
 * @param {Entry} entry
 * @returns {Node[]}
 */
function entryFacts(app, entry) {
  const { world, folds } = app,
    { turn } = world,
    { data, territories } = entry.list;
  const years = [data.begins, data.ends].flatMap((field) => {
    const year = entry.fields[field ?? ""];
    return typeof year === "number" ? [` · ${field} `, yearLink(year)] : [];
  });
  // Fields whose past was kept follow the year. The rest are known only as they last were.
  const last = Math.min(entry.to, world.data.turn),
    current = turn === last || last === 0,
    kept = new Set(entry.past.flatMap(([, form]) => Object.keys(form)));
  const [dated, final] = [true, false].map((wanted) =>
    Object.fromEntries(Object.entries(entry.at(turn)).filter(([field]) => (current || kept.has(field)) === wanted)),
  );
  const present = [
    ...extentRows(world, entry),
    ...fieldRows(entry, dated, turn),
    ...placeRows(world, entry, app.selected),
  ];
  const titles = entry.past
    .map(([from]) => ({ from, title: entry.called(from).title }))
    .filter(({ title }, index, all) => title !== all[index - 1]?.title);
  const rings = ringsOf(world, entry),
    events = world.events.filter(({ about }) => about.includes(entry));
  return [
    element("p", "sort", capitalised(sortOf(entry)), ...years),
    ...(territories?.series.changes ? growthChart(territories, entry) : []),
    ...section(`In year ${turn}`, "dl", "", present),
    ...section(`In year ${last}`, "dl", "", fieldRows(entry, final, last)),
    ...(rings ? ringFacts(world, rings, false) : []),
    ...relatedSections(app, entry),
    ...section(
      "Known as",
      "ul",
      "dated",
      folds.items("titles", titles.length > 1 ? titles : [], FEW_RELATED, ({ from, title }) => [yearLink(from), title]),
    ),
    ...section(
      "Events",
      "ul",
      "",
      folds.items("events", events, FEW_EVENTS, (event) => [eventRow(event)]),
    ),
  ];
}
