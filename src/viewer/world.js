// The world that the page was sent, and the turn that it is showing.

const ROW_HEIGHT = Math.sqrt(3) / 2;
// Sides run clockwise from the east. Columns depend on whether the row is odd.
const SIDE_DX = [
    [1, 0, -1, -1, -1, 0],
    [1, 1, 0, -1, 0, 1],
  ],
  SIDE_DY = [0, 1, 1, 0, -1, -1];

class World {
  /**
   * @param {WorldData} data
   * @param {Facts} facts
   * @param {Uint8Array} bytes
   */
  constructor(data, facts, bytes) {
    this.data = data;
    this.facts = facts;
    this.columns = facts.columns;
    this.rows = facts.rows;
    this.count = facts.columns * facts.rows;
    this.turn = data.turn;
    this.series = facts.series.map((series) => new Series(series, bytes, this.count));
  }

  static async load() {
    const Inflate = /** @type {Inflater | undefined} */ (Reflect.get(window, "DecompressionStream"));
    if (!Inflate) throw new Error("This page needs a browser from 2023 or later.");
    const [data, facts, blocks] = ["data", "facts", "blocks"].map((id) => byId(id).textContent ?? "");
    byId("blocks").remove();
    const parts = await Promise.all(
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
    return new World(JSON.parse(data), JSON.parse(facts), bytes);
  }

  /**
   * At the turn shown.
   * @param {number} series
   */
  values(series) {
    return this.series[series].at(this.turn);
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
    return list.map((series) => (series === undefined ? 0 : this.series[series].version(this.turn))).join();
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
