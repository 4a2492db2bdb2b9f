// The entries of the world's lists: empires, towns, places, and whatever a mod lists.

const WORD = /[\p{L}\p{N}\p{M}]+/gu;

class Entry {
  /**
   * @param {List} list
   * @param {number} id
   * @param {Fields} fields as they last were
   */
  constructor(list, id, fields) {
    const year = (/** @type {string | undefined} */ field) => {
      const value = fields[field ?? ""];
      return typeof value === "number" ? value : undefined;
    };
    this.list = list;
    this.id = id;
    this.fields = fields;
    this.key = `${list.name}.${id}`;
    this.from = year(list.data.begins) ?? 0;
    this.to = year(list.data.ends) ?? Infinity;
    this.past = list.data.past?.[id] ?? [];
  }

  /** @param {number} turn */
  stands(turn) {
    return turn >= this.from && turn < this.to;
  }

  /**
   * Its fields at a turn. Those whose past was not kept are as they last were.
   * @param {number} turn
   * @returns {Fields}
   */
  at(turn) {
    const form = this.past.filter(([from]) => from <= turn).pop() ?? this.past[0];
    return form ? { ...this.fields, ...form[1] } : this.fields;
  }

  /**
   * @param {number} turn
   * @returns {number} a cell of the page, or -1
   */
  cell(turn) {
    const { cell } = this.at(turn);
    return typeof cell === "number" && cell >= 0 ? this.list.world.fromWhole(cell) : -1;
  }

  /**
   * @param {string} field
   * @returns {Entry | undefined} the one that the field holds the id of
   */
  follow(field, value = this.fields[field]) {
    return this.list.world.entry(this.list.data.links?.[field], Number(value));
  }

  /**
   * @param {number} turn
   * @returns {{ name: string, title: string }}
   */
  called(turn) {
    const { name, title, kind } = this.at(turn),
      sort = capitalised(spaced(String(kind ?? this.list.data.noun)));
    const ends = ["from", "to"].flatMap((field) => this.follow(field)?.fields.name ?? []);
    const short = String(name ?? title ?? (ends.length === 2 ? `${sort}, ${ends.join(" to ")}` : `${sort} ${this.id}`));
    return { name: short, title: String(title ?? short) };
  }

  /** Every name and title that it has had. */
  get names() {
    const forms = [this.fields, ...this.past.map(([, form]) => form)];
    return [...new Set(forms.flatMap(({ name, title }) => [name ?? [], title ?? []].flat().map(String)))];
  }

  /** @param {number} turn */
  color(turn) {
    const { color } = this.at(turn);
    return this.list.territories?.color(this.id) ?? (typeof color === "number" ? color : undefined);
  }
}

class List {
  /** @type {Map<number, Entry>} */
  entries = new Map();
  /** @type {Territories | undefined} as a view shows its entries */
  territories;

  /**
   * @param {World} world
   * @param {ListData} data
   */
  constructor(world, data) {
    const columns = Object.entries(data.columns),
      holders = [...world.data.layers, ...world.data.territories].filter(({ list }) => list === data.name);
    this.world = world;
    this.data = data;
    this.name = data.name;
    /** The series that hold its ids. */
    this.layers = [...new Set(holders.map(({ series }) => series))];
    data.ids.forEach((id, row) => {
      const held = columns.flatMap(([field, values]) => (values[row] === false ? [] : [[field, values[row]]]));
      this.entries.set(id, new Entry(this, id, Object.fromEntries(held)));
    });
  }
}

/** Finds the names of entries in prose. */
class Names {
  /** @type {Map<string, { name: string, entry: Entry }[]>} by the first word */
  #byWord = new Map();

  /** @param {Entry[]} entries */
  constructor(entries) {
    for (const entry of entries) {
      for (const name of entry.names) obtain(this.#byWord, name.match(WORD)?.[0], () => []).push({ name, entry });
    }
  }

  /**
   * The longest name wins. Of namesakes, one that is known to be meant wins, then one that stands, then a territory.
   * @param {string} text
   * @param {number} turn
   * @param {Entry[]} meant
   * @returns {{ text: string, entry?: Entry }[]} all of the text, in pieces
   */
  split(text, turn, meant = []) {
    const pieces = [],
      words = [...text.matchAll(WORD)].map((word) => ({ start: word.index ?? 0, word: word[0] }));
    let done = 0;
    for (const { start, word } of words) {
      let best,
        highest = 0;
      for (const { name, entry } of (start >= done && this.#byWord.get(word)) || []) {
        const end = start + name.length;
        const score =
          name.length * 8 +
          Number(meant.includes(entry)) * 4 +
          Number(entry.stands(turn) || entry.to === turn) * 2 +
          Number(entry.list.territories !== undefined);
        if (score <= highest || !text.startsWith(name, start)) continue;
        if (words.some((other) => other.start < end && other.start + other.word.length > end)) continue;
        [best, highest] = [{ text: name, entry }, score];
      }
      if (!best) continue;
      pieces.push({ text: text.slice(done, start) }, best);
      done = start + best.text.length;
    }
    return [...pieces, { text: text.slice(done) }];
  }
}
