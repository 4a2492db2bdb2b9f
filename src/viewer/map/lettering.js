// Draws text, and keeps track of where there is room for more. Lengths are CSS pixels, or ems with a size.

const SURVEY_STEP = 7;

/** @typedef {{ x: number, y: number, angle: number }} Spot */
/** @typedef {Spot & { width: number, height: number }} Box */
/** @typedef {{ size: number, color: string, halo?: string, spacing?: number, slant?: string, drop?: number }} Pen */

/** Which parts of the sight are taken, and by what. */
class Space {
  /** @type {Map<number, Entry | undefined>} */
  #taken = new Map();

  /** @param {Frame} frame */
  constructor({ sight }) {
    this.sight = sight;
  }

  /**
   * @param {number} left
   * @param {number} top
   * @returns {number} -1 out of sight
   */
  #square(left, top) {
    const inSight = left >= 0 && top >= 0 && left <= this.sight.width && top <= this.sight.height;
    return inSight ? Math.floor(top / SURVEY_STEP) * 0x10000 + Math.floor(left / SURVEY_STEP) : -1;
  }

  /** @param {Box} box */
  *#squares({ x, y, angle, width, height }) {
    const cosine = Math.cos(angle),
      sine = Math.sin(angle);
    // Closer than the squares, so that a slanted box misses none.
    const [columns, rows] = [width, height].map((length) => Math.ceil((1.5 * length) / SURVEY_STEP) || 1);
    for (let column = 0; column <= columns; column++) {
      for (let line = 0; line <= rows; line++) {
        const along = (column / columns - 0.5) * width,
          across = (line / rows - 0.5) * height;
        yield this.#square(x + along * cosine - across * sine, y + along * sine + across * cosine);
      }
    }
  }

  /**
   * Whether all of it is free and in sight.
   * @param {Box} box
   */
  fits(box) {
    for (const square of this.#squares(box)) if (square < 0 || this.#taken.has(square)) return false;
    return true;
  }

  /**
   * @param {Box} box
   * @param {Entry} [entry] what a click there opens
   */
  take(box, entry) {
    for (const square of this.#squares(box)) if (square >= 0) this.#taken.set(square, entry);
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  holds(left, top) {
    return this.#taken.has(this.#square(left, top));
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  entryAt(left, top) {
    return this.#taken.get(this.#square(left, top));
  }
}

/** The names on one sheet. They are drawn last, over everything. */
class Lettering {
  /** @type {Map<string, number>} */
  static #widths = new Map();
  /** @type {{ text: string, spot: Spot, pen: Pen }[]} */
  written = [];

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Frame} frame
   */
  constructor(context, frame) {
    this.context = context;
    this.frame = frame;
    this.names = new Space(frame);
    this.marks = new Space(frame);
  }

  /**
   * In ems.
   * @param {string} text
   * @param {number} spacing
   */
  width(text, spacing, slant = "") {
    const width = obtain(Lettering.#widths, `${slant} ${text}`, () => {
      this.context.font = serif(100, slant);
      return this.context.measureText(text).width / 100;
    });
    return Math.max(width + spacing * text.length, 1);
  }

  /**
   * Whether it is clear of names and marks.
   * @param {Box} box
   */
  clear(box) {
    return this.names.fits(box) && this.marks.fits(box);
  }

  /**
   * @param {string} text
   * @param {Spot} spot
   * @param {Pen} pen
   */
  write(text, spot, pen) {
    this.written.push({ text, spot, pen });
  }

  draw() {
    const { context } = this;
    for (const { text, spot, pen } of this.written) {
      const { size, color, halo, spacing = 0, slant, drop = 0 } = pen;
      context.save();
      context.translate(spot.x, spot.y);
      context.rotate(spot.angle);
      Object.assign(context, {
        font: serif(size, slant),
        letterSpacing: `${size * spacing}px`,
        textAlign: "center",
        fillStyle: color,
        strokeStyle: `${halo ?? color}c0`,
        lineWidth: 1.8 + size * 0.06,
        lineJoin: "round",
      });
      const left = (size * spacing) / 2,
        baseline = size * 0.32 + drop;
      if (halo) context.strokeText(text, left, baseline);
      context.fillText(text, left, baseline);
      context.restore();
    }
  }
}
