// The names of `label` rules: seas, rivers, ranges and the like. More of them fit as the map grows.

// A name that does not fit inside its place may lie along it, and be this much longer.
const OVERHANG = 1.5,
  STEEPEST = 1.2;

/** @typedef {{ entry: Entry, text: string, boxes: (Box & { size: number })[] }} PlaceName with the best box first */

/**
 * Beside the straightest stretches of a course.
 * @param {Frame} frame
 * @param {number[][]} hexes its x, y and cell
 * @param {Values} links
 * @param {number} ems
 * @param {number} size
 */
function boxesAlong(frame, hexes, links, ems, size) {
  const { world, sight } = frame,
    width = ems * size,
    steps = Math.ceil(width / sight.scale);
  const own = new Set(hexes.map(([, , cell]) => cell));
  const stretches = hexes.flatMap(([x, y, cell]) => {
    const points = [frame.center(x, y)];
    while (points.length <= steps && own.has(cell)) {
      const next = world.linked(cell, links[cell]),
        side = [0, 1, 2, 3, 4, 5].find((tried) => world.beside(x, y, tried) === next);
      if (side === undefined) break;
      [x, y, cell] = [x + SIDE_DX[y & 1][side], y + SIDE_DY[side], next];
      points.push(frame.center(x, y));
    }
    return points.length > steps ? [axisOf(points.map(([left, top]) => ({ x: left, y: top })))] : [];
  });
  const awkward = (/** @type {Box} */ { height, angle }) => height / sight.scale + Math.abs(angle) / 2;
  return stretches
    .sort((a, b) => awkward(a) - awkward(b))
    .flatMap(({ x, y, angle, height }) =>
      [-1, 1].map((side) => {
        const away = side * (size * 0.65 + height * 0.2);
        return { x: x - Math.sin(angle) * away, y: y + Math.cos(angle) * away, angle, size, width, height: size * 0.8 };
      }),
    );
}

/**
 * Inside an area, or else along it.
 * @param {Areas} areas
 * @param {number} id
 * @param {number} ems
 * @param {number} smallest
 * @param {number} largest
 */
function boxesOver(areas, id, ems, smallest, largest) {
  const places = areas
    .spots(id)
    .map(({ spot, liking }) => ({ ...spot, liking, size: Math.min(areas.fit(id, spot, ems) * 0.8, largest) }))
    .filter(({ size }) => size >= smallest)
    .sort((a, b) => b.size * b.liking - a.size * a.liking);
  const { x, y, angle, width, height } = axisOf(areas.points.get(id) ?? []);
  const size = Math.min((width * 0.8) / ems, largest, nameSizes(areas.frame).largestMark),
    slant = width < height * 1.4 ? 0 : clamp(angle, -STEEPEST, STEEPEST);
  // The middle of a sea that rings the land is not at sea.
  const inside = areas.points.get(id)?.some((point) => Math.hypot(point.x - x, point.y - y) < SURVEY_STEP * 2);
  if (inside && places.length === 0 && width * OVERHANG >= ems * smallest) {
    for (const drop of [0, -1, 1]) {
      places.push({ x, y: y + drop * smallest * 1.5, angle: slant, liking: 0, size: Math.max(size, smallest) });
    }
  }
  return places.map((place) => ({ ...place, width: place.size * ems, height: place.size }));
}

class PlaceNames {
  /** @type {Memo<PlaceName[][]>} by rule */
  #names = new Memo();

  /**
   * @param {Lettering} lettering
   * @param {LabelData} rule
   * @param {(series: number) => Areas} areasOf
   * @returns {PlaceName[]}
   */
  #plan(lettering, rule, areasOf) {
    const { frame } = lettering,
      { world } = frame,
      ids = world.values(rule.series),
      links = world.facts.step > 1 ? undefined : world.optional(rule.along);
    const sizes = nameSizes(frame),
      smallest = Math.max(rule.smallest * frame.unit, sizes.smallest),
      largest = clamp(rule.largest * Math.max(frame.unit, frame.pen), smallest, world.style.screen.largest_place_name);
    /** @type {Map<number, number[][]>} */
    const courses = new Map();
    if (links && frame.deformed) {
      frame.eachHex((x, y, cell) => ids[cell] > 0 && obtain(courses, ids[cell], () => []).push([x, y, cell]));
    }
    const longest = [...courses].sort((a, b) => b[1].length - a[1].length).map(([id]) => id);
    return (rule.along === undefined ? areasOf(rule.series).largest : longest)
      .flatMap((id) => world.entry(rule.list, id) ?? [])
      .filter((entry) => rule.kind === undefined || entry.value("kind", world.mapTurn) === rule.kind)
      .slice(0, rule.most)
      .map((entry) => {
        const { title } = entry.called(world.mapTurn),
          text = rule.capitals ? title.toUpperCase() : title;
        const ems = lettering.width(text, rule.spacing, rule.italic ? "italic" : ""),
          size = clamp(frame.sight.scale * 0.4, smallest, Math.min(largest, sizes.largestMark));
        const boxes = links
          ? boxesAlong(frame, courses.get(entry.id) ?? [], links, ems, size)
          : boxesOver(areasOf(rule.series), entry.id, ems, smallest, largest);
        return { entry, text, boxes };
      });
  }

  /**
   * @param {Lettering} lettering
   * @param {View} view
   */
  write(lettering, view) {
    const { frame } = lettering,
      { world } = frame;
    const hexes = world.version(view.labels.flatMap(({ series, along }) => [series, along])),
      names = view.labels.map(({ list }) => world.lists.get(list)?.version(["name", "title", "kind"], world.mapTurn));
    const plans = this.#names.get([frame, view, hexes, names.join()], () => {
      /** @type {Map<number, Areas>} */
      const surveyed = new Map();
      const areasOf = (/** @type {number} */ series) =>
        obtain(surveyed, series, () => {
          const measured = { keys: new Int32Array(frame.cells.length), depth: new Uint16Array(frame.cells.length) };
          frame.measure(world.values(series), measured.keys, measured.depth, 0);
          return new Areas(frame, measured);
        });
      return view.labels.map((rule) => this.#plan(lettering, rule, areasOf));
    });
    view.labels.forEach(({ color, halo, italic, spacing }, index) => {
      const pen = { color: cssColor(color), halo: halo === undefined ? halo : cssColor(halo), spacing };
      for (const { entry, text, boxes } of plans[index]) {
        const box = boxes.find((tried) => lettering.clear(tried));
        if (!box) continue;
        lettering.names.take(box, entry);
        lettering.write(text, box, { ...pen, size: box.size, slant: italic ? "italic" : "" });
      }
    });
  }
}
