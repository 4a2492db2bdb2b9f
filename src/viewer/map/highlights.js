// What is drawn over the map to show the grid, a start's rings, and the entry that is open.

// The grid fades in from this many pixels to a hex, in views whose hexes melt together no more than this.
const GRID_FROM = 24,
  GRID_OPACITY = 0.22,
  CRISP_BLEND = 0.3;

/**
 * White with a dark rim, which shows on any ground.
 * @param {CanvasRenderingContext2D} context
 * @param {Style} style
 * @param {Path2D} path
 * @param {number} width
 */
function strokeBright(context, style, path, width, color = style.screen.highlight) {
  strokeLine(context, path, style.labels.ink, width + 2.4);
  strokeLine(context, path, color, width);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Frame} frame
 * @param {View} view
 */
function drawGrid(context, frame, view) {
  const strength = Math.min(frame.sight.scale / GRID_FROM - 1, 1);
  if (strength <= 0 || view.blend > CRISP_BLEND) return;
  context.globalAlpha = GRID_OPACITY * strength;
  strokeLine(
    context,
    edgesOf(frame, (a, b) => a !== b),
    frame.world.style.labels.ink,
    1,
  );
  context.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Frame} frame
 * @param {Rings} rings
 */
function drawRings(context, frame, { distances }) {
  strokeLine(
    context,
    edgesOf(frame, (a, b) => distances.has(a) && distances.has(b)),
    `${frame.world.style.labels.ink}60`,
    1,
  );
  strokeBright(
    context,
    frame.world.style,
    edgesOf(frame, (a, b) => distances.get(a) !== distances.get(b)),
    1.2,
  );
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Frame} frame
 * @param {Focus} focus
 */
function drawFocus(context, frame, { entry, selected }) {
  const { world } = frame,
    rings = entry ? ringsOf(world, entry) : ringsAround(world, selected),
    cells = entry && pathOf(world, entry);
  if (cells) {
    const path = new Path2D();
    tracePath(frame, path, cells, new Set());
    strokeBright(context, world.style, path, 2.2);
  }
  if (!frame.deformed) return;
  if (rings) drawRings(context, frame, rings);
  for (const series of entry?.list.layers ?? []) {
    const ids = withoutGaps(frame, world.values(series));
    strokeBright(
      context,
      world.style,
      edgesOf(frame, (a, b) => (ids[a] === entry?.id) !== (ids[b] === entry?.id)),
      1.6,
    );
  }
}
