// All that is known of one hex.

const FEW_HOLDERS = 8,
  HEXES_SAMPLED = 200,
  NOT_KEPT = "not kept";

/**
 * Whether 0 means that there is none, as it does where most hexes hold it.
 * @param {Values} values
 */
function mostlyZero(values) {
  let zeros = 0;
  for (let draw = 0; draw < HEXES_SAMPLED; draw++) {
    zeros += Number(values[Math.floor(scramble(draw, 1) * values.length)] === 0);
  }
  return zeros > HEXES_SAMPLED / 2;
}

/**
 * @param {World} world
 * @param {LayerData} layer
 * @param {number} cell
 * @returns {(Node | string)[]} nothing if the hex has none
 */
function layerValue(world, layer, cell) {
  if (world.mapTurn < world.series[layer.series].since) return [NOT_KEPT];
  const values = world.values(layer.series),
    value = values[cell];
  if (layer.values) {
    const { text = "none", color } = layer.values[value - 1] ?? {};
    return text === "none" ? [] : [swatch(color), text];
  }
  if (value === 0 && (layer.list || layer.type === "boolean" || layer.type === "cell" || mostlyZero(values))) return [];
  if (layer.type === "boolean") return ["yes"];
  if (layer.type === "cell") return [hexLink(world, world.linked(cell, value))];
  const territories = world.lists.get(layer.list)?.territories,
    entry = world.entry(layer.list, value);
  return [entry ? entryLink(entry, world.mapTurn) : (territories?.called(value).title ?? showNumber(value))];
}

/**
 * @param {World} world
 * @param {number} cell of the whole world
 */
function hexLink(world, cell) {
  return link({ cell: world.fromWhole(cell) }, world.address(cell));
}

/**
 * Rows for the entries that stand on a hex, and have no layer to say so.
 * @param {World} world
 * @param {number} cell
 * @param {Entry} [except]
 */
function rowsOfEntriesAt(world, cell, except) {
  return world
    .entriesAt(cell)
    .flatMap((entry) => (entry === except ? [] : row(entry.list.data.noun, entryLink(entry, world.mapTurn))));
}

class HexFacts {
  /** @type {Memo<{ turn: number, value: number }[][]>} */
  #stories = new Memo();

  /** @param {App} app */
  constructor(app) {
    const { world } = app;
    const rank = (/** @type {LayerData} */ layer) => (layer.list ? 2 : 0) + Number(world.series[layer.series].changes);
    this.app = app;
    /** Owners come first, and then what turns change. */
    this.layers = [...world.data.layers].sort((a, b) => rank(b) - rank(a));
    this.holders = world.territories.filter(({ series }) => series.changes);
  }

  /**
   * Who has held the hex, latest first.
   * @param {number} cell
   */
  #past(cell) {
    const { world, folds } = this.app;
    const stories = this.#stories.get([cell], () => this.holders.map(({ series }) => series.story(cell)));
    return this.holders.flatMap((territories, index) => {
      const { data } = territories;
      const story = stories[index].filter(({ value }, at) => value > 0 || at > 0).reverse();
      const items = folds.items(`held ${data.list}`, story, FEW_HOLDERS, ({ turn, value }) => {
        const entry = territories.entry(value),
          title = value > 0 ? territories.called(value, turn).title : "none";
        return [yearLink(turn), entry ? entryLink(entry, turn, { turn }) : title];
      });
      return section(`${data.title} here`, "ul", "dated", items);
    });
  }

  /**
   * @param {number} cell
   * @returns {Node[]}
   */
  describe(cell) {
    const { world, view } = this.app;
    const rows = this.layers.flatMap((layer) => {
      const shown = layerValue(world, layer, cell);
      if (shown.length === 0 && view.name !== `layer:${layer.name}`) return [];
      const [term, value] = row(spaced(layer.name), ...(shown.length > 0 ? shown : ["none"]));
      term.title = layer.doc ?? "";
      value.dataset.layer = layer.name;
      return [term, value];
    });
    const rings = ringsAround(world, cell),
      ring = rings?.distances.get(cell);
    const within = rings && ring ? row(`ring ${ring} of`, entryLink(rings.entry, world.turn)) : [];
    return [
      element("dl", "", ...rowsOfEntriesAt(world, cell), ...within, ...rows),
      ...(rings && !ring ? ringFacts(world, rings, true) : []),
      ...this.#past(cell),
    ];
  }
}
