// Saves of 1.0.0 hold rules that send the page its data in that release's form, which has no `lists`.

/**
 * @param {string} name
 * @param {Fields[]} rows
 * @returns {ListData}
 */
function listOfRows(name, rows) {
  const column = (/** @type {string} */ field) => [field, rows.map((row) => row[field] ?? false)];
  return {
    name,
    noun: spaced(name).replace(/s$/, ""),
    ids: rows.map((_, index) => index + 1),
    columns: Object.fromEntries(["name", "title", "cell"].map(column)),
    leftOut: 0,
  };
}

/**
 * @param {WorldData | FirstWorldData} sent
 * @returns {WorldData}
 */
function upgraded(sent) {
  if ("lists" in sent) return sent;
  /** @type {Map<string, Fields[]>} */
  const rows = new Map();
  for (const { list, name, cell } of sent.places) obtain(rows, list, () => []).push({ name, cell });
  const lists = [...rows].map(([name, entries]) => listOfRows(name, entries));
  const territories = sent.territories.map(({ entries, ...source }) => {
    const forms = entries.map(({ names }) =>
      names.map(([from, name, title]) => /** @type {Form} */ ([from, { name, title }])),
    );
    const last = forms.map((list) => list[list.length - 1][1]);
    lists.push({ ...listOfRows(source.list, last), past: Object.fromEntries(forms.map((list, at) => [at + 1, list])) });
    return { ...source, colors: entries.map((entry) => entry.lastColor ?? entry.color ?? false) };
  });
  const views = sent.views.map((view) => ({ ...view, lines: [], labels: [] }));
  return { ...sent, lists, territories, views, lines: [], labels: [] };
}

/**
 * Those rules send the seas as points, with the room round each.
 * @param {Lettering} lettering
 */
function nameFirstSeas(lettering) {
  const { frame } = lettering,
    { data, columns } = frame.world,
    across = columns + 0.5;
  const pen = { color: `${data.style.labels.water_ink}b8`, slant: "italic", spacing: 0.22 };
  for (const sea of data.seas ?? []) {
    const ems = lettering.width(sea.name, pen.spacing, pen.slant),
      room = sea.room * across * frame.sight.scale;
    const size = Math.min(room * Math.min(0.26, 1.8 / ems), LARGEST_PLACE),
      y = frame.top((sea.y * across) / ROW_HEIGHT);
    for (const x of size < SMALLEST_NAME * 0.8 ? [] : frame.copies(sea.x * across)) {
      const box = { x: frame.left(x), y, angle: 0, width: size * ems, height: size };
      if (!lettering.clear(box)) continue;
      lettering.names.take(box);
      lettering.write(sea.name, box, { ...pen, size });
    }
  }
}
