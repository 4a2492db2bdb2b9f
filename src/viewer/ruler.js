// Measures a journey through the hexes that the user picks.

const STOP_RADIUS = 4;

/**
 * The straight way between two hexes, across the seam if that is shorter.
 * @param {World} world
 * @param {number} from
 * @param {number} to
 * @returns {{ cells: number[], across: number, down: number }} with both ends; and the offset in hex widths
 */
function straightWay(world, from, to) {
  const [[x, y], [goalX, goalY]] = [world.middle(from), world.middle(to)],
    [column, line] = world.xy(from);
  const across = goalX - x - (world.data.wrap ? Math.round((goalX - x) / world.columns) * world.columns : 0);
  // In axial coordinates. The nudge settles a line that runs along an edge.
  const rows = world.xy(to)[1] - line,
    slant = across - rows / 2,
    steps = Math.max(Math.abs(slant), Math.abs(rows), Math.abs(slant + rows));
  const cells = [from];
  for (let step = 1; step <= steps; step++) {
    const exact = [(slant * step) / steps + 1e-6, (rows * step) / steps + 2e-6];
    exact.push(-exact[0] - exact[1]);
    const whole = exact.map(Math.round),
      errors = whole.map((value, axis) => Math.abs(value - exact[axis]));
    whole[errors.indexOf(Math.max(...errors))] -= whole[0] + whole[1] + whole[2];
    const reached = line + whole[1];
    cells.push(world.cell(column + whole[0] + (reached >> 1) - (line >> 1), reached));
  }
  return { cells, across, down: goalY - y };
}

/**
 * @param {number} amount
 * @param {string} one
 * @param {string} many
 */
function measureText(amount, one, many) {
  const digits = amount < 10 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 },
    text = amount.toLocaleString("en", digits);
  return `${text} ${text === "1" ? one : many}`;
}

class Ruler {
  active = false;
  /** @type {number[]} */
  #stops = [];

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  toggle() {
    this.active = !this.active;
    this.#stops = [];
    byId("measure").setAttribute("aria-pressed", String(this.active));
    byId("measured").hidden = !this.active;
    this.app.redraw();
  }

  /** @param {number} cell or -1 */
  add(cell) {
    if (cell >= 0 && cell !== this.#stops.at(-1)) this.#stops.push(cell);
    this.app.redraw();
  }

  undo() {
    this.#stops.pop();
    this.app.redraw();
  }

  /** @param {ReturnType<typeof straightWay>[]} legs */
  #describe(legs) {
    if (legs.length === 0) return `Pick where the journey ${this.#stops.length === 0 ? "starts" : "goes"}.`;
    const { world } = this.app,
      { hexKm, travel } = world.data,
      { step } = world.facts,
      times = world.optional(travel?.series);
    let [length, hexes, time] = [0, 0, 0];
    for (const { cells, across, down } of legs) {
      length += Math.hypot(across, down) * step;
      hexes += (cells.length - 1) * step;
      for (let at = 1; times && at < cells.length; at++) time += ((times[cells[at - 1]] + times[cells[at]]) / 2) * step;
    }
    const parts = [
      hexKm && measureText(length * hexKm, "km", "km"),
      measureText(hexes, "hex", "hexes"),
      travel && measureText(time * travel.days, "day", "days"),
    ];
    return parts.filter(Boolean).join(" · ");
  }

  /** Over what the renderer has just drawn. */
  draw() {
    if (!this.active) return;
    const { world, camera, renderer } = this.app,
      { sight } = camera,
      stops = this.#stops;
    const legs = stops.slice(1).map((cell, at) => straightWay(world, stops[at], cell)),
      text = this.#describe(legs);
    if (byId("measured").textContent !== text) byId("measured").textContent = text;
    if (stops.length === 0) return;
    const context = /** @type {CanvasRenderingContext2D} */ (renderer.canvas.getContext("2d")),
      path = new Path2D(),
      dots = new Path2D();
    for (const shift of camera.wrap ? [-camera.across, 0, camera.across] : [0]) {
      let unwrapped = camera.nearest(world.middle(stops[0])[0]) + shift;
      stops.forEach((cell, at) => {
        unwrapped += legs[at - 1]?.across ?? 0;
        const [column, line] = world.xy(cell),
          [middle, rows] = renderer.lattice.center(column, line);
        const x = (unwrapped + middle - world.middle(cell)[0] - sight.x) * sight.scale,
          y = (rows * ROW_HEIGHT - sight.y) * sight.scale;
        if (at === 0) path.moveTo(x, y);
        else path.lineTo(x, y);
        dots.moveTo(x + STOP_RADIUS, y);
        dots.arc(x, y, STOP_RADIUS, 0, 2 * Math.PI);
      });
    }
    path.addPath(dots);
    context.save();
    context.beginPath();
    context.rect(0, 0, sight.width, sight.height);
    context.clip();
    strokeBright(context, world.style, path, 2.2);
    context.restore();
  }
}
