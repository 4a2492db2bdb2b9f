// The names of territories, seas and marks. Lengths are CSS pixels, or ems where they go with a size.

const SMALLEST_NAME = 10.5,
  LARGEST_NAME = 30,
  MARK_NAME = 13,
  LEAST_FIT = 0.42,
  SPILL = 1.08;
const NAME_SPACING = 0.13,
  SEA_SPACING = 0.22,
  LINE_HEIGHT = 1.15,
  FORM_SIZE = 0.58,
  SEA_SIZE = 0.26;
/** Each slant that is tried, in degrees, and how much it is liked. */
const SLANTS = [
  [0, 1],
  [-14, 0.94],
  [14, 0.94],
  [-30, 0.84],
  [30, 0.84],
  [-52, 0.7],
  [52, 0.7],
];
const SURVEY_STEP = 7,
  SPOTS_TRIED = 5;
// A name stays where it was until another place is this much better, so that it does not dance as turns pass.
const LOYALTY = 1.3;

/** @typedef {{ x: number, y: number, angle: number }} Spot */

/** Which parts of the sight are taken. */
class Space {
  /** @type {Set<number>} */
  #taken = new Set();

  /** @param {Frame} frame */
  constructor({ sight }) {
    this.sight = sight;
  }

  /**
   * Takes a rectangle if all of it is free and in sight.
   * @param {Spot} spot
   * @param {number} width
   * @param {number} height
   */
  claim({ x, y, angle }, width, height) {
    const cosine = Math.cos(angle),
      sine = Math.sin(angle),
      squares = [];
    const columns = Math.ceil(width / SURVEY_STEP),
      rows = Math.ceil(height / SURVEY_STEP);
    for (let column = 0; column <= columns; column++) {
      for (let row = 0; row <= rows; row++) {
        const along = (column / columns - 0.5) * width,
          across = (row / rows - 0.5) * height;
        const left = x + along * cosine - across * sine,
          top = y + along * sine + across * cosine;
        const square = Math.floor(top / SURVEY_STEP) * 0x10000 + Math.floor(left / SURVEY_STEP);
        if (left < 0 || top < 0 || left > this.sight.width || top > this.sight.height || this.#taken.has(square))
          return false;
        squares.push(square);
      }
    }
    for (const square of squares) this.#taken.add(square);
    return true;
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {Spot} spot
 * @param {{ size: number, color: string, halo?: string, spacing?: number, slant?: string, drop?: number }} how
 */
function letter(context, text, spot, { size, color, halo, spacing = 0, slant, drop = 0 }) {
  context.save();
  context.translate(spot.x, spot.y);
  context.rotate(spot.angle);
  Object.assign(context, {
    font: serif(size, slant),
    letterSpacing: `${size * spacing}px`,
    textAlign: "center",
    fillStyle: color,
    strokeStyle: `${halo ?? color}c0`,
    lineWidth: 1.6 + size * 0.05,
    lineJoin: "round",
  });
  const left = (size * spacing) / 2,
    baseline = size * 0.32 + drop;
  if (halo) context.strokeText(text, left, baseline);
  context.fillText(text, left, baseline);
  context.restore();
}

class Labels {
  /** @type {Map<string, number>} */
  #widths = new Map();
  /** @type {Memo<Map<number, Spot>>} */
  #settled = new Memo();

  /**
   * In ems.
   * @param {CanvasRenderingContext2D} context
   * @param {string} text
   * @param {number} spacing
   */
  #width(context, text, spacing) {
    if (!this.#widths.has(text)) {
      context.font = serif(100);
      this.#widths.set(text, context.measureText(text).width / 100);
    }
    return Math.max(/** @type {number} */ (this.#widths.get(text)) + spacing * text.length, 1);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Frame} frame
   * @param {Space} space
   * @param {Territories} territories
   * @param {{ keys: Int32Array, depth: Uint16Array }} areas
   */
  drawTerritories(context, frame, space, territories, { keys, depth }) {
    const { width, height } = frame.sight,
      style = frame.world.data.style.labels;
    const settled = this.#settled.get([frame, territories], () => new Map());
    /**
     * @param {number} id
     * @param {number} x
     * @param {number} y
     */
    const room = (id, x, y) => {
      const at = frame.pixel(x, y);
      return keys[at] === id ? Math.min(depth[at] / STRAIGHT / frame.density, x, y, width - x, height - y) : 0;
    };
    /** @type {Map<number, { x: number, y: number, room: number }[]>} */
    const members = new Map();
    for (let y = SURVEY_STEP / 2; y < height; y += SURVEY_STEP) {
      for (let x = SURVEY_STEP / 2; x < width; x += SURVEY_STEP) {
        const id = keys[frame.pixel(x, y)];
        if (id > 0) (members.get(id) ?? members.set(id, []).get(id))?.push({ x, y, room: room(id, x, y) });
      }
    }
    for (const [id, points] of [...members].sort((a, b) => b[1].length - a[1].length).slice(0, style.territories)) {
      const { name, title } = territories.called(id),
        text = name.toUpperCase(),
        ems = this.#width(context, text, NAME_SPACING);
      /**
       * @param {Spot} spot
       * @param {number} liking
       */
      const rate = (spot, liking) => {
        const size = Math.min(fitName(spot, ems, (x, y) => room(id, x, y)) * SPILL, LARGEST_NAME);
        return { spot, size, score: size * liking };
      };
      const places = roomiest(points).flatMap(({ x, y }) =>
        SLANTS.map(([degrees, liking]) => rate({ x, y, angle: (degrees * Math.PI) / 180 }, liking)),
      );
      const before = settled.get(id);
      if (before) places.push(rate(before, LOYALTY));
      for (const place of places.sort((a, b) => b.score - a.score)) {
        if (place.size < SMALLEST_NAME * LEAST_FIT) break;
        const size = Math.max(place.size, SMALLEST_NAME),
          side = title.endsWith(` ${name}`) ? -1 : 1;
        const titled = (side < 0 || title.startsWith(`${name} `)) && size * FORM_SIZE >= SMALLEST_NAME;
        if (!space.claim(place.spot, size * ems, size * (titled ? LINE_HEIGHT + FORM_SIZE : 0.9))) continue;
        const how = { color: style.ink, halo: style.halo },
          drop = titled ? -side * size * 0.28 : 0;
        letter(context, text, place.spot, { ...how, size, spacing: NAME_SPACING, drop });
        if (titled) {
          const form = side < 0 ? title.slice(0, -name.length - 1) : title.slice(name.length + 1);
          letter(context, form, place.spot, {
            ...how,
            size: size * FORM_SIZE,
            slant: "italic",
            drop: side * size * 0.48,
          });
        }
        settled.set(id, place.spot);
        break;
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Frame} frame
   * @param {Space} space
   * @param {Placed[]} marks
   */
  drawMarks(context, frame, space, marks) {
    const style = frame.world.data.style.labels;
    for (const { look, x, y, size } of marks.filter((mark) => mark.look.label).reverse()) {
      const text = look.label ?? "",
        width = this.#width(context, text, 0) * MARK_NAME;
      const across = (size + width) / 2 + SURVEY_STEP / 2,
        down = (size + MARK_NAME + SURVEY_STEP) / 2;
      const spot = [
        [across, 0],
        [-across, 0],
        [0, down],
        [0, -down],
      ]
        .map(([dx, dy]) => ({ x: x + dx, y: y + dy, angle: 0 }))
        .find((tried) => space.claim(tried, width, MARK_NAME * 0.7));
      if (spot) letter(context, text, spot, { size: MARK_NAME, color: style.ink, halo: style.halo });
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Frame} frame
   * @param {Space} space
   */
  drawSeas(context, frame, space) {
    const { data, columns } = frame.world,
      across = columns + 0.5;
    for (const sea of data.seas) {
      const ems = this.#width(context, sea.name, SEA_SPACING),
        room = sea.room * across * frame.sight.scale;
      const size = Math.min(room * SEA_SIZE, (1.8 * room) / ems, LARGEST_NAME);
      for (const x of size < SMALLEST_NAME * 0.8 ? [] : frame.copies(sea.x * across)) {
        const spot = { x: frame.left(x), y: frame.top((sea.y * across) / ROW_HEIGHT), angle: 0 };
        if (!space.claim(spot, size * ems, size)) continue;
        letter(context, sea.name, spot, {
          size,
          color: `${data.style.labels.water_ink}b8`,
          slant: "italic",
          spacing: SEA_SPACING,
        });
      }
    }
  }
}

/**
 * A few points with most room, apart from each other.
 * @param {{ x: number, y: number, room: number }[]} points
 */
function roomiest(points) {
  const spots = [];
  while (spots.length < SPOTS_TRIED && points.length > 0) {
    const best = points.reduce((a, b) => (b.room > a.room ? b : a));
    spots.push(best);
    points = points.filter((point) => (point.x - best.x) ** 2 + (point.y - best.y) ** 2 > best.room ** 2 / 2);
  }
  return spots;
}

/**
 * The largest size of text that fits.
 * @param {Spot} spot
 * @param {number} ems
 * @param {(x: number, y: number) => number} room
 */
function fitName({ x, y, angle }, ems, room) {
  const dx = Math.cos(angle),
    dy = Math.sin(angle),
    step = SURVEY_STEP / 2;
  for (let least = room(x, y), reach = step; ; reach += step) {
    const ahead = Math.min(least, room(x + dx * reach, y + dy * reach), room(x - dx * reach, y - dy * reach));
    if (ahead / LINE_HEIGHT < reach / ems) return 2 * Math.min(least / LINE_HEIGHT, (reach - step / 2) / ems);
    least = ahead;
  }
}
