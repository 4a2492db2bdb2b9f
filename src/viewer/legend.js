// The legend: what the view shows at the turn shown.

const MOST_RANKED = 15,
  ICON_SIDE = 20;

/**
 * @param {Node} icon
 * @param {string} text
 */
function legendEntry(icon, text) {
  const name = element("span", "name", text);
  name.title = text;
  return element("li", "", icon, name);
}

/**
 * @param {World} world
 * @param {Look} look
 */
function legendIcon(world, look) {
  const canvas = element("canvas", ""),
    side = ICON_SIDE * devicePixelRatio,
    context = blank(canvas, side, side);
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, side / 2, side / 2);
  drawSymbol(context, world, look, ICON_SIDE - 2);
  return canvas;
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
 * @param {{ mask?: number, series?: number }} rule
 */
function occurring(world, rule) {
  const mask = world.optional(rule.mask),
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
  /** @type {Memo<Node[]>} */
  #key = new Memo();

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.world = app.world;
  }

  /** @param {Territories} territories */
  #ranking(territories) {
    const { ranking } = territories,
      land = this.world.values(this.world.data.land);
    let total = 0;
    for (let cell = 0; cell < land.length; cell++) total += land[cell];
    const entries = ranking.slice(0, MOST_RANKED).map(({ id, hexes }) => {
      const percent = Math.round((100 * hexes) / Math.max(total, hexes));
      const button = element(
        "button",
        "",
        swatch(territories.color(id)),
        element("span", "name", territories.called(id).title),
        element("span", "share", percent > 0 ? `${percent}%` : "<1%"),
      );
      button.addEventListener("click", () => this.app.findTerritory(territories, id));
      return element("li", "", button);
    });
    if (ranking.length > MOST_RANKED) entries.push(element("li", "share", `and ${ranking.length - MOST_RANKED} more`));
    return [element("h2", "", territories.data.title), element("ul", "shares", ...entries)];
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
      if (!found || (found.size === 0 && paint.series === undefined)) continue;
      const entries = (paint.values ?? []).flatMap(({ text, color }, index) =>
        color !== undefined && found.has(index + 1) ? [legendEntry(swatch(color), text)] : [],
      );
      if (paint.series === undefined) key.push(legendEntry(swatch(paint.color ?? 0), heading));
      else
        sections.push(
          element("h2", "", heading),
          ...(paint.ramp ? legendRamp(paint.ramp) : [element("ul", "", ...entries)]),
        );
    }
    if (view.doc) sections.push(element("p", "share", view.doc));
    for (const mark of view.marks) {
      const looks = mark.sites
        ? standingSites(world, view, mark).map((site) => site.look)
        : [...occurring(world, mark)].map((value) => mark.looks?.[value] ?? mark.look);
      const byText = new Map(looks.flatMap((look) => (look?.legend ? [[look.legend, look]] : [])));
      for (const [text, look] of [...byText].sort(([a], [b]) => (a < b ? -1 : 1))) {
        key.push(legendEntry(legendIcon(world, look), text));
      }
    }
    return key.length > 0 ? [...sections, element("h2", "", "Key"), element("ul", "", ...key)] : sections;
  }

  /** @param {View} view */
  update(view) {
    const { world } = this,
      { territories } = view;
    const reads = [...view.paints, ...view.marks].flatMap((rule) => [rule.mask, rule.series]);
    const listed = view.marks.map((mark) => standingSites(world, view, mark).length > 0).join();
    const key = this.#key.get([view, world.version(reads), listed], () => this.#makeKey(view));
    this.#shown.get([key, territories?.ranking, territories?.series.changes && world.turn], () => {
      byId("legend").replaceChildren(...(territories ? this.#ranking(territories) : []), ...key);
    });
  }
}
