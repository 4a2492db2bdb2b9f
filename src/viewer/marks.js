// Symbols on hexes, placed as src/present/map/marks.lua places them.

const SMALLEST_MARK = 3.5,
  SMALLEST_LETTERED = 10,
  LETTER_SIZE = 0.56,
  DARK_BELOW = 140;
const STRAY = 0.33,
  SCENERY_HEX = 24,
  MOST_TO_A_HEX = 12,
  MOST_TO_A_BLOCK = 0.5,
  SIZE_VARIETY = 0.14,
  SPRITE_ROOM = 1.3,
  MOST_SPRITES = 1500;
// One mark may cover this much of the sight before some are left out, and less the more that it outgrows its hex.
const MOST_COVER = 0.6,
  CROWDING_POWER = 1.5;
// A territory with a smaller share of the map shows no seat.
const LEAST_SEATED = 0.001;

/** @typedef {{ look: Look, x: number, y: number, size: number }} Placed */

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
  if (!look.letters || size < SMALLEST_LETTERED) return;
  context.fillStyle = brightness(look.color) < DARK_BELOW ? "#ffffff" : "#2a2018";
  Object.assign(context, { font: serif(size * LETTER_SIZE, "bold"), textAlign: "center" });
  context.fillText(look.letters, 0, size * LETTER_SIZE * 0.31);
}

/**
 * The entries of a mark's list that stand at the turn shown.
 * @param {World} world
 * @param {View} view
 * @param {MarkData} mark
 */
function standingSites(world, view, mark) {
  const { turn } = world,
    mask = world.optional(mark.mask),
    { territories } = view;
  const owners = territories?.series.changes && territories.data.list === mark.list ? territories.owners : undefined;
  const small = new Set(
    owners && territories?.ranking.filter(({ hexes }) => hexes < world.count * LEAST_SEATED).map(({ id }) => id),
  );
  return (mark.sites ?? []).filter((site) => {
    const cell = world.fromWhole(site.cell),
      standing = turn >= (site.from ?? 0) && turn < (site.to ?? Infinity);
    return standing && (!mask || mask[cell]) && (!owners || (owners[cell] === site.id && !small.has(site.id)));
  });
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
 * @param {Frame} frame
 * @param {View} view
 * @param {MarkData} mark
 * @returns {Placed[]}
 */
function placeMark(frame, view, mark) {
  const { world } = frame,
    hex = frame.sight.scale,
    salt = world.data.marks.indexOf(mark) * 64 + 1;
  const least = (mark.minPixels ?? 0) * UNIT;
  // Close up, scenery grows denser rather than larger.
  const sceneryHex = Math.max(Math.min(hex, SCENERY_HEX * frame.pen), mark.size > 0 ? least / mark.size : 0);
  const pixelsOf = (/** @type {number} */ size) => (mark.scatter ? size * sceneryHex : Math.max(size * hex, least));
  /** @type {Placed[]} */
  const placed = [];
  /**
   * @param {Look} look
   * @param {number} x
   * @param {number} y
   * @param {(index: number) => number} [draw] for scenery
   */
  const place = (look, x, y, draw) => {
    const size = pixelsOf(look.size) * (draw ? 1 + SIZE_VARIETY * (Math.floor(draw(1) * 3) - 1) : 1);
    if (size < SMALLEST_MARK) return;
    const [left, top] = frame.center(x, y),
      stray = draw ? [2, 3].map((index) => (draw(index) * 2 - 1) * STRAY * hex) : [0, 0];
    placed.push({ look, size, x: left + stray[0], y: top + stray[1] });
  };
  for (const site of standingSites(world, view, mark)) {
    const [x, y] = world.xy(world.fromWhole(site.cell));
    if (y >= frame.firstY && y <= frame.lastY) frame.copies(x).forEach((column) => place(site.look, column, y));
  }
  const largest = Object.values(mark.looks ?? {}).reduce((most, look) => Math.max(most, look.size), mark.size);
  if (mark.sites || pixelsOf(largest) < SMALLEST_MARK) return placed;
  const find = lookFinder(world, mark),
    pixels = pixelsOf(mark.size);
  let count = 0;
  if (!mark.scatter && pixels > hex) frame.eachHex((_x, _y, cell) => void (find(cell) && count++));
  const room = (MOST_COVER * (hex / pixels) ** CROWDING_POWER * frame.sight.width * frame.sight.height) / pixels ** 2;
  const each = mark.scatter
    ? Math.min(mark.scatter * (hex / sceneryHex) ** 2, MOST_TO_A_HEX)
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
      place(look, x, y, mark.scatter ? (index) => scramble(cell, salt + 4 * round + index) : undefined);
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
