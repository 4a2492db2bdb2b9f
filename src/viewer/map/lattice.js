// The deformed outlines of src/media/lattice.c, point for point. Here x counts hex widths and y counts rows.

const HEX_POINTS = 24,
  SIDE_POINTS = 4,
  STEPS_ACROSS = 8,
  STEPS_DOWN = 12;
const CORNER_X = [4, 4, 0, -4, -4, 0, 4],
  CORNER_Y = [-4, 4, 8, 4, -4, -8, -4];
const CORNER_SWAY = 0.27,
  COARSE_JITTER = 0.062,
  FINE_JITTER = 0.028,
  SWAYS_PER_HEX = 0.55;
const MOST_OUTLINES_KEPT = 150_000;

/**
 * As `hash_text` in src/core/rng.h.
 * @param {string} text
 */
function hashText(text) {
  const bytes = new TextEncoder().encode(text),
    cut = (/** @type {bigint} */ value) => BigInt.asUintN(64, value);
  let hash = BigInt(bytes.length);
  for (const byte of bytes) hash = cut((hash ^ BigInt(byte)) * 0x100000001b3n + 1n);
  hash = cut((hash ^ (hash >> 30n)) * 0xbf58476d1ce4e5b9n);
  hash = cut((hash ^ (hash >> 27n)) * 0x94d049bb133111ebn);
  return hash ^ (hash >> 31n);
}

/**
 * @param {number} column
 * @param {number} row hashes
 * @param {number} dx
 * @param {number} dy
 */
function noiseCorner(column, row, dx, dy) {
  let hash = column ^ row;
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  hash = Math.imul(hash ^ (hash >>> 13), 0x297a2d39);
  return ((hash >>> 20) - 2048) * dx + (((hash >>> 8) & 0xfff) - 2048) * dy;
}

/**
 * As in src/core/noise.h.
 * @param {number} key
 * @param {number} x
 * @param {number} y
 * @param {number} period along x
 */
function noiseAt(key, x, y, period) {
  const dx = x - Math.floor(x),
    dy = y - Math.floor(y),
    left = modulo(Math.floor(x), period);
  const west = Math.imul(left, 0x9e3779b1) + key,
    east = Math.imul((left + 1) % period, 0x9e3779b1) + key;
  const north = Math.imul(Math.floor(y), 0x85ebca6b),
    south = north + 0x85ebca6b;
  const across = dx * dx * dx * (dx * (dx * 6 - 15) + 10),
    down = dy * dy * dy * (dy * (dy * 6 - 15) + 10);
  const upper = noiseCorner(west, north, dx, dy) * (1 - across) + noiseCorner(east, north, dx - 1, dy) * across;
  const lower = noiseCorner(west, south, dx, dy - 1) * (1 - across) + noiseCorner(east, south, dx - 1, dy - 1) * across;
  return ((upper + (lower - upper) * down) * 1.6) / 2048;
}

class Lattice {
  /** @type {Map<number, Float64Array>} */
  #outlines = new Map();

  /**
   * @param {string} seed
   * @param {number} columns
   */
  constructor(seed, columns) {
    const key = hashText(seed);
    /** The low and high halves of the key plus 0, 1 and 2. */
    this.keys = [0n, 1n, 2n].map((round) =>
      [0n, 32n].map((shift) => Number(BigInt.asIntN(32, (key + round) >> shift))),
    );
    this.columns = columns;
    this.period = Math.ceil(Math.fround(columns * Math.fround(SWAYS_PER_HEX)));
  }

  /**
   * @param {number} across
   * @param {number} down in steps of the lattice
   */
  #swayed(across, down) {
    const u = (modulo(across / STEPS_ACROSS, this.columns) / this.columns) * this.period;
    const v = (down / STEPS_DOWN) * SWAYS_PER_HEX,
      [low, high] = this.keys[0];
    return [
      across / STEPS_ACROSS + noiseAt(low, u, v, this.period) * CORNER_SWAY,
      down / STEPS_DOWN + noiseAt(high, u + 0.5, v + 0.5, this.period) * CORNER_SWAY,
    ];
  }

  /**
   * @param {Float64Array} points
   * @param {number} at
   * @param {number} across
   * @param {number} down
   * @param {number} round
   * @param {number} reach
   */
  #jitter(points, at, across, down, round, reach) {
    const key = this.keys[round],
      place = modulo(across, STEPS_ACROSS * this.columns) + Math.imul(down, 0x10dcd);
    let hash = Math.imul(place + key[0], 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 16) ^ key[1], 0x21f0aaad);
    hash = Math.imul(hash ^ (hash >>> 15), 0x735a2d97);
    hash ^= hash >>> 15;
    points[at] += ((hash >>> 16) / 0x8000 - 1) * reach;
    points[at + 1] += ((hash & 0xffff) / 0x8000 - 1) * reach;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  center(x, y) {
    return this.#swayed(STEPS_ACROSS * x + 4 * (1 + (y & 1)), STEPS_DOWN * y + 6);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Float64Array} x and y of 24 points, then of the first again
   */
  outline(x, y) {
    const key = (y + 4) * (4 * this.columns + 16) + x + this.columns + 8;
    let points = this.#outlines.get(key);
    if (points) return points;
    if (this.#outlines.size >= MOST_OUTLINES_KEPT) this.#outlines.clear();
    this.#outlines.set(key, (points = this.#trace(STEPS_ACROSS * x + 4 * (1 + (y & 1)), STEPS_DOWN * y + 6)));
    return points;
  }

  /**
   * @param {number} across
   * @param {number} down of the centre
   */
  #trace(across, down) {
    const points = new Float64Array(2 * HEX_POINTS + 2);
    for (let side = 0; side <= 6; side++) {
      points.set(this.#swayed(across + CORNER_X[side], down + CORNER_Y[side]), 2 * SIDE_POINTS * side);
    }
    for (let round = 1; round <= 2; round++) {
      const stride = SIDE_POINTS >> round,
        reach = round === 1 ? COARSE_JITTER : FINE_JITTER;
      for (let at = 2 * stride; at < 2 * HEX_POINTS; at += 4 * stride) {
        points[at] = (points[at - 2 * stride] + points[at + 2 * stride]) / 2;
        points[at + 1] = (points[at + 1 - 2 * stride] + points[at + 1 + 2 * stride]) / 2;
      }
      for (let point = 0; point <= HEX_POINTS; point += stride) {
        const side = Math.min(point >> 2, 5),
          share = point / SIDE_POINTS - side;
        const dx = CORNER_X[side] + (CORNER_X[side + 1] - CORNER_X[side]) * share;
        const dy = CORNER_Y[side] + (CORNER_Y[side + 1] - CORNER_Y[side]) * share;
        this.#jitter(points, 2 * point, across + dx, down + dy, round, reach);
      }
    }
    return points;
  }
}
