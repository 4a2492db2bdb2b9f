// The paths of `line` rules, such as roads and sea lanes.

const THINNEST_PATH = 0.7;

/**
 * @param {World} world
 * @param {LineData} line
 */
function openPaths({ mapTurn: turn }, line) {
  return line.stretches.filter(([, , , from, to = Infinity]) => turn >= from && turn < to);
}

/**
 * @param {World} world
 * @param {Entry} entry
 * @returns {number[] | undefined} cells of the whole world
 */
function pathOf(world, entry) {
  const own = world.data.lines
    .flatMap((line) => (line.list === entry.list.name ? line.stretches : []))
    .filter(([, , id, from]) => id === entry.id && from <= world.turn)
    .sort((a, b) => b[3] - a[3]);
  return own[0] && world.data.paths[own[0][1]];
}

/**
 * Adds a smooth line through the cells, wherever it is in sight.
 * @param {Frame} frame
 * @param {Path2D} path
 * @param {number[]} cells of the whole world
 * @param {Set<string>} drawn the bends that other paths have drawn. Drawing one twice would fill the gaps of dashes
 */
function tracePath(frame, path, cells, drawn) {
  const { world } = frame,
    { columns } = world;
  const stops = cells.map((cell) => world.fromWhole(cell)).filter((cell, at, all) => cell !== all[at - 1]);
  const hexes = stops.map((cell) => world.xy(cell));
  for (let at = 1; world.data.wrap && at < hexes.length; at++) {
    hexes[at][0] += Math.round((hexes[at - 1][0] - hexes[at][0]) / columns) * columns;
  }
  const xs = hexes.map(([x]) => x),
    west = xs.reduce((a, b) => Math.min(a, b)),
    east = xs.reduce((a, b) => Math.max(a, b));
  if (hexes.every(([, y]) => y < frame.firstY) || hexes.every(([, y]) => y > frame.lastY)) return;
  const fresh = stops.map((cell, at) => {
    const bend = [cell, ...[stops[at - 1], stops[at + 1]].sort()].join();
    return !drawn.has(bend) && drawn.add(bend);
  });
  for (const shift of world.data.wrap ? [-columns, 0, columns] : [0]) {
    if (east + shift < frame.firstX || west + shift > frame.lastX) continue;
    const points = hexes.map(([x, y]) => frame.center(x + shift, y));
    points.forEach(([x, y], at) => {
      if (!fresh[at]) return;
      const [before, after] = [points[at - 1], points[at + 1]].map((point) => point ?? [x, y]);
      if (!fresh[at - 1]) path.moveTo((before[0] + x) / 2, (before[1] + y) / 2);
      path.quadraticCurveTo(x, y, (after[0] + x) / 2, (after[1] + y) / 2);
    });
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {LineLook} look
 * @param {number} pen
 */
function strokePath(context, path, look, pen) {
  if (look.width === 0) return;
  context.save();
  context.globalAlpha = look.opacity;
  context.setLineDash((look.dashes ?? []).map((length) => length * pen));
  strokeLine(context, path, cssColor(look.color), Math.max(look.width * pen, THINNEST_PATH));
  context.restore();
}

/**
 * Where paths share a stretch, only the widest is drawn.
 * @param {CanvasRenderingContext2D} context
 * @param {Frame} frame
 * @param {LineData} line
 */
function drawPaths(context, frame, line) {
  const open = openPaths(frame.world, line).sort(([a], [b]) => line.looks[b].width - line.looks[a].width);
  /** @type {Map<number, Path2D>} */
  const byLook = new Map(),
    drawn = new Set();
  for (const [look, path] of open)
    tracePath(
      frame,
      obtain(byLook, look, () => new Path2D()),
      frame.world.data.paths[path],
      drawn,
    );
  for (const [look, path] of [...byLook].reverse()) strokePath(context, path, line.looks[look], frame.pen);
}
