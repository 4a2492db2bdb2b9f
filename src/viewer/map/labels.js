// The names of territories and marks.

/**
 * The sizes of names, in CSS pixels.
 * @param {Frame} frame
 */
function nameSizes({ world }) {
  const { labels, markNames, screen } = world.style,
    [smallest, largest, mark] = [labels.smallest, labels.largest, labels.mark].map((size) => size * screen.type_scale);
  return { smallest, largest, mark, largestMark: mark * markNames.largest };
}

/**
 * Writes a name in capitals, with the rest of its title above or below it if that can be read.
 * @param {Lettering} lettering
 * @param {{ name: string, title: string }} called
 * @param {{ spot: Spot, size: number }[]} places best first
 * @param {Entry | undefined} entry
 * @returns {Spot | undefined} where it went
 */
function nameTerritory(lettering, { name, title }, places, entry) {
  const { labels, territoryNames } = lettering.frame.world.style,
    { spacing, form_size: formSize, line_height: line } = territoryNames,
    { smallest } = nameSizes(lettering.frame);
  const text = name.toUpperCase(),
    ems = lettering.width(text, spacing);
  const side = title.endsWith(` ${name}`) ? -1 : title.startsWith(`${name} `) ? 1 : 0,
    form = side < 0 ? title.slice(0, -name.length - 1) : title.slice(name.length + 1);
  const boxes = places.map(({ spot, size: fitted }) => {
    const size = Math.max(fitted, smallest),
      titled = side !== 0 && size * formSize >= smallest;
    const width = size * Math.max(ems, titled ? lettering.width(form, 0, "italic") * formSize : 0);
    return { ...spot, size, titled, width, height: size * (titled ? line + formSize : 0.9) };
  });
  // It keeps off the marks if it can, but it matters more than they do.
  const box = boxes.find((tried) => lettering.clear(tried)) ?? boxes.find((tried) => lettering.names.fits(tried));
  if (!box) return undefined;
  const { size, titled } = box,
    pen = { color: labels.ink, halo: labels.halo };
  lettering.names.take(box, entry);
  lettering.write(text, box, { ...pen, size, spacing, drop: titled ? -side * size * 0.28 : 0 });
  if (titled) lettering.write(form, box, { ...pen, size: size * formSize, slant: "italic", drop: side * size * 0.48 });
  return box;
}

/**
 * @param {Lettering} lettering
 * @param {Territories} territories
 * @param {Areas} areas
 * @param {Map<number, Spot>} settled where each name was last; it is kept up to date
 */
function nameTerritories(lettering, territories, areas, settled) {
  const { labels, territoryNames: style } = lettering.frame.world.style,
    { smallest, largest } = nameSizes(lettering.frame);
  for (const id of areas.largest.slice(0, labels.territories)) {
    const { name, title } = territories.called(id);
    if (name === undefined) continue;
    const ems = lettering.width(name.toUpperCase(), style.spacing),
      before = settled.get(id);
    const places = [...areas.spots(id), ...(before ? [{ spot: before, liking: style.moves_from }] : [])]
      .map(({ spot, liking }) => ({ spot, liking, size: Math.min(areas.fit(id, spot, ems), largest) }))
      .filter(({ size }) => size >= smallest * style.least_fit)
      .sort((a, b) => b.size * b.liking - a.size * a.liking);
    const spot = nameTerritory(lettering, { name, title }, places, territories.entry(id));
    if (spot) settled.set(id, spot);
  }
}

/**
 * Beside the mark, on any side that has room.
 * @param {Lettering} lettering
 * @param {Placed} mark
 * @returns {boolean} whether one had
 */
function nameMark(lettering, mark) {
  const { labels, markNames: style } = lettering.frame.world.style,
    sizes = nameSizes(lettering.frame),
    { look, x, y, size: side } = mark,
    text = look.label ?? "";
  const size = clamp(side * (look.rank === undefined ? style.size : style.ranked_size), sizes.mark, sizes.largestMark),
    width = lettering.width(text, 0) * size,
    height = size * style.capital_height;
  const gap = Math.max(side / 2 + 2, (side * style.solid_share) / 2 + SURVEY_STEP),
    across = gap + width / 2,
    down = gap + height / 2;
  const boxes = [
    [across, 0],
    [-across, 0],
    [0, down],
    [0, -down],
  ].map(([dx, dy]) => ({ x: x + dx, y: y + dy, angle: 0, width, height }));
  // A mark with no rank is named even if that hides another.
  const box =
    boxes.find((tried) => lettering.clear(tried)) ??
    boxes.find((tried) => look.rank === undefined && lettering.names.fits(tried));
  if (!box) return false;
  lettering.names.take(box, subjectOf(lettering.frame.world, mark));
  lettering.write(text, box, { size, color: labels.ink, halo: labels.halo });
  return true;
}
