// One still sight of the map: the hex under each pixel, and distances within areas.

const MOST_PIXELS = 1_500_000;
// Past this many hexes in sight, they lose their outlines.
const MOST_DEFORMED = 45_000;
// Distances count fifths of a pixel.
const STRAIGHT = 5,
  DIAGONAL = 7,
  FAR = 60_000;

class Frame {
  /**
   * @param {World} world
   * @param {Lattice} lattice
   * @param {Camera["sight"]} sight
   */
  constructor(world, lattice, sight) {
    this.world = world;
    this.lattice = lattice;
    this.sight = sight;
    /** Pixels of the raster to a CSS pixel. Lines and lettering are drawn over it at the screen's own density. */
    this.density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (sight.width * sight.height)));
    this.width = Math.max(1, Math.round(sight.width * this.density));
    this.height = Math.max(1, Math.round(sight.height * this.density));
    const { screen, pen } = world.style;
    /** CSS pixels for one of the picture's. */
    this.unit = screen.scale;
    this.pen = this.unit * clamp(Math.sqrt(sight.scale / this.unit / pen.tuned_hex), pen.thinnest, screen.thickest_pen);
    this.firstX = Math.floor(sight.x) - 2;
    this.lastX = Math.ceil(sight.x + sight.width / sight.scale) + 1;
    this.firstY = Math.floor(sight.y / ROW_HEIGHT) - 1;
    this.lastY = Math.ceil((sight.y + sight.height / sight.scale) / ROW_HEIGHT);
    this.hexes = (sight.width * sight.height) / sight.scale ** 2 / ROW_HEIGHT;
    this.deformed = this.hexes <= MOST_DEFORMED;
    this.cells = new Int32Array(this.width * this.height);
    if (this.deformed) this.eachHex((x, y, cell) => this.#fillHex(lattice.outline(x, y), cell));
    else this.#fillRegular();
  }

  /**
   * In CSS pixels from the map's corner.
   * @param {number} x hex widths
   */
  left(x) {
    return (x - this.sight.x) * this.sight.scale;
  }

  /** @param {number} y rows */
  top(y) {
    return (y * ROW_HEIGHT - this.sight.y) * this.sight.scale;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {number[]} CSS pixels
   */
  center(x, y) {
    const [across, down] = this.deformed ? this.lattice.center(x, y) : [x + 0.5 + (y & 1) / 2, y + 0.5];
    return [this.left(across), this.top(down)];
  }

  /**
   * Includes a margin, and the lattice beyond the edges.
   * @param {(x: number, y: number, cell: number) => void} visit
   */
  eachHex(visit) {
    for (let y = this.firstY; y <= this.lastY; y++) {
      for (let x = this.firstX; x <= this.lastX; x++) visit(x, y, this.world.cell(x, y));
    }
  }

  /**
   * Visits one hex of each square block, always the same.
   * @param {number} side
   * @param {(x: number, y: number, cell: number) => void} visit
   */
  eachBlock(side, visit) {
    for (let top = Math.floor(this.firstY / side) * side; top <= this.lastY; top += side) {
      for (let left = Math.floor(this.firstX / side) * side; left <= this.lastX; left += side) {
        const pick = side > 1 ? Math.floor(scramble(left, top) * side * side) : 0;
        const x = left + (pick % side),
          y = top + Math.floor(pick / side);
        visit(x, y, this.world.cell(x, y));
      }
    }
  }

  /**
   * The columns of the lattice at which a column of the map is in sight.
   * @param {number} x
   */
  copies(x) {
    const { columns, data } = this.world;
    return (data.wrap ? [x - columns, x, x + columns] : [x]).filter((at) => at >= this.firstX && at <= this.lastX);
  }

  /**
   * @param {number} left
   * @param {number} top CSS pixels
   * @returns {number} a place in the raster, or -1
   */
  pixel(left, top) {
    const x = Math.floor(left * this.density),
      y = Math.floor(top * this.density);
    return x >= 0 && y >= 0 && x < this.width && y < this.height ? y * this.width + x : -1;
  }

  #xs = new Float64Array(HEX_POINTS + 1);
  #ys = new Float64Array(HEX_POINTS + 1);
  #crossings = new Int32Array(HEX_POINTS);

  /**
   * @param {Float64Array} outline
   * @param {number} cell
   */
  #fillHex(outline, cell) {
    const xs = this.#xs,
      ys = this.#ys,
      crossings = this.#crossings,
      { cells, width, density } = this;
    let low = Infinity,
      high = -Infinity;
    for (let point = 0; point <= HEX_POINTS; point++) {
      xs[point] = this.left(outline[2 * point]) * density - 0.5;
      const y = (ys[point] = this.top(outline[2 * point + 1]) * density - 0.5);
      if (y < low) low = y;
      if (y > high) high = y;
    }
    for (let y = Math.max(0, Math.ceil(low)); y <= high && y < this.height; y++) {
      let count = 0;
      for (let point = 0; point < HEX_POINTS; point++) {
        const from = ys[point],
          to = ys[point + 1];
        if (from <= y === to <= y) continue;
        const x = clamp(Math.ceil(xs[point] + ((xs[point + 1] - xs[point]) * (y - from)) / (to - from)), 0, width);
        let at = count++;
        for (; at > 0 && crossings[at - 1] > x; at--) crossings[at] = crossings[at - 1];
        crossings[at] = x;
      }
      for (let span = 0; span + 1 < count; span += 2) {
        for (let x = crossings[span]; x < crossings[span + 1]; x++) cells[y * width + x] = cell;
      }
    }
  }

  #fillRegular() {
    const { world, sight, cells, width } = this,
      step = 1 / (sight.scale * this.density);
    for (let y = 0; y < this.height; y++) {
      const rows = (sight.y + (y + 0.5) * step) / ROW_HEIGHT - 0.5,
        upper = Math.floor(rows);
      const above = ((rows - upper) * ROW_HEIGHT) ** 2,
        below = ((upper + 1 - rows) * ROW_HEIGHT) ** 2;
      for (let x = 0; x < width; x++) {
        const first = sight.x + (x + 0.5) * step - (upper & 1) / 2,
          second = first + (upper & 1) - 0.5;
        const a = Math.floor(first),
          b = Math.floor(second),
          da = first - a - 0.5,
          db = second - b - 0.5;
        cells[y * width + x] = above + da * da < below + db * db ? world.cell(a, upper) : world.cell(b, upper + 1);
      }
    }
  }

  /**
   * How far each pixel is from the edge of its area: 0 on the edge.
   * @param {Values} areas by cell
   * @param {Int32Array} keys gets the area of each pixel
   * @param {Uint16Array} depth
   * @param {number} skipped an area whose depth is not wanted
   */
  measure(areas, keys, depth, skipped) {
    const { cells, width, height } = this,
      count = cells.length;
    for (let at = 0; at < count; at++) keys[at] = areas[cells[at]];
    for (const way of [1, -1]) {
      for (let row = 0, at = way > 0 ? 0 : count - 1; row < height; row++) {
        for (let column = 0; column < width; column++, at += way) {
          const key = keys[at];
          if (key === skipped) {
            depth[at] = 0;
            continue;
          }
          let least = way > 0 ? FAR : depth[at];
          if (column > 0) least = keys[at - way] === key ? Math.min(least, depth[at - way] + STRAIGHT) : 0;
          if (row > 0 && least > 0) {
            const before = at - way * width;
            least = keys[before] === key ? Math.min(least, depth[before] + STRAIGHT) : 0;
            if (column > 0) least = Math.min(least, depth[before - way] + DIAGONAL);
            if (column < width - 1) least = Math.min(least, depth[before + way] + DIAGONAL);
          }
          depth[at] = least;
        }
      }
    }
  }

  /**
   * A wash's opacity, out of 256, for each depth up to the last that differs.
   * @param {Stops} stops
   */
  fade(stops) {
    const steps = STRAIGHT * this.density * this.pen;
    const length = Math.ceil(stops[stops.length - 1][0] * steps) + 1;
    return Uint16Array.from({ length }, (_, depth) => clamp(curve(stops, (depth + STRAIGHT / 2) / steps), 0, 1) * 256);
  }
}
