// Playing and scrubbing, over a chart of the territories' sizes.

const AXIS_HEIGHT = 16,
  TICK_SPACING = 90,
  MOST_BANDS = 120,
  // A longer history plays faster in proportion.
  USUAL_TURNS = 2000;

class Timeline {
  /** @type {{ turn: number, time: number } | undefined} where playing began */
  #playing;
  #chart = new Memo();
  /** @type {(share: number, height: number) => string} names the band at a point of the chart */
  #bandAt = () => "";

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.world = app.world;
    this.last = app.world.data.turn;
    this.first = app.world.facts.first;
    this.span = this.last - this.first;
    byId("timeline").hidden = this.span === 0;
    for (const input of ["scrub", "turn"].map(inputById)) {
      input.min = String(this.first);
      input.max = String(this.last);
      input.addEventListener("input", () => input.value !== "" && this.jump(Number(input.value)));
    }
    document.body.style.setProperty("--digits", String(String(this.last).length));
    byId("play").addEventListener("click", () => this.toggle());
    byId("speed").addEventListener("change", () => this.#play(this.playing));
    byId("scrub").addEventListener("pointermove", (event) => {
      const { clientWidth, clientHeight } = byId("scrub");
      byId("scrub").title = this.#bandAt(event.offsetX / clientWidth, 1 - event.offsetY / (clientHeight - AXIS_HEIGHT));
    });
  }

  /**
   * @param {number} turn
   * @returns {number} how far along the timeline it lies, from 0 to 1
   */
  #share(turn) {
    return Math.max(turn - this.first, 0) / (this.span || 1);
  }

  /** @param {boolean} playing */
  #play(playing) {
    this.#playing = playing ? { turn: this.world.turn, time: performance.now() } : undefined;
    byId("play").classList.toggle("playing", playing);
    byId("play").setAttribute("aria-label", playing ? "Pause" : "Play");
    this.app.redraw();
  }

  get playing() {
    return this.#playing !== undefined;
  }

  /** @param {string | null} speed one of the choices */
  setSpeed(speed) {
    if ([...byId("speed").querySelectorAll("option")].some(({ value }) => value === speed)) {
      inputById("speed").value = speed ?? "";
    }
  }

  toggle() {
    if (!this.#playing && this.world.turn >= this.last) this.world.turn = this.first;
    this.#play(!this.#playing);
  }

  /**
   * Pauses at a turn.
   * @param {number} turn
   */
  jump(turn) {
    this.world.turn = clamp(Math.round(turn), this.first, this.last);
    this.#play(false);
  }

  /**
   * Follows the clock, so that a slow machine skips turns.
   * @returns {boolean} whether it is still playing
   */
  advance() {
    if (!this.#playing) return false;
    const speed = Number(inputById("speed").value) * Math.max(this.span / USUAL_TURNS, 1);
    const turns = ((performance.now() - this.#playing.time) / 1000) * speed;
    this.world.turn = Math.min(this.#playing.turn + Math.floor(turns), this.last);
    if (this.world.turn >= this.last) this.#play(false);
    return this.playing;
  }

  /** @param {Territories | undefined} territories to chart */
  update(territories) {
    const { turn } = this.world,
      { clientWidth, clientHeight } = byId("track");
    for (const input of ["scrub", "turn"].map(inputById)) {
      if (input.value !== String(turn) && (input.value !== "" || input !== document.activeElement))
        input.value = String(turn);
    }
    byId("future").style.width = `${100 - 100 * this.#share(turn)}%`;
    if (this.span === 0) return;
    this.#chart.get([territories, clientWidth, clientHeight, devicePixelRatio], () => {
      const canvas = /** @type {HTMLCanvasElement} */ (byId("chart")),
        ratio = devicePixelRatio;
      const context = blank(canvas, clientWidth * ratio, clientHeight * ratio);
      const caption = territories ? `${territories.data.title} by size` : "";
      context.scale(ratio, ratio);
      if (territories) this.#drawBands(context, territories, clientWidth, clientHeight - AXIS_HEIGHT);
      this.#drawAxis(context, clientWidth, clientHeight - AXIS_HEIGHT);
      byId("chart-caption").textContent = caption;
      canvas.setAttribute("aria-label", caption);
    });
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Territories} territories
   * @param {number} width
   * @param {number} height
   */
  #drawBands(context, territories, width, height) {
    const { census } = territories,
      { screen, sheet } = this.world.style,
      peak = (/** @type {number} */ id) => territories.widest(id)?.hexes ?? 0;
    if (census.length === 0) return;
    const ids = [...new Set(census.flatMap(({ sizes }) => [...sizes.keys()]))]
      .sort((a, b) => peak(b) - peak(a))
      .slice(0, MOST_BANDS)
      .sort((a, b) => a - b);
    const totals = census.map(({ sizes }) => [...sizes.values()].reduce((sum, size) => sum + size, 0));
    const most = Math.max(...totals, 1) * 1.04;
    /**
     * @param {number[]} tops
     * @param {string} color
     */
    const band = (tops, color) => {
      const path = new Path2D();
      path.moveTo(0, height);
      tops.forEach((top, index) => path.lineTo(width * this.#share(census[index].turn), height * (1 - top / most)));
      path.lineTo(width, height * (1 - tops[tops.length - 1] / most));
      path.lineTo(width, height);
      context.fillStyle = color;
      context.fill(path);
      strokeLine(context, path, `${sheet.ink}70`, 0.5);
    };
    band(totals, screen.others);
    let tops = census.map(({ sizes }) => ids.reduce((sum, id) => sum + (sizes.get(id) ?? 0), 0));
    for (const id of [...ids].reverse()) {
      band(tops, cssColor(mix(territories.color(id), readColor(sheet.paper), 50)));
      tops = tops.map((top, index) => top - (census[index].sizes.get(id) ?? 0));
    }
    this.#bandAt = (share, level) => {
      const { turn, sizes } = census.find((step) => this.#share(step.turn) >= share) ?? census[census.length - 1];
      let below = level * most;
      const id = ids.find((candidate) => (below -= sizes.get(candidate) ?? 0) < 0);
      const hexes = (sizes.get(id ?? 0) ?? 0) * this.world.facts.step ** 2;
      return id ? `${territories.called(id, turn).title}: ${hexes} hexes in ${turn}` : "";
    };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   * @param {number} height
   */
  #drawAxis(context, width, height) {
    const least = Math.max((this.span * TICK_SPACING) / width, 1),
      power = 10 ** Math.floor(Math.log10(least));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
    Object.assign(context, { font: serif(13), fillStyle: this.world.data.style.sheet.faint_ink });
    context.fillRect(0, height, width, 1);
    for (let turn = Math.ceil(this.first / step) * step; turn <= this.last; turn += step) {
      const x = Math.min(width * this.#share(turn), width - 1),
        half = context.measureText(String(turn)).width / 2;
      context.fillRect(x, height, 1, 4);
      context.fillText(String(turn), clamp(x - half, 0, width - 2 * half), height + AXIS_HEIGHT - 3);
    }
  }
}
