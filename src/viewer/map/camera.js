// Which part of the map is in sight. Its place is in hex widths both ways, and its scale is CSS pixels to a hex.

const LARGEST_HEX = 128,
  FLIGHT_MS = 420;

class Camera {
  x = 0;
  y = 0;
  scale = 0;
  width = 1;
  height = 1;
  /** @type {{ from: number[], to: number[], start: number } | undefined} */
  #flight;

  /** @param {World} world */
  constructor(world) {
    this.wrap = world.data.wrap;
    this.across = world.columns + (this.wrap ? 0 : 0.5);
    this.down = world.rows * ROW_HEIGHT;
  }

  /** The scale that shows the whole map. */
  get fitted() {
    return Math.min(this.width / this.across, this.height / this.down);
  }

  /**
   * A map that wraps may be turned without end.
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   */
  #bounded(x, y, scale) {
    scale = clamp(scale, this.fitted, Math.max(LARGEST_HEX, this.fitted));
    const halfAcross = Math.min(this.width / scale, this.across) / 2;
    const halfDown = Math.min(this.height / scale, this.down) / 2;
    if (!this.wrap) x = clamp(x, halfAcross, this.across - halfAcross);
    return [x, clamp(y, halfDown, this.down - halfDown), scale];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   */
  place(x, y, scale) {
    this.#flight = undefined;
    [this.x, this.y, this.scale] = this.#bounded(x, y, scale);
    if (this.wrap) this.x = modulo(this.x, this.across);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    const whole = this.scale <= this.fitted;
    this.width = Math.max(width, 1);
    this.height = Math.max(height, 1);
    this.place(this.x, this.y, whole ? 0 : this.scale);
  }

  /**
   * The copy of `x` that is nearest to the middle of the sight.
   * @param {number} x
   */
  nearest(x, middle = this.x) {
    return this.wrap ? x + Math.round((middle - x) / this.across) * this.across : x;
  }

  /**
   * Keeps the point under a pixel where it is.
   * @param {number} factor
   * @param {number} left
   * @param {number} top
   */
  zoom(factor, left, top) {
    const scale = this.#bounded(0, 0, this.scale * factor)[2],
      gain = 1 / this.scale - 1 / scale;
    this.place(this.x + (left - this.width / 2) * gain, this.y + (top - this.height / 2) * gain, scale);
  }

  /**
   * @param {number} right
   * @param {number} down pixels that the map moves
   */
  drag(right, down) {
    this.place(this.x - right / this.scale, this.y - down / this.scale, this.scale);
  }

  /** Where it is heading, or else where it is. */
  get goal() {
    return this.#flight?.to ?? [this.x, this.y, this.scale];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   */
  flyTo(x, y, scale) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.place(x, y, scale);
    const from = [this.x, this.y, this.scale];
    this.#flight = { from, to: this.#bounded(this.nearest(x), y, scale), start: performance.now() };
  }

  /**
   * Moves along a flight.
   * @returns {boolean} whether more of it is left
   */
  advance() {
    const flight = this.#flight;
    if (!flight) return false;
    const done = Math.min((performance.now() - flight.start) / FLIGHT_MS, 1),
      share = 1 - (1 - done) ** 3;
    const [x, y] = flight.from.map((value, index) => value + (flight.to[index] - value) * share);
    const scale = 1 / ((1 - share) / flight.from[2] + share / flight.to[2]);
    this.place(x, y, done < 1 ? scale : flight.to[2]);
    if (done < 1) this.#flight = flight;
    return done < 1;
  }

  /** The part of the canvas that the map fills, in pixels, and the place of its corner on the map. */
  get sight() {
    const width = Math.min(this.width, this.across * this.scale),
      height = Math.min(this.height, this.down * this.scale);
    return {
      left: (this.width - width) / 2,
      top: (this.height - height) / 2,
      width,
      height,
      scale: this.scale,
      x: this.x - width / 2 / this.scale,
      y: this.y - height / 2 / this.scale,
    };
  }
}
