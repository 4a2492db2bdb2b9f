// Holds what the user has chosen, and keeps every part of the page in step with it.

const REST_MS = 110,
  VISIT_HEX = 26,
  RINGS_HEX = 46,
  FRAMED_SHARE = 0.8;
const PANELS = ["chronicle", "legend", "facts"];

class App {
  /** The hex that is inspected, or -1. */
  selected = -1;
  /** The hex that the keyboard is on, or -1. */
  cursor = -1;
  /** @type {Entry | undefined} whose facts are shown */
  entry;
  /** Whether the table of starts is shown. */
  comparing = false;
  /** False once the page shows all that was asked for. */
  busy = false;
  /** While a button of a panel is held down, the panels keep still. */
  pressed = false;
  folds = new Folds();
  #movedAt = -Infinity;

  /** @param {World} world */
  constructor(world) {
    const { data } = world;
    this.world = world;
    /** @type {View[]} */
    this.views = data.views.map((view) => ({
      ...view,
      paints: view.paints.map((index) => data.paints[index]),
      marks: view.marks.map((index) => data.marks[index]),
      lines: view.lines.map((index) => data.lines[index]),
      labels: view.labels.map((index) => data.labels[index]),
      territories: view.territories === undefined ? undefined : world.territories[view.territories],
    }));
    /** @type {View} */
    this.view = this.views.find((view) => view.name === data.view) ?? layerView(world, data.layers[0]);
    this.camera = new Camera(world);
    this.renderer = new Renderer(world, this.camera, /** @type {HTMLCanvasElement} */ (byId("map")));
    /** @type {Address} */
    this.address = new Address(
      () => describeState(this),
      (state) => restoreState(this, state),
    );
    /** @type {Timeline} */
    this.timeline = new Timeline(this);
    /** @type {Legend} */
    this.legend = new Legend(this);
    /** @type {Chronicle} */
    this.chronicle = new Chronicle(this);
    /** @type {Search} */
    this.search = new Search(this);
    /** @type {Inspector} */
    this.inspector = new Inspector(this);
    this.notice = new Notice(world);
    /** @type {Ruler} */
    this.ruler = new Ruler(this);
  }

  /** Then the facts lie beside the map, so that they hide no start. */
  get aboutStarts() {
    return this.comparing || (this.entry !== undefined && this.entry.list.name === this.world.data.starts?.list);
  }

  /** @param {string} name of a view, or "layer:" and the name of a layer */
  show(name) {
    const layer = this.world.data.layers.find((candidate) => `layer:${candidate.name}` === name);
    this.view = layer ? layerView(this.world, layer) : (this.views.find((view) => view.name === name) ?? this.view);
    for (const button of byId("views").querySelectorAll("button")) {
      button.setAttribute("aria-pressed", String(button.value === this.view.name));
    }
    inputById("layers").value = layer ? name : "";
    inputById("view").value = this.view.name;
    this.redraw();
  }

  /** @param {string} name which of the panels a small screen shows */
  showPanel(name) {
    document.body.dataset.panel = PANELS.includes(name) ? name : PANELS[0];
    for (const tab of byId("tabs").querySelectorAll("button")) {
      tab.setAttribute("aria-pressed", String(tab.value === document.body.dataset.panel));
    }
    this.redraw();
  }

  /**
   * @param {number} cell or -1
   * @param {Entry} [entry]
   */
  select(cell, entry) {
    this.selected = cell;
    this.entry = entry;
    this.comparing = false;
    this.redraw();
  }

  /**
   * Shows the facts of something on the map, and leaves the map where it is.
   * @param {number} cell or -1
   * @param {Entry} [entry]
   */
  inspect(cell, entry) {
    this.select(cell, entry);
    if (cell >= 0) this.showPanel("facts");
  }

  close() {
    this.select(-1);
    if (document.body.dataset.panel === "facts") this.showPanel(PANELS[0]);
  }

  /** @param {Destination} destination */
  follow({ fold, turn, event, cell, compare, entry: key }) {
    this.redraw();
    if (fold) return this.folds.toggle(fold);
    this.address.jump(() => {
      const entry = this.world.entryByKey(key ?? "");
      if (turn !== undefined) this.timeline.jump(turn);
      if (event !== undefined) this.chronicle.choose(event);
      if (compare) this.#compareStarts();
      else if (entry) this.#open(entry);
      else if (cell !== undefined && cell >= 0) this.#visit(cell);
    });
  }

  /** @param {number} cell */
  #visit(cell) {
    this.select(cell);
    this.flyTo(...this.world.middle(cell), Math.max(this.camera.scale, VISIT_HEX));
  }

  #compareStarts() {
    const { camera, world } = this;
    this.#showList(world.lists.get(world.data.starts?.list));
    this.select(-1);
    this.comparing = true;
    this.showPanel("facts");
    this.flyTo(camera.across / 2, camera.down / 2, 0);
  }

  /**
   * Changes to a view that shows a list, unless this one does.
   * @param {List | undefined} list
   */
  #showList(list) {
    const shows = (/** @type {View} */ view) =>
      list?.territories
        ? view.territories?.data.list === list.name
        : [...view.marks, ...view.lines, ...view.labels].some((rule) => list && rule.list === list.name);
    if (!shows(this.view)) this.show((this.views.find(shows) ?? this.view).name);
  }

  /**
   * Goes to an entry, in a year in which it stood and a view that shows it.
   * @param {Entry} entry
   */
  #open(entry) {
    const { world, camera } = this,
      { list } = entry,
      widest = list.territories?.widest(entry.id);
    const isUnmapped = world.turn === world.mapTurn && widest && world.cellsOf(entry).length === 0;
    if (!entry.stands(world.turn) || isUnmapped) this.timeline.jump(widest?.turn ?? entry.nearestTurn(world.turn));
    this.#showList(list);
    this.select(-1, entry);
    this.showPanel("facts");
    const cells = world.cellsOf(entry);
    if (cells.length === 0) return;
    // On a wide screen, the facts lie over the left of the map.
    const covered = getComputedStyle(byId("tabs")).display === "none" && !this.aboutStarts ? INSPECTOR_WIDTH : 0;
    const { x, y, width, height } = world.bounds(cells);
    const fitting = Math.min((camera.width - covered) / width, camera.height / height) * FRAMED_SHARE;
    const closest = list.name === world.data.starts?.list ? RINGS_HEX : Math.max(camera.scale, VISIT_HEX);
    const scale = Math.max(Math.min(fitting, closest), camera.fitted);
    this.flyTo(x - covered / 2 / scale, y, scale);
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
    this.renderer.draw(this.view, this, moving);
    this.ruler.draw();
    this.timeline.update([this.view.territories, ...this.world.territories].find((charted) => charted?.series.changes));
    if (!this.pressed) {
      this.legend.update(this.view);
      this.notice.update(this.view);
      this.inspector.update();
      this.search.update();
      this.chronicle.update(this.world.turn);
    }
    if (playing || moving) this.redraw();
    this.address.saveSoon();
  }
}
