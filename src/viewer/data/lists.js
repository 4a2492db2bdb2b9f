// The entries of the world's lists, through time: empires, towns, places, and whatever a mod lists.

/** @typedef {{ turn: number, value: Fact | undefined }} Step a value, and the turn from which it held */

/** @param {Fact | null | undefined} value as it was sent */
function given(value) {
  return value === false || value === null ? undefined : value;
}

/**
 * @param {PackedChanges[]} described
 * @param {Int32Array} numbers
 * @returns {Changes[]}
 */
function unpackChanges(described, numbers) {
  let at = 0;
  const take = (/** @type {number} */ count) => numbers.subarray(at, (at += count));
  return described.map(({ count, values, near }) => ({
    turns: take(count),
    ids: take(count),
    values: values ?? take(count),
    near,
  }));
}

class Entry {
  /** @type {Map<string, Step[]>} */
  #stories = new Map();
  /** @type {{ from: number, to: number }[] | undefined} */
  #gaps;

  /**
   * @param {List} list
   * @param {number} row
   */
  constructor(list, row) {
    const { ids, added, begins } = list.data;
    this.list = list;
    this.row = row;
    this.id = ids[row];
    this.key = `${list.name}.${this.id}`;
    const began = list.fields.get(begins ?? "")?.values[row];
    /** Its first turn. */
    this.from = added?.[row] ?? (typeof began === "number" ? began : 0);
  }

  /**
   * The values that a field is known to have had, oldest first.
   * @param {string} name
   */
  story(name) {
    return obtain(this.#stories, name, () => this.list.storyOf(this, name));
  }

  /**
   * Before a field is known, this is the first value that is. Ask `list.knows` before showing it as of that turn.
   * @param {string} name of a field
   * @param {number} turn
   */
  value(name, turn) {
    const steps = this.story(name);
    return steps[Math.max(countUpTo(steps.length, (index) => steps[index].turn, turn) - 1, 0)].value;
  }

  /** The turns in which it had ended. The last gap has no end unless it came back. */
  get gaps() {
    return (this.#gaps ??= this.story(this.list.data.ends ?? "").flatMap(({ value }, index, steps) => {
      const to = steps[index + 1]?.turn ?? Infinity;
      return typeof value === "number" && value < to ? [{ from: value, to }] : [];
    }));
  }

  /** The turn when it ended for good, or Infinity. */
  get to() {
    return this.gaps.find(({ to }) => to === Infinity)?.from ?? Infinity;
  }

  /** @param {number} turn */
  stands(turn) {
    return turn >= this.from && !this.gaps.some(({ from, to }) => turn >= from && turn < to);
  }

  /**
   * The last turn up to this one in which it stood, or else its first.
   * @param {number} turn
   */
  nearestTurn(turn) {
    const gap = this.gaps.find(({ from, to }) => turn >= from && turn < to);
    return Math.max(gap ? gap.from - 1 : turn, this.from);
  }

  /**
   * @param {number} turn
   * @returns {number} a cell of the page, or -1
   */
  cell(turn) {
    const cell = this.value("cell", turn);
    return typeof cell === "number" && cell >= 0 ? this.list.world.fromWhole(cell) : -1;
  }

  /**
   * @param {string} name of a field
   * @param {number} turn
   * @returns {Entry | undefined} the one that the field holds the id of
   */
  follow(name, turn) {
    return this.list.world.entry(this.list.fields.get(name)?.link, this.ids(name, turn)[0]);
  }

  /**
   * @param {string} name of a field that holds an id, or an array of them
   * @param {number} turn
   * @returns {number[]}
   */
  ids(name, turn) {
    const value = this.value(name, turn);
    return Array.isArray(value) ? value : typeof value === "number" ? [value] : [];
  }

  /**
   * All that its fields hold the ids of.
   * @param {number} turn
   * @returns {Entry[]}
   */
  linked(turn) {
    const { list } = this;
    return list.data.fields.flatMap(({ name, link }) => (link && this.follow(name, turn)) || []);
  }

  /**
   * The other recorded entries that it refers to, or shares its hex with.
   * @param {number} turn
   * @returns {Entry[]}
   */
  neighbours(turn) {
    const all = [...this.list.world.entriesAt(this.cell(turn), turn), ...this.linked(turn)];
    return all.filter((other) => other !== this && other.list.data.added);
  }

  /**
   * What kind of thing it is.
   * @param {number} turn
   */
  sort(turn) {
    return spaced(String(this.value("kind", turn) ?? this.list.data.noun));
  }

  /**
   * @param {number} turn
   * @returns {{ name: string, title: string }}
   */
  called(turn) {
    const title = this.value("title", turn),
      name = String(this.value("name", turn) ?? title ?? this.#described(turn));
    return { name, title: String(title ?? name) };
  }

  /** @param {number} turn */
  #described(turn) {
    const sort = capitalised(this.sort(turn)),
      ends = ["from", "to"].flatMap((field) => this.follow(field, turn)?.value("name", turn) ?? []);
    if (ends.length === 2) return `${sort}, ${ends.join(" to ")}`;
    const link = this.list.fields.get("parties")?.link,
      parties = this.ids("parties", turn).flatMap((id) => this.list.world.entry(link, id)?.value("name", turn) ?? []);
    return parties.length > 1 ? `${sort} of ${parties.join(" and ")}` : `${sort} ${this.id}`;
  }

  /** Every name and title that it has had. */
  get names() {
    const steps = [...this.story("name"), ...this.story("title")];
    return [...new Set(steps.flatMap(({ value }) => value ?? []).map(String))];
  }

  /** @param {number} turn */
  color(turn) {
    const color = this.value("color", turn);
    return this.list.territories?.color(this.id) ?? (typeof color === "number" ? color : undefined);
  }
}

class List {
  /** @type {Territories | undefined} as a view shows its entries */
  territories;
  /** @type {Changes[]} */
  #changes;
  /** @type {Map<Changes, Map<number, number[]>>} by id, where an entry's changes stand */
  #places = new Map();

  /**
   * @param {World} world
   * @param {ListData} data
   * @param {Changes[]} changes of all lists
   */
  constructor(world, data, changes) {
    const holders = [...world.data.layers, ...world.data.territories].filter(({ list }) => list === data.name);
    this.world = world;
    this.data = data;
    this.name = data.name;
    this.#changes = changes;
    this.fields = new Map(data.fields.map((field) => [field.name, field]));
    /** The series that hold its ids. */
    this.layers = [...new Set(holders.map(({ series }) => series))];
    /** @type {Map<number, Entry>} */
    this.entries = new Map(data.ids.map((id, row) => [id, new Entry(this, row)]));
  }

  /**
   * Whether a field was kept for a turn.
   * @param {string} name
   * @param {number} turn
   */
  knows(name, turn) {
    return turn >= Math.min(this.fields.get(name)?.since ?? Infinity, this.world.data.turn);
  }

  /**
   * Changes whenever one of those fields of any entry does.
   * @param {string[]} names
   * @param {number} turn
   */
  version(names, turn) {
    return names
      .map((name) => this.#changes[this.fields.get(name)?.changes ?? -1]?.turns ?? [])
      .reduce((sum, turns) => sum + countUpTo(turns.length, (index) => turns[index], turn), 0);
  }

  /**
   * @param {Entry} entry
   * @param {string} name of a field
   * @returns {Step[]}
   */
  storyOf(entry, name) {
    const field = this.fields.get(name),
      changes = this.#changes[field?.changes ?? -1],
      present = given(field?.values[entry.row]);
    /** @type {Step[]} */
    const steps = [{ turn: Math.max(entry.from, field?.since ?? 0), value: present }];
    if (!changes) return steps;
    const places = obtain(this.#places, changes, () => {
      const byId = new Map();
      changes.ids.forEach((id, place) => obtain(byId, Math.abs(id), () => []).push(place));
      return byId;
    });
    for (const place of places.get(entry.id) ?? []) {
      const last = steps[steps.length - 1];
      // Of several changes in one turn, only the first says what held before it.
      if (changes.turns[place] <= last.turn) continue;
      last.value = given(changes.values[place]);
      steps.push({ turn: changes.turns[place], value: present });
    }
    if (changes.near[entry.id] !== undefined) {
      steps[steps.length - 1].value = changes.near[entry.id];
      steps.push({ turn: this.world.data.turn, value: present });
    }
    return steps;
  }
}
