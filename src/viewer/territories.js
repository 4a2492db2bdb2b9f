// The areas of a layer of ids: their names, their sizes through time, and one colour each for all time.

const MOST_CHART_STEPS = 400,
  UNLIKE_ENOUGH = 110,
  COST_OF_REUSE = 0.35;

/**
 * @param {number} a
 * @param {number} b
 */
function colorDifference(a, b) {
  return Math.hypot((a >> 16) - (b >> 16), ((a >> 8) & 0xff) - ((b >> 8) & 0xff), (a & 0xff) - (b & 0xff));
}

class Territories {
  /** @type {Memo<{ id: number, hexes: number }[]>} */
  #ranking = new Memo();

  /**
   * @param {World} world
   * @param {TerritoriesData} data
   */
  constructor(world, data) {
    this.world = world;
    this.data = data;
    this.series = world.series[data.series];
    /** @type {{ turn: number, sizes: Int32Array }[]} by id, at up to about MOST_CHART_STEPS turns */
    this.census = [];
    this.palette = world.data.style.territories.palette.map(readColor);
    /** By id. Those that stand at the end have the picture's colours. */
    this.colors = [0, ...data.entries.map((entry) => entry.lastColor ?? entry.color ?? -1)];
    const beside = this.#survey();
    /** The greatest size of each id. */
    this.peaks = this.colors.map((_, id) => this.census.reduce((most, { sizes }) => Math.max(most, sizes[id]), 0));
    this.#chooseColors(beside);
  }

  /**
   * Plays the whole history once.
   * @returns {Set<number>[]} the neighbours that each id ever had
   */
  #survey() {
    const { world, series, colors } = this,
      owners = new Int32Array(world.count),
      sizes = new Int32Array(colors.length);
    const beside = colors.map(() => new Set()),
      gap = world.data.turn / MOST_CHART_STEPS;
    series.frames.forEach(({ turn }, index) => {
      series.eachRun(index, (start, end, id) => {
        for (let cell = start; cell < end; cell++) {
          sizes[owners[cell]]--;
          owners[cell] = id;
        }
        sizes[id] += end - start;
        for (const other of [
          owners[start - 1],
          owners[end],
          owners[start - world.columns],
          owners[start + world.columns],
        ]) {
          if (!other || !id || other === id) continue;
          beside[id]?.add(other);
          beside[other]?.add(id);
        }
      });
      const last = this.census[this.census.length - 1];
      if (!last || turn - last.turn >= gap || index === series.frames.length - 1) {
        this.census.push({ turn, sizes: sizes.slice() });
      }
    });
    return beside;
  }

  /**
   * The great choose first, and most shun the colours of great neighbours.
   * @param {Set<number>[]} beside
   */
  #chooseColors(beside) {
    const { colors, palette, peaks } = this;
    const sizes = this.census[this.census.length - 1]?.sizes ?? [];
    // The picture knows only who are neighbours at the end. Of two alike that once were, the smaller gives way.
    this.data.entries.forEach((entry, index) => {
      const id = index + 1;
      const outranks = (/** @type {number} */ other) => colors[other] === colors[id] && sizes[other] >= sizes[id];
      if (entry.color === undefined && [...beside[id]].some(outranks)) colors[id] = -1;
    });
    const uses = palette.map((color) => peaks.reduce((sum, peak, id) => sum + (colors[id] === color ? peak : 0), 0));
    for (const id of [...colors.keys()].filter((id) => colors[id] < 0).sort((a, b) => peaks[b] - peaks[a])) {
      const around = [...beside[id]].filter((other) => colors[other] >= 0);
      const costs = palette.map((candidate, index) =>
        around.reduce((sum, other) => {
          return sum + Math.max(1 - colorDifference(candidate, colors[other]) / UNLIKE_ENOUGH, 0) * peaks[other];
        }, uses[index] * COST_OF_REUSE),
      );
      const best = costs.indexOf(Math.min(...costs));
      colors[id] = palette[best];
      uses[best] += peaks[id];
    }
  }

  /** @param {number} id */
  color(id) {
    return this.colors[id] ?? this.palette[id % this.palette.length];
  }

  /**
   * What it was called at a turn.
   * @param {number} id
   */
  called(id, turn = this.world.turn) {
    const names = this.data.entries[id - 1]?.names ?? [[0, String(id), String(id)]];
    const [, name, title] = names.filter(([from]) => from <= turn).pop() ?? names[0];
    return { name, title };
  }

  get owners() {
    return this.world.values(this.data.series);
  }

  /** Those that hold land at the turn shown, largest first. */
  get ranking() {
    return this.#ranking.get([this.series.version(this.world.turn)], () => {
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
