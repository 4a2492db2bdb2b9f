// The page of one entry of any list. All of it comes from the entry's fields, and from who refers to it.

const FEW_EVENTS = 5,
  MOST_GAPS = 3;

/** @param {number} turn */
function yearLink(turn) {
  const made = link({ turn }, String(turn));
  made.classList.add("year");
  return made;
}

/**
 * The fields that have a row of their own.
 * @param {List} list
 */
function toldFields({ data, territories }) {
  const elsewhere = ["name", "title", "kind", "cell", "color", data.begins, data.ends];
  return data.fields.filter(({ name, counts }) => !elsewhere.includes(name) && !(counts && territories));
}

/**
 * @param {Entry} entry
 * @param {FieldData} field
 * @param {number} turn
 * @returns {(Node | string)[]} nothing if it has none
 */
function fieldValue(entry, field, turn) {
  const { world } = entry.list,
    value = entry.value(field.name, turn);
  if (value === undefined) return [];
  if (typeof value === "string") {
    const named = field.names && entry.neighbours(turn).find((other) => other.value("name", turn) === value);
    return [named ? link({ entry: named.key }, value) : spacedIfName(value)];
  }
  if (Array.isArray(value)) {
    const others = world.lists.has(field.link) ? value.map((id) => world.entry(field.link, id)) : [];
    return others.flatMap((other) => [", ", other ? entryLink(other, turn) : NOT_KEPT]).slice(1);
  }
  if (typeof value !== "number") return ["yes"];
  if (field.link) {
    const other = entry.follow(field.name, turn);
    if (other === entry || value === 0 || !world.lists.has(field.link)) return [];
    return [other ? entryLink(other, turn) : NOT_KEPT];
  }
  if (field.approximate && turn < world.data.turn) return [`about ${showNumber(Number(value.toPrecision(2)))}`];
  const steps = field.name === "peak" ? entry.story(field.name).filter((step) => step.turn <= turn) : [];
  return [showNumber(value), ...(steps.length > 1 ? [", in ", yearLink(steps[steps.length - 1].turn)] : [])];
}

/** @param {string} text such as great_city */
function spacedIfName(text) {
  return /^[a-z_]+$/.test(text) ? spaced(text) : text;
}

/**
 * @param {Entry} entry
 * @param {number} turn
 */
function fieldRows(entry, turn) {
  return toldFields(entry.list).flatMap((field) => {
    const shown = entry.list.knows(field.name, turn) ? fieldValue(entry, field, turn) : [];
    if (shown.length === 0) return [];
    const [term, value] = row(spaced(field.name), ...shown);
    term.title = field.doc ?? "";
    return [term, value];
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
    place = ranking.findIndex((other) => other.id === id);
  if (place < 0) return [];
  const { hexes } = ranking[place];
  return [
    ...row("holds", `${counted(hexes * world.facts.step ** 2, "hex", "hexes")}, ${world.shareOfLand(hexes)}`),
    ...row("rank", `${place + 1} of ${ranking.length}`),
  ];
}

/**
 * Where it is, and in whose land.
 * @param {World} world
 * @param {Entry} entry
 * @param {number} selected
 */
function placeRows(world, entry, selected) {
  const seat = entry.cell(world.mapTurn),
    cell = selected >= 0 && entry.list.layers.length > 0 ? selected : seat;
  if (cell < 0) return [];
  const hex = row(cell === seat && entry.list.territories ? "seat" : "hex", hexLink(world, world.toWhole(cell)));
  if (entry.list.layers.length > 0) return hex;
  const within = world.data.layers.flatMap((layer) => {
    const isField = entry.list.knows(layer.name, world.turn) && entry.follow(layer.name, world.turn),
      value = layer.list && !isField ? layerValue(world, layer, cell) : [];
    return value.length > 0 ? row(spaced(layer.name), ...value) : [];
  });
  return [...within, ...rowsOfEntriesAt(world, cell, entry), ...hex];
}

/**
 * What it is, when it began, and when it ended or came back: the few times nearest to a turn.
 * @param {Entry} entry
 * @param {number} turn
 */
function lifeLine(entry, turn) {
  const { begins, ends } = entry.list.data,
    began = entry.value(begins ?? "", Infinity);
  const date = (/** @type {string | undefined} */ word, /** @type {Fact | undefined} */ year) =>
    typeof year === "number" && year < Infinity ? [` · ${word} `, yearLink(year)] : [];
  const { gaps } = entry,
    passed = gaps.filter(({ from }) => from <= turn).length,
    first = clamp(passed - MOST_GAPS + 1, 0, Math.max(gaps.length - MOST_GAPS, 0));
  const dates = [
    ...date(begins, began),
    first > 0 ? " · …" : "",
    ...gaps.slice(first, first + MOST_GAPS).flatMap(({ from, to }) => [...date(ends, from), ...date("back in", to)]),
    first + MOST_GAPS < gaps.length ? " · …" : "",
  ];
  return element("p", "sort", capitalised(entry.sort(turn)), ...dates);
}

/**
 * @param {App} app
 * @param {Entry} entry
 * @returns {Node[]} what was so in the chosen year, and what was not kept of it
 */
function yearFacts(app, entry) {
  const { world } = app,
    { turn, mapTurn } = world,
    { list } = entry,
    last = world.data.turn;
  if (turn < entry.from) return [element("p", "unkept", `In year ${turn} it was still to come.`)];
  // A plain list has no past, so its fields are given as they last were.
  const fieldTurn = list.data.added ? turn : last;
  /** @type {Map<number, Node[]>} */
  const byTurn = new Map();
  for (const [year, rows] of /** @type {[number, Node[]][]} */ ([
    [mapTurn, extentRows(world, entry)],
    [fieldTurn, fieldRows(entry, fieldTurn)],
    [mapTurn, placeRows(world, entry, app.selected)],
  ])) {
    obtain(byTurn, year, () => []).push(...rows);
  }
  const related = relatedLists(entry),
    rings = ringsOf(world, entry);
  const unkept = [
    ...toldFields(list)
      .filter(({ name, since }) => !list.knows(name, fieldTurn) && (since || entry.value(name, last) !== undefined))
      .map(({ name }) => name),
    ...related.flatMap((group) => (group.entries ? [] : group.list.name)),
  ];
  const note = `Not kept for year ${turn}: ${unkept.map(spaced).join(", ")}.`;
  return [
    ...[...byTurn].flatMap(([year, rows]) => section(`In year ${year}`, "dl", "", rows)),
    ...(unkept.length > 0 ? [element("p", "unkept", note)] : []),
    ...(rings ? [...compareLink(world), ...ringFacts(world, rings, false)] : []),
    ...related.flatMap((group) => relatedSection(app, entry, group)),
  ];
}

/**
 * @param {App} app
 * @param {Entry} entry
 * @returns {Node[]}
 */
function entryFacts(app, entry) {
  const { world, folds } = app,
    { turn } = world,
    { territories } = entry.list;
  const titles = ["name", "title"]
    .flatMap((field) => entry.story(field).map((step) => ({ from: step.turn, title: entry.called(step.turn).title })))
    .sort((a, b) => a.from - b.from)
    .filter(({ from, title }, index, all) => from <= turn && title !== all[index - 1]?.title);
  const events = world.events.filter(({ about }) => about.includes(entry));
  const eventSection = (/** @type {string} */ heading, /** @type {Happening[]} */ some) =>
    section(
      heading,
      "ul",
      "",
      folds.items(heading.toLowerCase(), some, FEW_EVENTS, (event) => [eventRow(event)]),
    );
  return [
    lifeLine(entry, turn),
    ...(territories?.series.changes ? growthChart(territories, entry) : []),
    ...yearFacts(app, entry),
    ...section(
      "Known as",
      "ul",
      "dated",
      folds.items("titles", titles.length > 1 ? titles : [], FEW_RELATED, ({ from, title }) => [yearLink(from), title]),
    ),
    ...eventSection(
      "Events",
      events.filter((event) => event.turn <= turn),
    ),
    ...eventSection(
      "Later events",
      events.filter((event) => event.turn > turn),
    ),
  ];
}
