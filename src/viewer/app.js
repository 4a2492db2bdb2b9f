// Holds what the user has chosen, and keeps every part of the page in step with it.

const REST_MS = 110,
  REMEMBER_MS = 250,
  VISIT_HEX = 22,
  PHONE_WIDTH = 500;

class App {
  selected = -1;
  /** False once the page shows all that was asked for. */
  busy = false;
  #movedAt = -Infinity;
  #rememberTimer = 0;

  /** @param {World} world */
  constructor(world) {
    const { data } = world;
    this.world = world;
    this.territories = data.territories.map((source) => new Territories(world, source));
    /** @type {View[]} */
    this.views = data.views.map((view) => ({
      ...view,
      paints: view.paints.map((index) => data.paints[index]),
      marks: view.marks.map((index) => data.marks[index]),
      territories: view.territories === undefined ? undefined : this.territories[view.territories],
    }));
    /** @type {View} */
    this.view = this.views.find((view) => view.name === data.view) ?? layerView(world, data.layers[0]);
    this.camera = new Camera(world);
    this.renderer = new Renderer(world, this.camera, /** @type {HTMLCanvasElement} */ (byId("map")));
    /** @type {Timeline} */
    this.timeline = new Timeline(this);
    /** @type {Legend} */
    this.legend = new Legend(this);
    /** @type {Inspector} */
    this.inspector = new Inspector(this);
    /** @type {Chronicle} */
    this.chronicle = new Chronicle(this);
  }

  /** @param {string} name of a view, or "layer:" and the name of a layer */
  show(name) {
    const layer = this.world.data.layers.find((candidate) => `layer:${candidate.name}` === name);
    this.view = layer ? layerView(this.world, layer) : (this.views.find((view) => view.name === name) ?? this.view);
    for (const button of byId("views").querySelectorAll("button")) {
      button.setAttribute("aria-pressed", String(button.value === this.view.name));
    }
    inputById("layers").value = layer ? name : "";
    this.redraw();
  }

  /** @param {number} cell or -1 */
  select(cell) {
    this.selected = cell;
    this.redraw();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   */
  flyTo(x, y, scale) {
    this.camera.flyTo(x, y, scale);
    this.redraw();
  }

  /** @param {number} cell */
  visit(cell) {
    const [x, y] = this.world.xy(cell);
    this.select(cell);
    this.flyTo(x + 0.5 + (y & 1) / 2, (y + 0.5) * ROW_HEIGHT, Math.max(this.camera.scale, VISIT_HEX));
  }

  /**
   * Brings all of a territory into sight.
   * @param {Territories} territories
   * @param {number} id
   */
  findTerritory({ owners }, id) {
    const { camera, world } = this,
      first = owners.indexOf(id),
      [anchor, top] = world.xy(first);
    let west = anchor,
      east = anchor,
      bottom = top;
    for (let cell = first; cell >= 0; cell = owners.indexOf(id, cell + 1)) {
      const [column, y] = world.xy(cell);
      const x = camera.wrap ? column + Math.round((anchor - column) / world.columns) * world.columns : column;
      [west, east, bottom] = [Math.min(west, x), Math.max(east, x), y];
    }
    const scale = Math.min(camera.width / (east - west + 1), camera.height / ((bottom - top + 1) * ROW_HEIGHT)) * 0.8;
    if (first >= 0)
      this.flyTo((west + east + 1) / 2, ((top + bottom + 1) / 2) * ROW_HEIGHT, Math.min(scale, 2 * VISIT_HEX));
  }

  /** Call it when a hand has moved the camera. */
  moved() {
    this.#movedAt = performance.now();
    this.redraw();
  }

  redraw() {
    if (!this.busy) requestAnimationFrame(() => this.#draw());
    this.busy = true;
  }

  #draw() {
    const playing = this.timeline.advance();
    const moving = this.camera.advance() || performance.now() - this.#movedAt < REST_MS;
    this.busy = false;
    this.renderer.draw(this.view, this.selected, moving);
    this.timeline.update([this.view.territories, ...this.territories].find((charted) => charted?.series.changes));
    this.legend.update(this.view);
    this.inspector.update(this.selected);
    this.chronicle.update(this.world.turn);
    if (playing || moving) this.redraw();
    // Browsers limit how often the address may change.
    clearTimeout(this.#rememberTimer);
    this.#rememberTimer = setTimeout(() => this.remember(), REMEMBER_MS);
  }

  /** Writes the choices into the address. The place is in shares of the map, so that it outlasts a new size. */
  remember() {
    const { camera, world } = this,
      [x, y, scale] = camera.goal;
    const state = new URLSearchParams({ view: this.view.name });
    state.set(
      "at",
      [x / camera.across, y / camera.down, scale / camera.fitted].map((n) => Number(n.toFixed(6))).join("_"),
    );
    if (world.turn < world.data.turn) state.set("turn", String(world.turn));
    if (this.selected >= 0) state.set("hex", world.xy(this.selected).join("_"));
    const run = new URLSearchParams(location.hash.slice(1)).get("run");
    if (run && run !== world.facts.stamp) state.set("run", run);
    history.replaceState(null, "", `#${state}`);
  }

  recall() {
    const { camera, world } = this,
      state = new URLSearchParams(location.hash.slice(1));
    /**
     * @param {string} key
     * @param {number[]} usual
     */
    const numbers = (key, usual) => {
      const given = state.get(key)?.split("_").map(Number);
      return given?.length === usual.length && given.every(Number.isFinite) ? given : usual;
    };
    // On a phone held upright, the whole map would be a thin strip.
    const filling = camera.width < PHONE_WIDTH ? Math.max(camera.height / camera.down / camera.fitted, 1) : 1;
    const [x, y, zoom] = numbers("at", [0.5, 0.5, filling]),
      [column, row] = numbers("hex", [-1, -1]).map(Math.floor);
    camera.place(x * camera.across, y * camera.down, zoom * camera.fitted);
    this.timeline.jump(numbers("turn", [world.data.turn])[0]);
    this.select(column >= 0 && column < world.columns && row >= 0 && row < world.rows ? world.cell(column, row) : -1);
    this.show(state.get("view") ?? this.view.name);
  }
}
