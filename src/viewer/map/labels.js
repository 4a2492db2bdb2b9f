// The names of territories and marks.

const SMALLEST_NAME = 10.5,
  LARGEST_NAME = 30,
  MARK_NAME = 13,
  LARGEST_MARK_NAME = 17,
  LEAST_FIT = 0.42;
const NAME_SPACING = 0.13,
  FORM_SIZE = 0.58;
// A name stays where it was until another place is this much better, so that it does not dance as turns pass.
const LOYALTY = 1.3;

/**
 * Writes a name in capitals, with the rest of its title above or below it if that can be read.
 * @param {Lettering} lettering
 * @param {{ name: string, title: string }} called
 * @param {{ spot: Spot, size: number }[]} places best first
 * @param {Entry | undefined} entry
 * @returns {Spot | undefined} where it went
 */
function nameTerritory(lettering, { name, title }, places, entry) {
  const { ink, halo } = lettering.frame.world.data.style.labels,
    text = name.toUpperCase(),
    ems = lettering.width(text, NAME_SPACING);
  const side = title.endsWith(` ${name}`) ? -1 : title.startsWith(`${name} `) ? 1 : 0,
    form = side < 0 ? title.slice(0, -name.length - 1) : title.slice(name.length + 1);
  const boxes = places.map(({ spot, size: fitted }) => {
    const size = Math.max(fitted, SMALLEST_NAME),
      titled = side !== 0 && size * FORM_SIZE >= SMALLEST_NAME;
    const width = size * Math.max(ems, titled ? lettering.width(form, 0, "italic") * FORM_SIZE : 0);
    return { ...spot, size, titled, width, height: size * (titled ? LINE_HEIGHT + FORM_SIZE : 0.9) };
  });
  // It keeps off the marks if it can, but it matters more than they do.
  const box = boxes.find((tried) => lettering.clear(tried)) ?? boxes.find((tried) => lettering.names.fits(tried));
  if (!box) return undefined;
  const { size, titled } = box,
    pen = { color: ink, halo };
  lettering.names.take(box, entry);
  lettering.write(text, box, { ...pen, size, spacing: NAME_SPACING, drop: titled ? -side * size * 0.28 : 0 });
  if (titled) lettering.write(form, box, { ...pen, size: size * FORM_SIZE, slant: "italic", drop: side * size * 0.48 });
  return box;
}

/**
 * @param {Lettering} lettering
 * @param {Territories} territories
 * @param {Areas} areas
 * @param {Map<number, Spot>} settled where each name was last; it is kept up to date
 */
function nameTerritories(lettering, territories, areas, settled) {
  for (const id of areas.largest.slice(0, lettering.frame.world.data.style.labels.territories)) {
    if (territories.forgotten(id)) continue;
    const called = territories.called(id),
      ems = lettering.width(called.name.toUpperCase(), NAME_SPACING),
      before = settled.get(id);
    const places = [...areas.spots(id), ...(before ? [{ spot: before, liking: LOYALTY }] : [])]
      .map(({ spot, liking }) => ({ spot, liking, size: Math.min(areas.fit(id, spot, ems), LARGEST_NAME) }))
      .filter(({ size }) => size >= SMALLEST_NAME * LEAST_FIT)
      .sort((a, b) => b.size * b.liking - a.size * a.liking);
    const spot = nameTerritory(lettering, called, places, territories.entry(id));
    if (spot) settled.set(id, spot);
  }
}

/**
 * Beside the mark, on any side that has room.
 * @param {Lettering} lettering
 * @param {Placed} mark
 * @returns {boolean} whether one had
 */
function nameMark(lettering, { look, x, y, size: side, entry }) {
  const { ink, halo } = lettering.frame.world.data.style.labels,
    text = look.label ?? "";
  const size = clamp(side * 0.6, MARK_NAME, LARGEST_MARK_NAME),
    width = lettering.width(text, 0) * size,
    height = size * 0.7;
  const gap = Math.max(side / 2 + 2, (side * SOLID_SHARE) / 2 + SURVEY_STEP),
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
  lettering.names.take(box, entry);
  lettering.write(text, box, { size, color: ink, halo });
  return true;
}
