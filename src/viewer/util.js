// Small helpers for numbers, colours, text and canvases.

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function clamp(value, low, high) {
  return value < low ? low : value > high ? high : value;
}

/**
 * Never negative.
 * @param {number} value
 * @param {number} period
 */
function modulo(value, period) {
  return ((value % period) + period) % period;
}

/**
 * How many of some rising numbers are at most a limit.
 * @param {number} count
 * @param {(index: number) => number} numberAt
 * @param {number} limit
 */
function countUpTo(count, numberAt, limit) {
  let low = 0,
    high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numberAt(middle) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Straight lines through the stops, level beyond the ends.
 * @param {Stops} stops
 * @param {number} at
 */
function curve(stops, at) {
  const next = stops.findIndex((stop) => stop[0] > at);
  if (next <= 0) return stops[next < 0 ? stops.length - 1 : 0][1];
  const [x0, y0] = stops[next - 1],
    [x1, y1] = stops[next];
  return y0 + ((y1 - y0) * (at - x0)) / (x1 - x0);
}

/**
 * From 0 up to 1, the same for the same two whole numbers.
 * @param {number} a
 * @param {number} b
 */
function scramble(a, b) {
  let hash = Math.imul(a + Math.imul(b, 0x632be5ab), 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 16), 0x21f0aaad);
  hash = Math.imul(hash ^ (hash >>> 15), 0x735a2d97);
  return ((hash ^ (hash >>> 15)) >>> 0) / 2 ** 32;
}

/** @param {number} color */
function cssColor(color) {
  return `#${color.toString(16).padStart(6, "0")}`;
}

/** @param {string} text such as "#80a0c0" */
function readColor(text) {
  return parseInt(text.slice(1), 16);
}

/**
 * Mixes two colours, with the channels in either order.
 * @param {number} a
 * @param {number} b
 * @param {number} share of `b`, a whole number from 0 to 256
 */
function mix(a, b, share) {
  const rest = 256 - share;
  const outer = ((a & 0xff00ff) * rest + (b & 0xff00ff) * share) >>> 8;
  return (outer & 0xff00ff) | ((((a & 0xff00) * rest + (b & 0xff00) * share) >>> 8) & 0xff00);
}

/**
 * A colour in the order of a canvas's bytes, without its alpha.
 * @param {number} color
 */
function toPixel(color) {
  return ((color & 0xff) << 16) | (color & 0xff00) | (color >> 16);
}

/**
 * From 0 to 255.
 * @param {number} color
 */
function brightness(color) {
  return 0.3 * (color >> 16) + 0.59 * ((color >> 8) & 0xff) + 0.11 * (color & 0xff);
}

/** @param {string} name in snake_case */
function spaced(name) {
  return name.replaceAll("_", " ");
}

/** @param {string} text */
function capitalised(text) {
  return text.replace(/^./u, (letter) => letter.toUpperCase());
}

/** @param {number} value */
function showNumber(value) {
  const rounded = Number.isInteger(value) ? value : Number(value.toPrecision(4));
  return Math.abs(rounded) < 10_000 ? String(rounded) : rounded.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
function counted(count, one, many) {
  return `${showNumber(count)} ${count === 1 ? one : many}`;
}

/**
 * A map's value, which is made if there is none.
 * @template Key, Value
 * @param {Map<Key, Value>} map
 * @param {Key} key
 * @param {() => Value} make
 */
function obtain(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return /** @type {Value} */ (map.get(key));
}

/**
 * Gives a canvas that size, blank.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
function blank(canvas, width, height) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  width = Math.max(1, Math.round(width));
  height = Math.max(1, Math.round(height));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  return context;
}

/**
 * @param {number} size
 * @param {string} [slant]
 */
function serif(size, slant = "") {
  return `${slant} ${size.toFixed(1)}px "EB Garamond", Garamond, "Iowan Old Style", Palatino, Georgia, serif`;
}

/**
 * Keeps one value until what it was made from changes.
 * @template T
 */
class Memo {
  /** @type {unknown[]} */
  #keys = [];
  /** @type {T | undefined} */
  #value;

  /**
   * @param {unknown[]} keys
   * @param {() => T} make
   */
  get(keys, make) {
    if (keys.length !== this.#keys.length || keys.some((key, index) => key !== this.#keys[index])) {
      this.#value = make();
      this.#keys = keys;
    }
    return /** @type {T} */ (this.#value);
  }
}
