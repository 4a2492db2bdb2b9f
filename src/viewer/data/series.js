// One value for each hex, through time. A frame is its turn, its length, and runs as in src/core/changes.h.

const ARRAY_TYPES = {
  u8: Uint8Array,
  i8: Int8Array,
  u16: Uint16Array,
  i16: Int16Array,
  i32: Int32Array,
  f32: Float32Array,
};
const FRAME_HEAD_BYTES = 8;
// Going back starts from a copy. One is kept whenever the frames since the last would take a few milliseconds.
const BYTES_BETWEEN_COPIES = 400_000;

class Series {
  /** @type {Values | undefined} */
  #values;
  #played = 0;
  /** @type {Map<number, Values>} by the frames played, rising */
  #copies = new Map();
  #lastCopied = 0;

  /**
   * @param {SeriesData} data
   * @param {Uint8Array} bytes of all series
   * @param {number} count of hexes
   */
  constructor(data, bytes, count) {
    this.count = count;
    this.changes = data.changes;
    this.since = data.since ?? 0;
    this.storage = data.storage;
    /** @type {{ turn: number, runs: Uint8Array }[]} */
    this.frames = [];
    const numbers = new DataView(bytes.buffer, bytes.byteOffset);
    for (let at = data.start; at < data.stop;) {
      const start = at + FRAME_HEAD_BYTES,
        end = start + numbers.getUint32(at + 4, true);
      this.frames.push({ turn: numbers.getUint32(at, true), runs: bytes.subarray(start, end) });
      at = end;
    }
  }

  /**
   * @param {number} index of a frame
   * @param {(start: number, end: number, value: number) => boolean | void} visit returns true to stop
   */
  eachRun(index, visit) {
    const { runs } = this.frames[index],
      bits = new Int32Array(1),
      float = new Float32Array(bits.buffer);
    let at = 0;
    const read = () => {
      for (let number = 0, shift = 0; ; shift += 7) {
        const byte = runs[at++];
        number |= (byte & 0x7f) << shift;
        if (!(byte & 0x80)) return number;
      }
    };
    for (let end = 0; at < runs.length;) {
      const head = read(),
        start = end + (head >>> 1);
      end = start + (head & 1 ? read() : 1);
      const code = (bits[0] = read());
      if (visit(start, end, this.storage === "f32" ? float[0] : (code >>> 1) ^ -(code & 1))) return;
    }
  }

  /**
   * How many frames lead to a turn. Equal counts mean equal values.
   * @param {number} turn
   */
  version(turn) {
    return countUpTo(this.frames.length, (index) => this.frames[index].turn, turn);
  }

  /**
   * The array is reused by the next call.
   * @param {number} turn
   * @returns {Values}
   */
  at(turn) {
    const wanted = this.version(turn),
      values = (this.#values ??= new ARRAY_TYPES[this.storage](this.count));
    if (wanted === this.#played) return values;
    const from = [...this.#copies.keys()].filter((played) => played <= wanted).pop() ?? 0;
    if (wanted < this.#played || from > this.#played) {
      const copy = this.#copies.get(from);
      if (copy) values.set(copy);
      else values.fill(0);
      this.#played = from;
    }
    while (this.#played < wanted) {
      this.eachRun(this.#played++, (start, end, value) => {
        for (let cell = start; cell < end; cell++) values[cell] = value;
      });
      const { runs } = this.frames[this.#played - 1],
        reached = runs.byteOffset + runs.length;
      this.#lastCopied ||= runs.byteOffset;
      if (this.changes && reached - this.#lastCopied > BYTES_BETWEEN_COPIES) {
        this.#copies.set(this.#played, values.slice());
        this.#lastCopied = reached;
      }
    }
    return values;
  }

  /**
   * Every change of one hex, from turn 0.
   * @param {number} cell
   */
  story(cell) {
    const changes = [{ turn: 0, value: 0 }];
    this.frames.forEach(({ turn }, index) =>
      this.eachRun(index, (start, end, value) => {
        if (start <= cell && cell < end) changes[turn === 0 ? 0 : changes.length] = { turn, value };
        return end > cell;
      }),
    );
    return changes;
  }

  /** The least and the greatest finite value of any hex at any turn. */
  range() {
    let low = Infinity,
      high = -Infinity,
      covered = 0;
    this.frames.forEach(({ turn }, index) =>
      this.eachRun(index, (start, end, value) => {
        if (turn === 0) covered += end - start;
        if (value < low && value > -Infinity) low = value;
        if (value > high && value < Infinity) high = value;
      }),
    );
    return covered < this.count || low > high ? [Math.min(low, 0), Math.max(high, 0)] : [low, high];
  }
}
