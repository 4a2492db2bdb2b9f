// Finds where a name fits inside an area.

const SPOTS_TRIED = 5;

/** @typedef {{ x: number, y: number, room: number }} Sounding how far a point is from its area's edge */

/** The areas of a layer of ids that are in sight. */
class Areas {
  /** @type {Map<number, Sounding[]>} by id */
  points = new Map();

  /**
   * @param {Frame} frame
   * @param {{ keys: Int32Array, depth: Uint16Array }} measured as `Frame.measure` fills them
   */
  constructor(frame, measured) {
    this.frame = frame;
    this.measured = measured;
    this.style = frame.world.style.territoryNames;
    for (let y = SURVEY_STEP / 2; y < frame.sight.height; y += SURVEY_STEP) {
      for (let x = SURVEY_STEP / 2; x < frame.sight.width; x += SURVEY_STEP) {
        const id = measured.keys[frame.pixel(x, y)];
        if (id > 0) obtain(this.points, id, () => []).push({ x, y, room: this.#room(id, x, y) });
      }
    }
  }

  /** The ids, by how much of each is in sight. */
  get largest() {
    return [...this.points].sort((a, b) => b[1].length - a[1].length).map(([id]) => id);
  }

  /**
   * @param {number} id
   * @param {number} x
   * @param {number} y
   */
  #room(id, x, y) {
    const { frame, measured } = this,
      { width, height } = frame.sight,
      at = frame.pixel(x, y);
    if (measured.keys[at] !== id) return 0;
    return Math.min(measured.depth[at] / STRAIGHT / frame.density, x, y, width - x, height - y);
  }

  /**
   * The largest size of text that fits.
   * @param {number} id
   * @param {Spot} spot
   * @param {number} ems
   */
  fit(id, { x, y, angle }, ems) {
    const dx = Math.cos(angle),
      dy = Math.sin(angle),
      step = SURVEY_STEP / 2,
      { line_height: line, spill } = this.style;
    for (let least = this.#room(id, x, y), reach = step; ; reach += step) {
      const ends = [reach, -reach].map((along) => this.#room(id, x + dx * along, y + dy * along));
      const ahead = Math.min(least, ...ends);
      if (ahead / line < reach / ems) return 2 * spill * Math.min(least / line, (reach - step / 2) / ems);
      least = ahead;
    }
  }

  /**
   * Every slant at a few points with most room, apart from each other.
   * @param {number} id
   * @returns {{ spot: Spot, liking: number }[]}
   */
  spots(id) {
    const roomiest = [];
    let points = this.points.get(id) ?? [];
    while (roomiest.length < SPOTS_TRIED && points.length > 0) {
      const best = points.reduce((a, b) => (b.room > a.room ? b : a));
      roomiest.push(best);
      points = points.filter((point) => (point.x - best.x) ** 2 + (point.y - best.y) ** 2 > best.room ** 2 / 2);
    }
    return roomiest.flatMap(({ x, y }) =>
      this.style.slants.map(([degrees, liking]) => ({ spot: { x, y, angle: (degrees * Math.PI) / 180 }, liking })),
    );
  }
}

/**
 * The line that some points lie along, which reads from left to right.
 * @param {{ x: number, y: number }[]} points
 * @returns {Box} as long and as thick as an even spread of them would be
 */
function axisOf(points) {
  const mean = (/** @type {(point: { x: number, y: number }) => number} */ of) =>
    points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const x = mean((point) => point.x),
    y = mean((point) => point.y);
  const across = mean((point) => (point.x - x) ** 2),
    down = mean((point) => (point.y - y) ** 2),
    both = mean((point) => (point.x - x) * (point.y - y));
  const skew = Math.hypot(across - down, 2 * both);
  const [width, height] = [skew, -skew].map((lean) => Math.sqrt(Math.max(6 * (across + down + lean), 0)));
  return { x, y, angle: Math.atan2(2 * both, across - down) / 2, width, height };
}
