// Symbols on hexes, placed as src/present/map/marks.lua places them.

const GOLDEN_ANGLE = 2.39996,
  MOST_TO_A_BLOCK = 0.5,
  SPRITE_ROOM = 1.3,
  MOST_SPRITES = 1500;
// Fewer of a mark are drawn, the more that it outgrows its hex.
const CROWDING_POWER = 1.5;
// Letters are in a sans-serif, whose figures are this much larger than those of the picture's serif.
const SANS_SIZE = 1.33;

/** @typedef {{ look: Look, cell: number, x: number, y: number, size: number, entry?: Entry }} Placed */

/** @type {Map<MarkData, { all: Site[], standing: Memo<Site[]> }>} */
const unpackedSites = new Map();

/**
 * @param {World} world
 * @param {MarkData} mark
 * @returns {Site[]}
 */
function unpackSites(world, { shared = [], sites = [], list }) {
  return sites.map(([cell, look, rank, label, id, from = 0, to = Infinity]) => ({
    cell,
    look: { ...shared[look], rank: rank === false ? undefined : rank, label: label || undefined },
    entry: world.entry(list, id || 0),
    from,
    to,
  }));
}

/**
 * @param {CanvasRenderingContext2D} context centred
 * @param {World} world
 * @param {Look} look
 * @param {number} size
 */
function drawSymbol(context, world, look, size) {
  const ink = (/** @type {number | "tint"} */ color) => cssColor(color === "tint" ? look.color : color);
  context.save();
  context.scale(size / 100, size / 100);
  for (const shape of world.data.symbols[look.symbol] ?? []) {
    const path = new Path2D(shape.path);
    context.globalAlpha = shape.opacity;
    if (shape.fill !== undefined) {
      context.fillStyle = ink(shape.fill);
      context.fill(path);
    }
    if (shape.stroke !== undefined) strokeLine(context, path, ink(shape.stroke), shape.width);
  }
  context.restore();
  const { marks, labels, screen, lightFrom } = world.style,
    letters = (size * marks.letter_size) / SANS_SIZE;
  if (!look.letters || size < marks.smallest_lettered * screen.type_scale) return;
  context.fillStyle = brightness(look.color) < lightFrom ? screen.highlight : labels.ink;
  // In the serif's old-style figures, 11 would read as II.
  Object.assign(context, { font: `bold ${letters}px system-ui, sans-serif`, textAlign: "center" });
  context.fillText(look.letters, 0, letters * 0.36, size * 0.62);
}

/**
 * Those of a mark that the map has at its turn, whether or not there is room for them.
 * @param {World} world
 * @param {MarkData} mark
 * @returns {Site[]}
 */
function standingSites(world, mark) {
  const unpack = () => ({ all: unpackSites(world, mark), standing: new Memo() });
  const { all, standing } = obtain(unpackedSites, mark, unpack),
    turn = world.mapTurn;
  return standing.get([turn], () => {
    const mask = world.optional(mark.mask);
    return all.filter(({ cell, from, to }) => turn >= from && turn < to && (!mask || mask[world.fromWhole(cell)]));
  });
}

/**
 * What a click on a mark opens. That of a territory stands for its seat, such as a capital for its town.
 * @param {World} world
 * @param {Placed} mark
 */
function subjectOf(world, { entry, cell }) {
  // What lies between several others, as a treaty does, is no seat.
  const isSeat = (/** @type {Entry} */ { list, row }) =>
    list.data.added && !list.data.fields.some(({ values }) => Array.isArray(values[row]));
  const seat = entry?.list.territories && world.entriesAt(cell).find(isSeat);
  return seat ?? entry;
}

/**
 * @param {World} world
 * @param {MarkData} mark
 * @returns {(cell: number) => Look | undefined}
 */
function lookFinder(world, mark) {
  const mask = world.optional(mark.mask),
    values = world.optional(mark.series),
    { look, looks } = mark;
  return (cell) => (mask && !mask[cell] ? undefined : values && looks ? looks[values[cell]] : look);
}

/**
 * Moves a piece of scenery off its hex's centre. They lie as a sunflower's seeds do, so that none heap up.
 * @param {Placed} piece
 * @param {Frame} frame
 * @param {number} index among those of its hex
 * @param {number} count
 * @param {number} salt
 */
function strew(piece, frame, index, count, salt) {
  const { stray, size_variety: variety } = frame.world.style.marks,
    hex = frame.sight.scale;
  const [growth, depth] = [1, 2].map((draw) => scramble(piece.cell, salt + 4 * index + draw));
  const angle = scramble(piece.cell, salt + 3) * 2 * Math.PI + index * GOLDEN_ANGLE,
    reach = Math.sqrt((index + 0.25 + depth / 2) / Math.ceil(count)) * stray * hex * (count > 2 ? 1.5 : 1.25);
  piece.x += Math.cos(angle) * reach;
  piece.y += Math.sin(angle) * reach;
  piece.size *= 1 + variety * (Math.floor(growth * 3) - 1);
}

/**
 * @param {Frame} frame
 * @param {MarkData} mark
 * @returns {Placed[]}
 */
function placeMark(frame, mark) {
  const { world } = frame,
    hex = frame.sight.scale,
    salt = world.data.marks.indexOf(mark) * 64 + 1;
  const style = world.style.marks,
    least = (mark.minPixels ?? 0) * frame.unit;
  // Close up, scenery grows denser rather than larger.
  const sceneryHex = Math.max(Math.min(hex, style.scenery_hex * frame.pen), mark.size > 0 ? least / mark.size : 0);
  const pixelsOf = (/** @type {number} */ size, ranked = false) =>
    mark.scatter || ranked ? size * sceneryHex : Math.max(size * hex, least);
  /** @type {Placed[]} */
  const placed = [];
  /**
   * @param {Look} look
   * @param {number} x
   * @param {number} y
   * @param {Entry} [entry]
   */
  const place = (look, x, y, entry) => {
    const [left, top] = frame.center(x, y),
      ranked = look.rank !== undefined,
      made = { look, cell: world.cell(x, y), size: pixelsOf(look.size, ranked), x: left, y: top, entry };
    if (made.size >= (ranked ? style.smallest_ranked : style.smallest) * frame.unit) placed.push(made);
    return made;
  };
  for (const { cell, look, entry } of standingSites(world, mark)) {
    const [x, y] = world.xy(world.fromWhole(cell));
    if (y < frame.firstY || y > frame.lastY) continue;
    for (const column of frame.copies(x)) place(look, column, y, entry);
  }
  const largest = Object.values(mark.looks ?? {}).reduce((most, look) => Math.max(most, look.size), mark.size);
  if (mark.sites || pixelsOf(largest) < style.smallest * frame.unit) return placed;
  const find = lookFinder(world, mark),
    pixels = pixelsOf(mark.size);
  let count = 0;
  if (!mark.scatter && pixels > hex) frame.eachHex((_x, _y, cell) => void (find(cell) && count++));
  const cover = style.most_cover * (hex / pixels) ** CROWDING_POWER,
    room = (cover * frame.sight.width * frame.sight.height) / pixels ** 2;
  const each = mark.scatter
    ? Math.min(mark.scatter * (hex / sceneryHex) ** 2, style.most_to_a_hex)
    : Math.min(1, room / count);
  // Where scenery is rare, one hex stands for a whole block.
  const block = mark.scatter ? Math.max(1, Math.floor(Math.sqrt(MOST_TO_A_BLOCK / each))) : 1,
    wanted = each * block ** 2;
  if (each === 0) return placed;
  frame.eachBlock(block, (x, y, cell) => {
    const look = find(cell);
    if (!look || y < 0 || y >= world.rows || (!world.data.wrap && (x < 0 || x >= world.columns))) return;
    for (let round = 0; round < wanted; round++) {
      if (scramble(cell, salt + 4 * round) >= wanted - round) continue;
      const made = place(look, x, y);
      if (mark.scatter) strew(made, frame, round, wanted, salt);
    }
  });
  return placed;
}

/** Each symbol is drawn once at each size, and then copied. */
class Sprites {
  /** @type {Map<string, HTMLCanvasElement>} */
  #made = new Map();

  /** @param {World} world */
  constructor(world) {
    this.world = world;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Placed[]} list
   */
  draw(context, list) {
    const ratio = devicePixelRatio;
    if (this.#made.size > MOST_SPRITES) this.#made.clear();
    for (const { look, x, y, size } of list) {
      const side = Math.ceil(size * SPRITE_ROOM * ratio),
        key = `${look.symbol} ${look.color} ${side} ${look.letters}`;
      let sprite = this.#made.get(key);
      if (!sprite) {
        this.#made.set(key, (sprite = element("canvas", "")));
        const pen = blank(sprite, side, side);
        pen.setTransform(ratio, 0, 0, ratio, side / 2, side / 2);
        drawSymbol(pen, this.world, look, size);
      }
      const [left, top] = [x, y].map((at) => Math.round(at * ratio - side / 2) / ratio);
      context.drawImage(sprite, left, top, side / ratio, side / ratio);
    }
  }
}
