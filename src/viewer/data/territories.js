// The areas of a layer of ids: their colours, and their sizes through time.

const MOST_CHART_STEPS = 400;

/** @typedef {{ turn: number, sizes: Map<number, number> }} Census */

class Territories {
  /** @type {Memo<{ id: number, hexes: number }[]>} */
  #ranking = new Memo();
  /** @type {{ census: Census[], peaks: Map<number, { turn: number, hexes: number }> } | undefined} */
  #surveyed;

  /**
   * @param {World} world
   * @param {TerritoriesData} data
   */
  constructor(world, data) {
    this.world = world;
    this.data = data;
    this.series = world.series[data.series];
    this.palette = world.style.territories.palette.map(readColor);
  }

  /** Plays the whole history once. */
  #survey() {
    const { world, series } = this,
      owners = new Int32Array(world.count),
      gap = world.data.turn / MOST_CHART_STEPS;
    /** @type {Census[]} */
    const census = [];
    const sizes = new Map(),
      peaks = new Map();
    series.frames.forEach(({ turn }, index) => {
      series.eachRun(index, (start, end, id) => {
        for (let cell = start; cell < end; cell++) {
          if (owners[cell] > 0) sizes.set(owners[cell], sizes.get(owners[cell]) - 1);
          owners[cell] = id;
        }
        if (id > 0) sizes.set(id, (sizes.get(id) ?? 0) + end - start);
      });
      for (const [id, hexes] of sizes) {
        if (hexes === 0) sizes.delete(id);
        else if (hexes > (peaks.get(id)?.hexes ?? 0)) peaks.set(id, { turn, hexes });
      }
      const due = turn - (census[census.length - 1]?.turn ?? -Infinity) >= gap;
      if (due || index === series.frames.length - 1) census.push({ turn, sizes: new Map(sizes) });
    });
    return { census, peaks };
  }

  /** The sizes by id, at up to about MOST_CHART_STEPS turns. */
  get census() {
    return (this.#surveyed ??= this.#survey()).census;
  }

  /**
   * When the map shows it largest, if it ever held land in a year that was kept.
   * @param {number} id
   */
  widest(id) {
    return (this.#surveyed ??= this.#survey()).peaks.get(id);
  }

  /** @param {number} id */
  color(id) {
    return this.data.colors[id] ?? this.palette[modulo(id, this.palette.length)];
  }

  /** @param {number} id */
  entry(id) {
    return this.world.entry(this.data.list, id);
  }

  /**
   * What it was called at a turn.
   * @param {number} id
   * @returns {{ name?: string, title: string }} with no name if that was not kept
   */
  called(id, turn = this.world.mapTurn) {
    const name = this.data.names?.[id],
      noun = this.world.lists.get(this.data.list)?.data.noun ?? "";
    return this.entry(id)?.called(turn) ?? { name, title: name ?? `Forgotten ${noun}` };
  }

  get owners() {
    return this.world.values(this.data.series);
  }

  /** Those that hold land at the turn shown, largest first. */
  get ranking() {
    return this.#ranking.get([this.series.version(this.world.mapTurn)], () => {
      /** @type {Map<number, number>} */
      const sizes = new Map(),
        { owners } = this;
      for (let cell = 0, start = 0; cell <= owners.length; cell++) {
        if (owners[cell] === owners[start]) continue;
        if (owners[start] > 0) sizes.set(owners[start], (sizes.get(owners[start]) ?? 0) + cell - start);
        start = cell;
      }
      return [...sizes].map(([id, hexes]) => ({ id, hexes })).sort((a, b) => b.hexes - a.hexes || a.id - b.id);
    });
  }
}
