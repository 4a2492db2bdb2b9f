// Coasts, borders and rivers.

const WIDTH_STEPS_PER_PIXEL = 5;
const OUTWARD = [0, 3, 1, 4, 2, 5]; // sides, as in src/media/trace.c

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {string} color
 * @param {number} width
 */
function strokeLine(context, path, color, width) {
  Object.assign(context, { strokeStyle: color, lineWidth: width, lineCap: "round", lineJoin: "round" });
  context.stroke(path);
}

/**
 * The sides between hexes that `parts` tells apart.
 * @param {Frame} frame
 * @param {(a: number, b: number) => boolean} parts
 */
function edgesOf(frame, parts) {
  const path = new Path2D();
  frame.eachHex((x, y, cell) => {
    for (let side = 0, drawing = false; side < 3; side++) {
      if (!parts(cell, frame.world.beside(x, y, side))) {
        drawing = false;
        continue;
      }
      const outline = frame.lattice.outline(x, y),
        first = 2 * SIDE_POINTS * side;
      if (!drawing) path.moveTo(frame.left(outline[first]), frame.top(outline[first + 1]));
      for (let at = first + 2; at <= first + 2 * SIDE_POINTS; at += 2) {
        path.lineTo(frame.left(outline[at]), frame.top(outline[at + 1]));
      }
      drawing = true;
    }
  });
  return path;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Frame} frame
 */
function drawCoasts(context, frame) {
  if (!frame.deformed) return;
  const { data } = frame.world,
    land = frame.world.values(data.land),
    style = data.style.ground;
  strokeLine(
    context,
    edgesOf(frame, (a, b) => land[a] !== land[b]),
    style.coast,
    style.coast_width * frame.pen,
  );
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Frame} frame
 * @param {Values} owners
 * @param {number} [share] of a border's width
 */
function drawBorders(context, frame, owners, share = 1) {
  if (!frame.deformed) return;
  const { data } = frame.world,
    land = frame.world.values(data.land),
    style = data.style.territories;
  const path = edgesOf(frame, (a, b) => owners[a] !== owners[b] && land[a] === land[b]);
  context.globalAlpha = style.border_opacity;
  strokeLine(context, path, style.border, style.border_width * frame.pen * share);
  context.globalAlpha = 1;
}

/**
 * The middle of a side, in pixels.
 * @param {Frame} frame
 * @param {number} x
 * @param {number} y
 * @param {number} side
 */
function gateOf(frame, x, y, side) {
  if (frame.deformed) {
    const outline = frame.lattice.outline(x, y),
      at = SIDE_POINTS * (2 * side + 1);
    return [frame.left(outline[at]), frame.top(outline[at + 1])];
  }
  const there = frame.center(x + SIDE_DX[y & 1][side], y + SIDE_DY[side]);
  return frame.center(x, y).map((here, axis) => (here + there[axis]) / 2);
}

/**
 * Where many are in sight, only the greatest.
 * @param {CanvasRenderingContext2D} context
 * @param {Frame} frame
 */
function drawRivers(context, frame) {
  const { world } = frame,
    { data } = world,
    style = data.style.ground,
    land = world.values(data.land);
  const flux = world.optional(data.river),
    links = world.optional(data.downstream);
  if (!flux || !links || world.facts.step > 1) return;
  /** @type {number[][]} */
  const wet = [];
  frame.eachHex((x, y, cell) => flux[cell] > 0 && land[cell] && y >= 0 && y < world.rows && wet.push([x, y, cell]));
  const most = Math.round(Math.max(style.river_hexes, (style.river_length * frame.unit) / frame.sight.scale));
  const least = wet.length > most ? Float32Array.from(wet, (hex) => flux[hex[2]]).sort()[wet.length - most] : 0;
  const shown = (/** @type {number} */ cell) => flux[cell] > least && land[cell] > 0,
    sides = [0, 1, 2, 3, 4, 5];
  const isOffMap = (/** @type {number} */ x, /** @type {number} */ y) =>
    y < 0 || y >= world.rows || (!data.wrap && (x < 0 || x >= world.columns));
  /** @type {Map<number, Path2D>} */
  const paths = new Map();
  const pathFor = (/** @type {number} */ cell) => {
    const steps = Math.round(
      curve(style.river_width, (flux[cell] * style.source_flux) / Math.max(least, style.source_flux)) *
        frame.pen *
        WIDTH_STEPS_PER_PIXEL,
    );
    return /** @type {Path2D} */ (paths.get(steps) ?? paths.set(steps, new Path2D()).get(steps));
  };
  for (const [x, y, cell] of wet.filter((hex) => shown(hex[2]))) {
    // At the map's edge, a river with nowhere to go leaves the map.
    const exit = links[cell]
      ? sides.find((side) => world.beside(x, y, side) === world.linked(cell, links[cell]))
      : OUTWARD.find((side) => isOffMap(x + SIDE_DX[y & 1][side], y + SIDE_DY[side]));
    const [middleX, middleY] = frame.center(x, y);
    const [endX, endY] = exit === undefined ? [middleX, middleY] : gateOf(frame, x, y, exit);
    const inlets = sides.filter((side) => {
      const source = world.beside(x, y, side);
      return (shown(source) || !land[source]) && world.linked(source, links[source]) === cell;
    });
    for (const side of inlets.length > 0 ? inlets : [-1]) {
      const path = pathFor(side < 0 || !land[world.beside(x, y, side)] ? cell : world.beside(x, y, side));
      const [startX, startY] = side < 0 ? [middleX, middleY] : gateOf(frame, x, y, side);
      path.moveTo(startX, startY);
      path.quadraticCurveTo(middleX, middleY, endX, endY);
    }
  }
  for (const [steps, path] of paths) strokeLine(context, path, style.river, Math.max(steps, 1) / WIDTH_STEPS_PER_PIXEL);
}
