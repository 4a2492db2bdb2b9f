// Draws the map. A sheet is drawn in full only while the camera rests; in between, the last one slides and stretches.

const OVERVIEW_COLUMNS = 512,
  OVERVIEW_TINT = 100,
  SELECTION_RADIUS = 9,
  // A mark takes a click at least this many pixels from its middle.
  LEAST_REACH = 6;

// Of a border's; as in src/present/map/territories.lua.
const PART_WIDTH = 0.8;

class Renderer {
  /** @type {Frame | undefined} of the sheet */
  frame;
  #sheet = element("canvas", "");
  #lines = element("canvas", "");
  #scenery = element("canvas", "");
  #waters = element("canvas", "");
  #overview = element("canvas", "");
  #memos = {
    frame: new Memo(),
    sheet: new Memo(),
    lines: new Memo(),
    scenery: new Memo(),
    waters: new Memo(),
    overview: new Memo(),
  };
  /** @type {Memo<Placed[]>} */
  #strewn = new Memo();
  #ground = new Ground();
  #placeNames = new PlaceNames();
  /** @type {Memo<Map<number, Spot>>} */
  #settledNames = new Memo();
  /** @type {Lettering | undefined} of the sheet */
  lettering;
  /** @type {Placed[]} of the sheet, without its scenery */
  marks = [];

  /**
   * @param {World} world
   * @param {Camera} camera
   * @param {HTMLCanvasElement} canvas
   */
  constructor(world, camera, canvas) {
    this.world = world;
    this.camera = camera;
    this.canvas = canvas;
    this.lattice = new Lattice(world.data.seed, world.columns);
    this.palette = new Palette(world);
    this.sprites = new Sprites(world);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{ width: number, height: number }} size in CSS pixels
   */
  #open(canvas, { width, height }) {
    const context = blank(canvas, width * devicePixelRatio, height * devicePixelRatio);
    context.scale(canvas.width / width, canvas.height / height);
    return context;
  }

  /**
   * The grid, rivers, coasts and paths, which seldom change with the turn.
   * @param {Frame} frame
   * @param {View} view
   */
  #drawLines(frame, view) {
    const { data } = this.world,
      shape = this.world.version([data.land, data.river, data.downstream]);
    this.#memos.waters.get([frame, view, shape], () => {
      const context = this.#open(this.#waters, frame.sight);
      drawGrid(context, frame, view);
      drawRivers(context, frame);
      drawCoasts(context, frame);
    });
    if (view.lines.length === 0) return this.#waters;
    const open = view.lines.map((line) => openPaths(this.world, line).map(([look, path]) => [look, path])).join(" ");
    this.#memos.lines.get([frame, view, shape, open], () => {
      const context = this.#open(this.#lines, frame.sight);
      context.drawImage(this.#waters, 0, 0, frame.sight.width, frame.sight.height);
      for (const line of view.lines) drawPaths(context, frame, line);
    });
    return this.#lines;
  }

  /**
   * From north to south, so that nearer things hide farther ones. It leaves clearings for names and marks.
   * @param {Lettering} lettering
   * @param {View} view
   */
  #drawScenery({ frame, names, marks }, view) {
    const rules = view.marks.filter((mark) => mark.scatter),
      reads = rules.flatMap((mark) => [mark.mask, mark.series]);
    const all = this.#strewn.get([frame, view, this.world.version(reads)], () =>
      rules.flatMap((mark) => placeMark(frame, mark)).sort((a, b) => a.y + a.size * 0.3 - b.y - b.size * 0.3),
    );
    const cleared = all.map(({ x, y }) => names.holds(x, y) || marks.holds(x, y));
    this.#memos.scenery.get([all, cleared.map(Number).join("")], () =>
      this.sprites.draw(
        this.#open(this.#scenery, frame.sight),
        all.filter((_, index) => !cleared[index]),
      ),
    );
    return this.#scenery;
  }

  /**
   * @param {Frame} frame
   * @param {View} view
   * @param {Focus} focus
   */
  #drawSheet(frame, view, focus) {
    const { width, height } = frame.sight,
      { territories } = view,
      owners = territories && withoutGaps(frame, territories.owners);
    const measured = this.#ground.paint(frame, view, this.palette.colors(view), owners),
      context = this.#open(this.#sheet, frame.sight),
      lettering = (this.lettering = new Lettering(context, frame));
    const marks = view.marks.flatMap((mark) => (mark.scatter ? [] : placeMark(frame, mark)));
    this.marks = arrangeMarks(lettering, marks, focus.entry, () => {
      const settled = this.#settledNames.get([frame, territories], () => new Map());
      if (!territories || view.parts !== undefined) return;
      nameTerritories(lettering, territories, new Areas(frame, measured), settled);
    });
    this.#placeNames.write(lettering, view);
    context.drawImage(this.#ground.canvas, 0, 0, frame.width / frame.density, frame.height / frame.density);
    context.drawImage(this.#drawLines(frame, view), 0, 0, width, height);
    context.drawImage(this.#drawScenery(lettering, view), 0, 0, width, height);
    if (view.parts !== undefined) drawBorders(context, frame, this.world.values(view.parts), PART_WIDTH);
    if (owners) drawBorders(context, frame, owners);
    drawFocus(context, frame, focus);
    this.sprites.draw(context, this.marks);
    lettering.draw();
  }

  /**
   * The whole map, rough, for what a moving camera uncovers.
   * @param {View} view
   */
  #drawOverview(view) {
    const { world } = this,
      colors = this.palette.colors(view),
      { territories } = view,
      owners = territories?.owners;
    const step = Math.max(1, Math.max(world.columns, world.rows) / OVERVIEW_COLUMNS);
    const image = new ImageData(Math.ceil(world.columns / step), Math.ceil(world.rows / step));
    new Int32Array(image.data.buffer).forEach((_, at, pixels) => {
      const cell = world.cell(Math.floor((at % image.width) * step), Math.floor(Math.floor(at / image.width) * step));
      const id = owners ? owners[cell] : 0,
        tint = territories && id > 0 && !view.untinted ? toPixel(territories.color(id)) : colors[cell];
      pixels[at] = mix(colors[cell], tint, OVERVIEW_TINT) | OPAQUE;
    });
    blank(this.#overview, image.width, image.height).putImageData(image, 0, 0);
  }

  /**
   * @param {CanvasRenderingContext2D} context in the sight's pixels
   * @param {number} cell
   * @param {string} [color]
   */
  #drawSelection(context, cell, color) {
    if (cell < 0) return;
    const { sight } = this.camera,
      [x, y] = this.world.xy(cell),
      outline = this.lattice.outline(x, y),
      path = new Path2D();
    const [middle, down] = this.lattice.center(x, y),
      shift = this.camera.nearest(middle) - middle - sight.x;
    /**
     * @param {number} across
     * @param {number} rows
     * @returns {[number, number]}
     */
    const point = (across, rows) => [(across + shift) * sight.scale, (rows * ROW_HEIGHT - sight.y) * sight.scale];
    if (sight.scale < SELECTION_RADIUS) path.arc(...point(middle, down), SELECTION_RADIUS, 0, 2 * Math.PI);
    else for (let at = 0; at < outline.length; at += 2) path.lineTo(...point(outline[at], outline[at + 1]));
    strokeBright(context, this.world.style, path, 2.2, color);
  }

  /**
   * @param {View} view
   * @param {Focus} focus
   * @param {boolean} moving
   */
  draw(view, focus, moving) {
    const { camera, world } = this,
      { sight } = camera;
    if (!moving || !this.frame) {
      const key = [...Object.values(sight), devicePixelRatio];
      const frame = (this.frame = /** @type {Frame} */ (
        this.#memos.frame.get(key, () => new Frame(world, this.lattice, sight))
      ));
      this.#memos.sheet.get([frame, view, world.turn, focus.entry, focus.selected], () =>
        this.#drawSheet(frame, view, focus),
      );
    }
    const context = this.#open(this.canvas, camera),
      drawn = this.frame.sight,
      zoom = sight.scale / drawn.scale;
    const snap = (/** @type {number} */ at) => Math.round(at * devicePixelRatio) / devicePixelRatio;
    context.translate(snap(sight.left), snap(sight.top));
    context.save();
    context.beginPath();
    context.rect(0, 0, sight.width, sight.height);
    context.clip();
    if (moving) {
      this.#memos.overview.get([view, world.mapTurn], () => this.#drawOverview(view));
      const shifts = camera.wrap ? [-camera.across, 0, camera.across] : [0],
        { scale } = sight;
      for (const shift of shifts) {
        context.drawImage(
          this.#overview,
          (shift - sight.x) * scale,
          -sight.y * scale,
          camera.across * scale + 1,
          camera.down * scale,
        );
      }
      for (const shift of shifts) {
        const left = (drawn.x + shift - sight.x) * scale,
          top = (drawn.y - sight.y) * scale;
        context.drawImage(this.#sheet, left, top, drawn.width * zoom, drawn.height * zoom);
      }
    } else {
      context.drawImage(this.#sheet, 0, 0, snap(sight.width), snap(sight.height));
    }
    const { entry, selected, cursor } = focus;
    const ringed = entry && entry.list.name === world.data.starts?.list;
    if (!ringed) this.#drawSelection(context, entry?.list.layers.length === 0 ? entry.cell(world.turn) : selected);
    this.#drawSelection(context, cursor, world.style.screen.cursor);
    context.restore();
    Object.assign(context, { strokeStyle: world.data.style.sheet.ink, lineWidth: 2 });
    context.strokeRect(1, 1, sight.width - 2, sight.height - 2);
  }

  /** The sheet's frame, unless the camera has moved since. */
  get #stillFrame() {
    const { x, y, scale } = this.camera.sight,
      { frame } = this;
    return frame?.sight.x === x && frame.sight.y === y && frame.sight.scale === scale ? frame : undefined;
  }

  /**
   * @param {number} left
   * @param {number} top CSS pixels on the canvas
   * @returns {number} a cell, or -1
   */
  cellAt(left, top) {
    const { sight } = this.camera,
      frame = this.#stillFrame ?? new Frame(this.world, this.lattice, sight);
    return frame.cells[frame.pixel(left - sight.left, top - sight.top)] ?? -1;
  }

  /**
   * The entry whose name or mark is there.
   * @param {number} left
   * @param {number} top CSS pixels on the canvas
   */
  entryAt(left, top) {
    const { sight } = this.camera,
      [x, y] = [left - sight.left, top - sight.top];
    if (!this.#stillFrame) return undefined;
    const away = (/** @type {Placed} */ mark) => Math.hypot(mark.x - x, mark.y - y);
    const [mark] = this.marks
      .filter((tried) => tried.entry && away(tried) <= Math.max(tried.size / 2, LEAST_REACH))
      .reverse()
      .sort((a, b) => away(a) - away(b));
    return mark ? subjectOf(this.world, mark) : this.lettering?.names.entryAt(x, y);
  }
}
