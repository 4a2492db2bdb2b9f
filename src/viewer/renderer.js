// Draws the map. A sheet is drawn in full only while the camera rests; in between, the last one slides and stretches.

const OVERVIEW_COLUMNS = 512,
  OVERVIEW_TINT = 100,
  SELECTION_RADIUS = 9,
  SOLID_SHARE = 0.4;

class Renderer {
  /** @type {Frame | undefined} of the sheet */
  frame;
  #sheet = element("canvas", "");
  #lines = element("canvas", "");
  #detail = element("canvas", "");
  #overview = element("canvas", "");
  #memos = { frame: new Memo(), sheet: new Memo(), lines: new Memo(), detail: new Memo(), overview: new Memo() };
  #ground = new Ground();
  #labels = new Labels();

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
   * Rivers, coasts and scenery, which seldom change with the turn.
   * @param {Frame} frame
   * @param {View} view
   */
  #drawDetail(frame, view) {
    const { data } = this.world,
      scenery = view.marks.filter((mark) => mark.scatter);
    const shape = this.world.version([data.land, data.river, data.downstream]);
    this.#memos.lines.get([frame, shape], () => {
      const context = this.#open(this.#lines, frame.sight);
      drawRivers(context, frame);
      drawCoasts(context, frame);
    });
    const reads = scenery.flatMap((mark) => [mark.mask, mark.series]);
    this.#memos.detail.get([frame, shape, view, this.world.version(reads)], () => {
      const context = this.#open(this.#detail, frame.sight);
      context.drawImage(this.#lines, 0, 0, frame.sight.width, frame.sight.height);
      const placed = scenery.flatMap((mark) => placeMark(frame, view, mark));
      this.sprites.draw(
        context,
        placed.sort((a, b) => a.y + a.size * 0.3 - b.y - b.size * 0.3),
      );
    });
    return this.#detail;
  }

  /**
   * @param {Frame} frame
   * @param {View} view
   */
  #drawSheet(frame, view) {
    const { width, height } = frame.sight,
      { territories } = view,
      space = new Space(frame);
    const areas = this.#ground.paint(frame, view, this.palette.colors(view)),
      context = this.#open(this.#sheet, frame.sight);
    context.drawImage(this.#ground.canvas, 0, 0, frame.width / frame.density, frame.height / frame.density);
    context.drawImage(this.#drawDetail(frame, view), 0, 0, width, height);
    if (territories) drawBorders(context, frame, territories.owners);
    const marks = view.marks.flatMap((mark) => (mark.scatter ? [] : placeMark(frame, view, mark)));
    this.sprites.draw(context, marks);
    for (const { x, y, size, look } of marks) {
      if (look.label || territories) space.claim({ x, y, angle: 0 }, size * SOLID_SHARE, size * SOLID_SHARE);
    }
    if (territories) this.#labels.drawTerritories(context, frame, space, territories, areas);
    this.#labels.drawMarks(context, frame, space, marks);
    this.#labels.drawSeas(context, frame, space);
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
        tint = territories && id > 0 ? toPixel(territories.color(id)) : colors[cell];
      pixels[at] = mix(colors[cell], tint, OVERVIEW_TINT) | OPAQUE;
    });
    blank(this.#overview, image.width, image.height).putImageData(image, 0, 0);
  }

  /**
   * @param {CanvasRenderingContext2D} context in the sight's pixels
   * @param {number} cell
   */
  #drawSelection(context, cell) {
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
    strokeLine(context, path, "#2a2018", 5);
    strokeLine(context, path, "#ffffff", 2.2);
  }

  /**
   * @param {View} view
   * @param {number} selected a cell, or -1
   * @param {boolean} moving
   */
  draw(view, selected, moving) {
    const { camera, world } = this,
      { sight } = camera;
    if (!moving || !this.frame) {
      const key = [...Object.values(sight), devicePixelRatio];
      const frame = (this.frame = /** @type {Frame} */ (
        this.#memos.frame.get(key, () => new Frame(world, this.lattice, sight))
      ));
      this.#memos.sheet.get([frame, view, world.turn], () => this.#drawSheet(frame, view));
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
      this.#memos.overview.get([view, world.turn], () => this.#drawOverview(view));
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
    if (selected >= 0) this.#drawSelection(context, selected);
    context.restore();
    Object.assign(context, { strokeStyle: world.data.style.sheet.ink, lineWidth: 2 });
    context.strokeRect(1, 1, sight.width - 2, sight.height - 2);
  }

  /**
   * @param {number} left
   * @param {number} top CSS pixels on the canvas
   * @returns {number} a cell, or -1
   */
  cellAt(left, top) {
    const { sight } = this.camera,
      { frame } = this;
    const still = frame && frame.sight.x === sight.x && frame.sight.y === sight.y && frame.sight.scale === sight.scale;
    const current = still ? frame : new Frame(this.world, this.lattice, sight);
    return current.cells[current.pixel(left - sight.left, top - sight.top)] ?? -1;
  }
}
