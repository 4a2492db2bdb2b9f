// The legend: what the view shows at the turn shown.

const FEW_RANKED = 10,
  // A longer name takes two columns, and one twice as long takes all three.
  LETTERS_TO_A_COLUMN = 11,
  ICON_SIDE = 20;

/**
 * @param {Node | string} icon
 * @param {string} text
 */
function legendEntry(icon, text) {
  const made = element("li", "", icon, element("span", "name", text));
  const columns = text.length <= LETTERS_TO_A_COLUMN ? 1 : text.length <= 2.4 * LETTERS_TO_A_COLUMN ? 2 : 3;
  made.style.gridColumn = `span ${columns}`;
  return made;
}

/** @param {(context: CanvasRenderingContext2D) => void} draw round the origin */
function legendIcon(draw) {
  const canvas = element("canvas", ""),
    side = ICON_SIDE * devicePixelRatio,
    context = blank(canvas, side, side);
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, side / 2, side / 2);
  draw(context);
  return canvas;
}

/**
 * One entry for each caption, in their order.
 * @template {{ legend?: string }} Kind
 * @param {(Kind | undefined)[]} looks
 * @param {(context: CanvasRenderingContext2D, look: Kind) => void} draw
 */
function legendEntries(looks, draw) {
  const byText = new Map(looks.flatMap((look) => (look?.legend ? [[look.legend, look]] : [])));
  return [...byText]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([text, look]) =>
      legendEntry(
        legendIcon((context) => draw(context, look)),
        text,
      ),
    );
}

/** @param {Stops} ramp */
function legendRamp(ramp) {
  const low = ramp[0][0],
    high = ramp[ramp.length - 1][0],
    bar = element("div", "ramp");
  const stops = ramp.map(([value, color]) => `${cssColor(color)} ${((value - low) / (high - low || 1)) * 100}%`);
  bar.style.background = `linear-gradient(to right, ${stops[0]}, ${stops.join()})`;
  return [
    bar,
    element("div", "ends", ...[low, (low + high) / 2, high].map((at) => element("span", "", showNumber(at)))),
  ];
}

/**
 * The values that occur under a mask.
 * @param {World} world
 * @param {{ mask?: number, series?: number, named?: PaintData["named"] }} rule
 */
function occurring(world, rule) {
  const mask = maskOf(world, rule),
    values = world.optional(rule.series),
    found = new Set();
  for (let cell = 0, last = NaN; cell < world.count; cell++) {
    if (mask && !mask[cell]) continue;
    if (!values) return found.add(0);
    if (values[cell] !== last) found.add((last = values[cell]));
  }
  return found;
}

class Legend {
  #shown = new Memo();
  #key = new Memo();

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.world = app.world;
  }

  /** @param {Territories} territories */
  #ranking(territories) {
    const { world } = this;
    const items = this.app.folds.items("ranking", territories.ranking, FEW_RANKED, ({ id, hexes }) => [
      link(
        territories.entry(id) ? { entry: territories.entry(id)?.key } : { cell: territories.owners.indexOf(id) },
        swatch(territories.color(id)),
        element("span", "name", territories.called(id).title),
        element("span", "aside", world.shareOfLand(hexes)),
      ),
    ]);
    return section(territories.data.title, "ul", "shares", items);
  }

  /**
   * @param {View} view
   * @returns {Node[]}
   */
  #makeKey(view) {
    const { world } = this,
      sections = [],
      key = [];
    for (const paint of view.paints) {
      const found = paint.legend === undefined ? undefined : occurring(world, paint),
        heading = paint.legend ?? "";
      if (!found || found.size === 0) continue;
      const entries = (paint.values ?? []).flatMap(({ text, color }, index) =>
        color !== undefined && found.has(index + 1) ? [legendEntry(swatch(color), text)] : [],
      );
      if (paint.series === undefined) key.push(legendEntry(swatch(paint.color), heading));
      else if (paint.ramp) sections.push(element("h2", "", heading), ...legendRamp(paint.ramp));
      else sections.push(...section(heading, "ul", "", entries));
    }
    if (view.doc) sections.push(element("p", "aside", view.doc));
    // What stands on the map matters more than its scenery.
    for (const mark of [...view.marks].sort((a, b) => Number(!a.list) - Number(!b.list))) {
      const looks = mark.sites
        ? standingSites(world, mark).map((site) => site.look)
        : [...occurring(world, mark)].map((value) => mark.looks?.[value] ?? mark.look);
      key.push(...legendEntries(looks, (context, look) => drawSymbol(context, world, look, ICON_SIDE - 2)));
    }
    for (const line of view.lines) {
      const looks = openPaths(world, line).map(([look]) => line.looks[look]),
        sample = new Path2D(`M ${2 - ICON_SIDE / 2} 0 H ${ICON_SIDE / 2 - 2}`);
      key.push(
        ...legendEntries(looks, (context, look) => {
          strokeLine(context, sample, world.style.screen.behind_lines, ICON_SIDE / 2);
          strokePath(context, sample, { ...look, opacity: 1 }, 1);
        }),
      );
    }
    const compare = view.marks.some(({ list }) => list === world.data.starts?.list) ? compareLink(world) : [];
    return [...compare, ...section("Key", "ul", "", key), ...sections];
  }

  /** @param {View} view */
  update(view) {
    const { world } = this,
      territories = view.untinted ? undefined : view.territories;
    const reads = [...view.paints, ...view.marks].flatMap((rule) => [rule.mask, rule.series]);
    const listed = [
      ...view.marks.map((mark) => standingSites(world, mark).map(({ look }) => look.legend)),
      ...view.lines.map((line) => openPaths(world, line).map(([look]) => line.looks[look].legend)),
    ];
    const version = world.version(reads) + namedVersion(world, view.paints);
    this.#key.get([view, version, listed.map((captions) => [...new Set(captions)]).join()], () =>
      byId("key").replaceChildren(...this.#makeKey(view)),
    );
    this.#shown.get([territories, world.mapTurn, this.app.folds.version], () =>
      refill(byId("ranking"), territories ? this.#ranking(territories) : []),
    );
  }
}
