// Chooses which marks and names a sheet has room for.

// A lettered mark that another would hide moves this many hex widths aside.
const STEP_ASIDE = 0.36;
// Above any rank.
const OPEN_RANK = 1e9;

/**
 * Those that were moved go last, to be drawn on top.
 * @param {Placed[]} marks in the order of drawing
 * @param {number} hex pixels
 */
function uncoverLetters(marks, hex) {
  const uppermost = new Map(marks.map((mark) => [mark.cell, mark])),
    hidden = new Set(marks.filter((mark) => mark.look.letters && uppermost.get(mark.cell)?.look !== mark.look));
  const moved = [...hidden].map((mark) => {
    const step = Math.min(hex * STEP_ASIDE, mark.size * 0.6);
    return { ...mark, x: mark.x + step, y: mark.y + step };
  });
  return [...marks.filter((mark) => !hidden.has(mark)), ...moved];
}

/**
 * Marks with no rank always show. Ranked ones show as room allows, best first, once the territories have their names.
 * @param {Lettering} lettering
 * @param {Placed[]} marks
 * @param {Entry | undefined} open it shows whatever its rank
 * @param {() => void} nameAreas
 * @returns {Placed[]} those to draw
 */
function arrangeMarks(lettering, marks, open, nameAreas) {
  const { width, height, scale } = lettering.frame.sight,
    area = width * height,
    { screen, markNames } = lettering.frame.world.style;
  const solidBox = (/** @type {Placed} */ { x, y, size }) => {
    const side = size * markNames.solid_share;
    return { x, y, angle: 0, width: side, height: side };
  };
  // An open town keeps the star of its capital.
  const opened = new Set(marks.flatMap(({ entry, cell }) => (open && entry === open ? cell : [])));
  const rank = (/** @type {Placed} */ mark) => (mark.look.rank ?? 0) + (opened.has(mark.cell) ? OPEN_RANK : 0);
  const shown = new Set(marks.filter(({ look }) => look.rank === undefined));
  const ranked = marks
    .filter((mark) => !shown.has(mark) && mark.x >= 0 && mark.y >= 0 && mark.x <= width && mark.y <= height)
    .sort((a, b) => rank(b) - rank(a));
  const apart = new Space(lettering.frame);
  const admit = (/** @type {Placed} */ mark) => {
    const box = solidBox(mark);
    if (!apart.fits(box) || !lettering.names.fits(box)) return;
    for (const space of [apart, lettering.marks]) space.take(box);
    shown.add(mark);
  };
  for (const mark of shown)
    if (mark.entry || mark.look.label || mark.look.letters) lettering.marks.take(solidBox(mark));
  const great = Math.ceil(area / screen.room_of_great);
  ranked.slice(0, great).forEach(admit);
  nameAreas();
  for (const mark of [...shown].reverse())
    if (mark.look.label && mark.look.rank === undefined) nameMark(lettering, mark);
  let named = 0;
  ranked.slice(0, Math.ceil(area / screen.room_of_ranked)).forEach((mark, index) => {
    if (index >= great) admit(mark);
    const wanted = shown.has(mark) && mark.look.label && named < area / screen.room_of_named;
    if (wanted) named += Number(nameMark(lettering, mark));
  });
  return uncoverLetters(
    marks.filter((mark) => shown.has(mark)),
    scale,
  );
}
