// The world that the page was sent, and the turn that it is showing.

const ROW_HEIGHT = Math.sqrt(3) / 2;
// Sides run clockwise from the east. Columns depend on whether the row is odd.
const SIDE_DX = [
    [1, 0, -1, -1, -1, 0],
    [1, 1, 0, -1, 0, 1],
  ],
  SIDE_DY = [0, 1, 1, 0, -1, -1];

class World {
  /** @type {Memo<number>} */
  #landCount = new Memo();
  /** @type {Map<number, Entry[]>} those of lists with no layer of ids, by every cell that they have had */
  #sited = new Map();

  /**
   * @param {WorldData} data
   * @param {Facts} facts
   * @param {Uint8Array} bytes of the series
   * @param {Changes[]} changes
   */
  constructor(data, facts, bytes, changes) {
    for (const layer of data.layers)
      layer.list ??= data.territories.find(({ series }) => series === layer.series)?.list;
    this.data = data;
    this.style = data.style;
    this.facts = facts;
    this.columns = facts.columns;
    this.rows = facts.rows;
    this.count = facts.columns * facts.rows;
    this.turn = data.turn;
    this.series = facts.series.map((series) => new Series(series, bytes, this.count));
    /** @type {Map<string | undefined, List>} */
    this.lists = new Map(data.lists.map((list) => [list.name, new List(this, list, changes)]));
    /** @type {Territories[]} */
    this.territories = data.territories.map((source) => new Territories(this, source));
    for (const territories of this.territories) {
      const list = this.lists.get(territories.data.list);
      if (list) list.territories ??= territories;
    }
    /** @type {Entry[]} */
    this.entries = [...this.lists.values()].flatMap((list) => [...list.entries.values()]);
    for (const entry of this.entries.filter(({ list }) => list.layers.length === 0)) {
      const cells = new Set(entry.story("cell").map(({ turn }) => entry.cell(turn)));
      for (const cell of cells) obtain(this.#sited, cell, () => []).push(entry);
    }
    /** @type {Happening[]} */
    this.events = readEvents(this);
  }

  /** The turn that the map shows: the chosen one, or the last before it whose hexes were kept. */
  get mapTurn() {
    const { turn } = this,
      { thinned, exact } = this.facts;
    if (thinned === undefined || turn < thinned || turn === this.data.turn) return turn;
    return exact[countUpTo(exact.length, (index) => exact[index], turn) - 1] ?? thinned - 1;
  }

  /**
   * @param {string | undefined} list
   * @param {number} id
   */
  entry(list, id) {
    return this.lists.get(list)?.entries.get(id);
  }

  /** @param {string} key such as "empires.3" */
  entryByKey(key) {
    const [list, id] = key.split(".");
    return this.entry(list, Number(id));
  }

  /**
   * Those that stand on a hex at a turn, of the lists that have no layer of ids.
   * @param {number} cell
   */
  entriesAt(cell, turn = this.mapTurn) {
    return (this.#sited.get(cell) ?? []).filter((entry) => entry.stands(turn) && entry.cell(turn) === cell);
  }

  /**
   * Its land at the turn shown, or its path, or its hex. One that has none of those is where its owner's seat is.
   * @param {Entry} entry
   * @returns {number[]}
   */
  cellsOf(entry) {
    const cells = [];
    for (const ids of entry.list.layers.map((series) => this.values(series))) {
      for (let cell = ids.indexOf(entry.id); cell >= 0; cell = ids.indexOf(entry.id, cell + 1)) cells.push(cell);
    }
    if (cells.length > 0 || entry.list.territories) return cells;
    const path = pathOf(this, entry);
    if (path) return path.map((cell) => this.fromWhole(cell));
    return [entry, ...entry.linked(this.turn)]
      .map((other) => other.cell(this.turn))
      .filter((cell) => cell >= 0)
      .slice(0, 1);
  }

  /** @param {number} hexes */
  shareOfLand(hexes) {
    const land = this.#landCount.get([this.version([this.data.land])], () => {
      let count = 0;
      for (const dry of this.values(this.data.land)) count += dry;
      return count;
    });
    const percent = Math.round((100 * hexes) / Math.max(land, hexes));
    return percent > 0 ? `${percent}%` : "<1%";
  }

  static async load() {
    const Inflate = /** @type {Inflater | undefined} */ (Reflect.get(window, "DecompressionStream"));
    if (!Inflate) throw new Error("This page needs a browser from 2023 or later.");
    const [data, facts, blocks] = ["data", "facts", "blocks"].map((id) => byId(id).textContent ?? "");
    byId("blocks").remove();
    const [described, numbers, ...parts] = await Promise.all(
      blocks.split(" ").map((block) => {
        const text = atob(block),
          packed = new Uint8Array(text.length);
        for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
        const stream = /** @type {ReadableStream} */ (new Response(packed).body);
        return new Response(stream.pipeThrough(new Inflate("deflate"))).arrayBuffer();
      }),
    );
    const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.byteLength, 0));
    parts.reduce((at, part) => (bytes.set(new Uint8Array(part), at), at + part.byteLength), 0);
    const changes = unpackChanges(JSON.parse(new TextDecoder().decode(described)), new Int32Array(numbers));
    return new World(JSON.parse(data), JSON.parse(facts), bytes, changes);
  }

  /**
   * At the turn shown.
   * @param {number} series
   */
  values(series) {
    return this.series[series].at(this.mapTurn);
  }

  /** @param {number | undefined} series */
  optional(series) {
    return series === undefined ? undefined : this.values(series);
  }

  /**
   * Changes whenever one of them does.
   * @param {(number | undefined)[]} list of series
   */
  version(list) {
    const turn = this.mapTurn;
    return list.map((series) => (series === undefined ? 0 : this.series[series].version(turn))).join();
  }

  /**
   * The cell shown at a place on the lattice, which goes on past the edges.
   * @param {number} x
   * @param {number} y
   */
  cell(x, y) {
    if (x < 0 || x >= this.columns) x = this.data.wrap ? modulo(x, this.columns) : clamp(x, 0, this.columns - 1);
    return clamp(y, 0, this.rows - 1) * this.columns + x;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} side
   */
  beside(x, y, side) {
    return this.cell(x + SIDE_DX[y & 1][side], y + SIDE_DY[side]);
  }

  /** @param {number} cell */
  xy(cell) {
    return [cell % this.columns, Math.floor(cell / this.columns)];
  }

  /**
   * @param {number} cell
   * @returns {[number, number]} in hex widths
   */
  middle(cell) {
    const [x, y] = this.xy(cell);
    return [x + 0.5 + (y & 1) / 2, (y + 0.5) * ROW_HEIGHT];
  }

  /**
   * The middle and size, in hex widths, of the smallest box round some hexes. It may cross the seam.
   * @param {number[]} cells
   */
  bounds(cells) {
    const columns = [...new Set(cells.map((cell) => cell % this.columns))].sort((a, b) => a - b),
      rows = [...new Set(cells.map((cell) => Math.floor(cell / this.columns)))];
    let [west, east] = [columns[0], columns[columns.length - 1]];
    for (let at = 1; this.data.wrap && at < columns.length; at++) {
      if (columns[at - 1] + this.columns - columns[at] < east - west) {
        [west, east] = [columns[at], columns[at - 1] + this.columns];
      }
    }
    const [top, bottom] = [Math.min(...rows) * ROW_HEIGHT, (Math.max(...rows) + 1) * ROW_HEIGHT];
    return { x: (west + east + 1.5) / 2, y: (top + bottom) / 2, width: east - west + 1.5, height: bottom - top };
  }

  /**
   * @param {number} cell
   * @param {number} radius
   * @returns {Map<number, number>} the distance of each hex, nearest first
   */
  within(cell, radius) {
    const distances = new Map([[cell, 0]]);
    for (const [near, distance] of distances) {
      const [x, y] = this.xy(near);
      for (let side = 0; side < 6 && distance < radius; side++) {
        obtain(distances, this.beside(x, y, side), () => distance + 1);
      }
    }
    return distances;
  }

  /** @param {number} cell of the whole world */
  address(cell) {
    return `${cell % this.data.columns}, ${Math.floor(cell / this.data.columns)}`;
  }

  /**
   * The page's cell for one of the whole world, which has more if the page holds a sample.
   * @param {number} cell
   */
  fromWhole(cell) {
    const { step } = this.facts,
      { columns } = this.data;
    return this.cell(Math.floor((cell % columns) / step), Math.floor(cell / columns / step));
  }

  /** @param {number} cell of the page */
  toWhole(cell) {
    const [x, y] = this.xy(cell),
      { step } = this.facts,
      { columns } = this.data;
    return y * step * columns + x * step + (y & 1) * Math.min(step >> 1, columns - 1);
  }

  /**
   * The whole world's cell that a layer of cells names, or -1.
   * @param {number} cell
   * @param {number} offset as sent
   */
  linked(cell, offset) {
    return offset === 0 ? -1 : this.toWhole(cell) + offset - (offset > 0 ? 1 : 0);
  }
}
