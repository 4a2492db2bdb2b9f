// All that is known of one hex.

const MOST_OWNERS_LISTED = 40;

class Inspector {
  #shown = new Memo();
  /** @type {Memo<Node[]>} */
  #past = new Memo();

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.world = app.world;
  }

  /** @param {number} cell of the whole world */
  #place(cell) {
    const { columns } = this.world.data;
    return `${cell % columns}, ${Math.floor(cell / columns)}`;
  }

  /**
   * @param {Territories} territories
   * @param {number} id
   */
  #owner(territories, id, turn = this.world.turn) {
    return id > 0 ? [swatch(territories.color(id)), territories.called(id, turn).title] : ["none"];
  }

  /**
   * @param {LayerData} layer
   * @param {number} cell
   * @returns {(Node | string)[]}
   */
  #describe(layer, cell) {
    const value = this.world.values(layer.series)[cell];
    const territories = this.app.territories.find(({ data }) => data.series === layer.series);
    if (territories) return this.#owner(territories, value);
    if (layer.values) {
      const { text, color } = layer.values[value - 1] ?? { text: "none" };
      return color === undefined ? [text] : [swatch(color), text];
    }
    if (layer.type === "boolean") return [value ? "yes" : "no"];
    if (layer.type === "cell") return [value === 0 ? "none" : this.#place(this.world.linked(cell, value))];
    return [showNumber(value)];
  }

  /**
   * Who has held the hex, latest last.
   * @param {number} cell
   */
  #makePast(cell) {
    return this.app.territories
      .filter(({ series }) => series.changes)
      .flatMap((territories) => {
        const story = territories.series.story(cell).filter(({ value }, index) => value > 0 || index > 0);
        const rows = story.slice(-MOST_OWNERS_LISTED).flatMap(({ turn, value }) => {
          const button = element("button", "", String(turn));
          button.addEventListener("click", () => this.app.timeline.jump(turn));
          return [element("dt", "", button), element("dd", "", ...this.#owner(territories, value, turn))];
        });
        const heading = story.length > MOST_OWNERS_LISTED ? `Last ${MOST_OWNERS_LISTED} holders` : "Held by";
        return rows.length > 0 ? [element("h2", "", heading), element("dl", "past", ...rows)] : [];
      });
  }

  /** @param {number} cell or -1 */
  update(cell) {
    const { world } = this;
    byId("inspector").hidden = cell < 0;
    if (cell < 0) return;
    this.#shown.get([cell, world.turn], () => {
      const places = world.data.places
        .filter((place) => world.fromWhole(place.cell) === cell)
        .flatMap(({ list, name }) => [element("dt", "", spaced(list)), element("dd", "", name ?? "here")]);
      /**
       * Owners come first, and then what turns change.
       * @param {LayerData} layer
       */
      const rank = (layer) =>
        (this.app.territories.some(({ data }) => data.series === layer.series) ? 2 : 0) +
        Number(world.series[layer.series].changes);
      const layers = [...world.data.layers].sort((a, b) => rank(b) - rank(a));
      const rows = layers.flatMap((layer) => {
        const term = element("dt", "", spaced(layer.name)),
          value = element("dd", "", ...this.#describe(layer, cell));
        term.title = layer.doc ?? "";
        if (["0", "none", "no"].includes(value.textContent ?? "")) term.className = value.className = "empty";
        value.dataset.layer = layer.name;
        return [term, value];
      });
      byId("hex-title").textContent = `Hex ${this.#place(world.toWhole(cell))}`;
      const past = this.#past.get([cell], () => this.#makePast(cell));
      byId("hex-body").replaceChildren(element("dl", "", ...places, ...rows), ...past);
    });
  }
}
