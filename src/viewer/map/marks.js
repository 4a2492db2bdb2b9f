// Symbols on hexes, placed as src/present/map/marks.lua places them.

const SMALLEST_MARK = 3.5,
  SMALLEST_LETTERED = 10,
  LETTER_SIZE = 0.42,
  DARK_BELOW = 140;
const STRAY = 0.42,
  // Close up, marks grow more slowly than hexes: as if those were this many pen widths across.
  SCENERY_HEX = 29,
  MARK_HEX = 27,
  MOST_TO_A_HEX = 12,
  GOLDEN_ANGLE = 2.39996,
  MOST_TO_A_BLOCK = 0.5,
  SIZE_VARIETY = 0.14,
  SPRITE_ROOM = 1.3,
  MOST_SPRITES = 1500;
// One mark may cover this much of the sight before some are left out, and less the more that it outgrows its hex.
const MOST_COVER = 0.6,
  CROWDING_POWER = 1.5;
// A territory with a smaller share of the map shows no seat, unless its rank decides that.
const LEAST_SEATED = 0.001;

/** @typedef {{ look: Look, cell: number, x: number, y: number, size: number, entry?: Entry }} Placed */

/**
 * @param {NonNullable<MarkData["packed"]>} packed
 * @returns {Site[]}
 */
function unpackSites({ looks, sites }) {
  const given = (/** @type {number | false} */ value) => (value === false ? undefined : value);
  return sites.map(([cell, look, id, from, to, rank, label]) => ({
    cell,
    look: { ...looks[look], rank: given(rank), label: label || undefined },
    id: given(id),
    from: given(from),
    to: given(to),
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
  if (!look.letters || size < SMALLEST_LETTERED) return;
  context.fillStyle = brightness(look.color) < DARK_BELOW ? "#ffffff" : "#2a2018";
  // In the serif's old-style figures, 11 would read as II.
  Object.assign(context, { font: `bold ${size * LETTER_SIZE}px system-ui, sans-serif`, textAlign: "center" });
  context.fillText(look.letters, 0, size * LETTER_SIZE * 0.36, size * 0.62);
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
    if (turn < (site.from ?? 0) || turn >= (site.to ?? Infinity)) return false;
    const cell = world.fromWhole(site.cell);
    const seated = !owners || (owners[cell] === site.id && (site.look.rank !== undefined || !small.has(site.id)));
    return (!mask || mask[cell]) && seated;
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
 * Moves a piece of scenery off its hex's centre. They lie as a sunflower's seeds do, so that none heap up.
 * @param {Placed} piece
 * @param {number} hex pixels
 * @param {number} index among those of its hex
 * @param {number} count
 * @param {number} salt
 */
function strew(piece, hex, index, count, salt) {
  const [growth, depth] = [1, 2].map((draw) => scramble(piece.cell, salt + 4 * index + draw));
  const angle = scramble(piece.cell, salt + 3) * 2 * Math.PI + index * GOLDEN_ANGLE,
    reach = Math.sqrt((index + 0.25 + depth / 2) / Math.ceil(count)) * STRAY * hex * (count > 2 ? 1.2 : 1);
  piece.x += Math.cos(angle) * reach;
  piece.y += Math.sin(angle) * reach;
  piece.size *= 1 + SIZE_VARIETY * (Math.floor(growth * 3) - 1);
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
  const markHex = Math.min(hex, MARK_HEX * frame.pen);
  const pixelsOf = (/** @type {number} */ size) => (mark.scatter ? size * sceneryHex : Math.max(size * markHex, least));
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
      made = { look, cell: world.cell(x, y), size: pixelsOf(look.size), x: left, y: top, entry };
    if (made.size >= SMALLEST_MARK) placed.push(made);
    return made;
  };
  for (const { cell, look, id = 0 } of standingSites(world, view, mark)) {
    const [x, y] = world.xy(world.fromWhole(cell));
    if (y < frame.firstY || y > frame.lastY) continue;
    for (const column of frame.copies(x)) place(look, column, y, world.entry(mark.list, id));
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
      const made = place(look, x, y);
      if (mark.scatter) strew(made, hex, round, wanted, salt);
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
