// Each hex's colour in a view: its paints, as src/present/map/paints.lua mixes them, and the light on its slope.

const RAMP_STEPS = 1024;

/**
 * @param {PaintData} paint
 * @returns {(value: number) => number} a colour, or -1 for none
 */
function colorPicker({ color, ramp, values }) {
  if (values) {
    const colors = [-1, ...values.map((value) => value.color ?? -1)];
    return (value) => colors[value] ?? -1;
  }
  if (!ramp) return () => color ?? -1;
  const low = ramp[0][0],
    span = ramp[ramp.length - 1][0] - low || 1,
    table = new Int32Array(RAMP_STEPS + 1);
  for (const shift of [0, 8, 16]) {
    /** @type {Stops} */
    const stops = ramp.map(([value, stop]) => [value, (stop >> shift) & 0xff]);
    table.forEach((_, step) => (table[step] |= Math.round(curve(stops, low + (span * step) / RAMP_STEPS)) << shift));
  }
  return (value) => table[Math.round(clamp((value - low) / span, 0, 1) * RAMP_STEPS)];
}

/**
 * The ids whose land a paint is limited to at the turn shown.
 * @param {World} world
 * @param {{ named?: PaintData["named"] }} paint
 */
function namedIds({ lists, mapTurn }, { named }) {
  const entries = [...(lists.get(named?.list)?.entries.values() ?? [])];
  const ids = entries.flatMap((entry) => (named && entry.stands(mapTurn) ? entry.ids(named.field, mapTurn) : []));
  return ids.filter((id) => id > 0);
}

/**
 * @param {World} world
 * @param {{ mask?: number, named?: PaintData["named"] }} paint
 * @returns {ArrayLike<number> | undefined} by cell; none for all
 */
function maskOf(world, paint) {
  const mask = world.optional(paint.mask);
  if (!paint.named) return mask;
  const ids = new Set(namedIds(world, paint)),
    owners = world.values(paint.named.series);
  return new Uint8Array(world.count).map((_, cell) => Number(ids.has(owners[cell]) && (!mask || mask[cell] !== 0)));
}

/**
 * Changes whenever the land that the paints' lists name does.
 * @param {World} world
 * @param {PaintData[]} paints
 */
function namedVersion(world, paints) {
  return paints.map((paint) => paint.named && [world.version([paint.named.series]), namedIds(world, paint)]).join(";");
}

/**
 * @param {World} world
 * @param {PaintData[]} paints
 * @param {Int32Array} colors painted over
 */
function applyPaints(world, paints, colors) {
  for (const paint of paints) {
    const mask = maskOf(world, paint),
      values = world.optional(paint.series);
    const pick = colorPicker(paint),
      share = Math.round(paint.opacity * 256);
    for (let cell = 0; cell < colors.length; cell++) {
      if (mask && !mask[cell]) continue;
      const color = pick(values ? values[cell] : 0);
      if (color >= 0) colors[cell] = mix(colors[cell], color, share);
    }
  }
  return colors;
}

/**
 * How much brighter each hex is than its paint: below 0 in shadow.
 * @param {World} world
 * @param {number} relief
 */
function lightOf(world, relief) {
  const { data } = world,
    { ground: style, shading } = world.style,
    light = new Float32Array(world.count);
  const land = world.values(data.land),
    sea = world.values(data.sea),
    height = world.optional(data.height);
  const strength = style.light_per_height * relief * (world.count / shading.tuned_for_hexes) ** shading.slope_power;
  /**
   * @param {number} x
   * @param {number} y
   * @param {number} side
   */
  const level = (x, y, side) => {
    const cell = world.beside(x, y, side);
    return !height || sea[cell] ? shading.sea_level : height[cell];
  };
  for (let y = 0, cell = 0; y < world.rows; y++) {
    for (let x = 0; x < world.columns; x++, cell++) {
      light[cell] = (scramble(cell, 0) * 2 - 1) * (land[cell] ? style.land_mottle : style.water_mottle);
      if (!land[cell]) continue;
      const rise = level(x, y, 1) - level(x, y, 4) + (level(x, y, 0) - level(x, y, 3)) / 2;
      light[cell] += clamp(rise * strength, -style.most_shade, style.most_light);
    }
  }
  return light;
}

class Palette {
  /** @type {Memo<Float32Array>} */
  #light = new Memo();
  /** @type {Memo<Int32Array>} */
  #still = new Memo();
  /** @type {Memo<Int32Array>} */
  #shaded = new Memo();

  /** @param {World} world */
  constructor(world) {
    this.world = world;
  }

  /**
   * In a canvas's byte order. It is the same array until a colour changes.
   * @param {View} view
   */
  colors(view) {
    const { world } = this,
      { land, sea, height } = world.data,
      { shading } = world.style;
    const light = this.#light.get([view.relief, world.version([land, sea, height])], () => lightOf(world, view.relief));
    const reads = view.paints.map((paint) => [paint.mask, paint.series]);
    const moving = reads.findIndex(
      (pair, at) => view.paints[at].named || pair.some((read) => read !== undefined && world.series[read].changes),
    );
    const split = moving < 0 ? reads.length : moving;
    return this.#shaded.get([view, light, world.version(reads.flat()), namedVersion(world, view.paints)], () => {
      const still = this.#still.get([view], () =>
        applyPaints(world, view.paints.slice(0, split), new Int32Array(world.count)),
      );
      const colors = applyPaints(world, view.paints.slice(split), still.slice());
      for (let cell = 0; cell < colors.length; cell++) {
        const color = colors[cell],
          shade = Math.min(light[cell], 0),
          glare = Math.max(light[cell], 0) * shading.glare;
        colors[cell] = 0;
        for (let channel = 0; channel < 3; channel++) {
          const value = (color >> (16 - 8 * channel)) & 0xff,
            lit = value * (1 + shade * shading.shade_tint[channel]) + (shading.sunlight[channel] - value) * glare;
          colors[cell] |= clamp(lit, 0, 255) << (8 * channel);
        }
      }
      return colors;
    });
  }
}

/**
 * A view of one layer alone, so that every layer can be seen.
 * @param {World} world
 * @param {LayerData} layer
 * @returns {View}
 */
function layerView(world, layer) {
  const palette = world.style.territories.palette.map(readColor),
    { screen } = world.style,
    title = spaced(layer.name);
  const ground = [
    { color: readColor(screen.plain_water), opacity: 1 },
    { color: readColor(screen.plain_land), mask: world.data.land, opacity: 1 },
  ];
  const view = {
    name: `layer:${layer.name}`,
    title,
    doc: layer.doc,
    relief: 0.3,
    blend: 0,
    marks: [],
    lines: [],
    labels: [],
  };
  if (layer.list) {
    const territories =
      world.territories.find(({ data }) => data.series === layer.series) ??
      new Territories(world, { series: layer.series, list: layer.list, title, colors: {} });
    return { ...view, paints: ground, territories };
  }
  /** @type {PaintData} */
  const paint = { series: layer.series, opacity: 1, legend: title };
  if (layer.values) {
    paint.values = layer.values.map(({ text, color }, index) => ({
      text,
      color: text === "none" ? undefined : (color ?? palette[index % palette.length]),
    }));
  } else if (layer.type === "boolean") {
    paint.values = [{ text: "yes", color: palette[0] }];
  } else {
    const [low, high] = world.series[layer.series].range(),
      span = high - low || 1;
    paint.ramp = screen.layer_ramp.map((color, at, all) => [low + (span * at) / (all.length - 1), readColor(color)]);
    // Where nothing is below 0, 0 means that there is none.
    if (low === 0) paint.mask = layer.series;
  }
  return { ...view, paints: [...ground, paint] };
}
