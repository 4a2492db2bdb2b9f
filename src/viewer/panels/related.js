// The entries that belong to another in the chosen year: an empire's towns and rulers, or what stands on a place.

const FEW_RELATED = 6;

/** @typedef {{ list: List, entries?: Entry[], onLand: boolean, by?: string }} Related no entries if not kept */

/**
 * Its first and last years, as far as they were known at a turn.
 * @param {Entry} entry
 * @param {number} turn
 */
function yearsOf(entry, turn) {
  const gap = entry.gaps.find(({ from, to }) => turn >= from && turn < to),
    began = entry.value(entry.list.data.begins ?? "", turn);
  return typeof began === "number" ? `${began}–${gap?.from ?? ""}` : "";
}

/**
 * The fields of a list that refer to another, in groups. One that is named after it, as a province's `empire` is,
 * says whose the entry is, so the others are listed apart.
 * @param {List} target
 * @param {List} list
 * @returns {{ list: List, fields: string[], by?: string }[]}
 */
function waysTo(target, list) {
  // An array of its own kind, such as its neighbours, is already among its facts.
  const fields = list.data.fields
    .filter(({ link, values }) => link === target.name && !(list === target && values.some(Array.isArray)))
    .map(({ name }) => name);
  const own = fields.find((name) => spaced(name) === target.data.noun);
  if (!own) return [{ list, fields }];
  return fields.map((name) => ({ list, fields: [name], by: name === own ? undefined : name }));
}

/**
 * For each list, the entries that refer to this one, or else those that stand on its land.
 * @param {Entry} entry
 * @returns {Related[]} the longest first
 */
function relatedLists(entry) {
  const { world } = entry.list,
    { turn, mapTurn } = world,
    areas = entry.list.layers.map((series) => world.values(series));
  const inside = (/** @type {Entry} */ other) =>
    other.value("name", mapTurn) && other.stands(mapTurn) && areas.some((ids) => ids[other.cell(mapTurn)] === entry.id);
  const ways = [...world.lists.values()].flatMap((list) => waysTo(entry.list, list));
  const groups = ways.map(({ list, fields, by }) => {
    const onLand = fields.length === 0 && areas.length > 0 && list.layers.length === 0;
    if (list.data.added && fields.some((name) => !list.knows(name, turn))) return { list, onLand };
    const refers = (/** @type {Entry} */ other) =>
      other !== entry && other.from <= turn && fields.some((name) => other.ids(name, turn).includes(entry.id));
    const people = (/** @type {Entry} */ other) => Number(other.value("population", turn)) || 0;
    const entries = [...list.entries.values()].filter(onLand ? inside : refers);
    return { list, onLand, by, entries: entries.sort((a, b) => people(b) - people(a) || b.from - a.from) };
  });
  return groups.sort((a, b) => (b.entries?.length ?? 0) - (a.entries?.length ?? 0));
}

/**
 * @param {App} app
 * @param {Entry} entry
 * @param {Related} related
 */
function relatedSection({ world, folds }, entry, { list, entries = [], onLand, by }) {
  const heading = `${spaced(list.name)}${by ? ` (${spaced(by)})` : list === entry.list ? " from it" : ""}`;
  const items = folds.items(`related ${list.name}${by ? ` ${by}` : ""}`, entries, FEW_RELATED, (other) => [
    entryLink(other, world.turn),
    element("span", "aside", onLand ? "" : yearsOf(other, world.turn)),
  ]);
  return section(heading, "ul", "entries", items);
}
