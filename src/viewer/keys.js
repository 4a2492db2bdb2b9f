// The keyboard, and the buttons that do the same.

const ZOOM_STEP = 1.7,
  PAN_STEP = 140,
  CURSOR_MARGIN = 0.15;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Puts the cursor in the middle if it is not in sight, else moves it by a hex. The map follows it.
 * @param {App} app
 * @param {number} right
 * @param {number} down
 */
function moveCursor(app, right, down) {
  const { camera, world } = app,
    [x, y, scale] = camera.goal;
  /** How far the cursor is from the middle, as a share of the sight. */
  const reach = () => {
    const [across, below] = world.middle(app.cursor);
    return (
      scale * Math.max(Math.abs(camera.nearest(across, x) - x) / camera.width, Math.abs(below - y) / camera.height)
    );
  };
  if (app.cursor < 0 || reach() > 0.5) app.cursor = world.cell(Math.floor(x), Math.floor(y / ROW_HEIGHT));
  const [column, line] = world.xy(app.cursor);
  app.cursor = world.cell(column + right, line + down);
  if (reach() > 0.5 - CURSOR_MARGIN) app.flyTo(...world.middle(app.cursor), scale);
  app.redraw();
}

/** @param {App} app */
function closeFacts(app) {
  if (byId("inspector").contains(document.activeElement)) byId("map").focus();
  app.close();
}

/**
 * @param {App} app
 * @returns {Record<string, () => void>} by key
 */
function keyActions(app) {
  const { camera, world } = app;
  const zoom = (/** @type {number} */ factor) => () => {
    const [x, y, scale] = camera.goal,
      [across, down] = app.cursor < 0 ? [x, y] : world.middle(app.cursor);
    app.flyTo(across, down, scale * factor);
  };
  const step = (/** @type {number} */ turns) => () => app.timeline.jump(world.turn + turns);
  /** @type {Record<string, () => void>} */
  const actions = {
    "+": zoom(ZOOM_STEP),
    "=": zoom(ZOOM_STEP),
    "-": zoom(1 / ZOOM_STEP),
    0: () => app.flyTo(camera.across / 2, camera.down / 2, 0),
    ",": step(-1),
    ".": step(1),
    "<": step(-10),
    ">": step(10),
    Home: step(-Infinity),
    End: step(Infinity),
    " ": () => app.timeline.toggle(),
    "/": () => byId("search").focus(),
    m: () => app.ruler.toggle(),
    M: () => app.ruler.toggle(),
    Backspace: () => (app.ruler.active ? app.ruler.undo() : app.address.back()),
    Enter: () => {
      moveCursor(app, 0, 0);
      if (app.ruler.active) app.ruler.add(app.cursor);
      else app.inspect(app.cursor);
    },
    Escape: () => (app.ruler.active ? app.ruler.toggle() : closeFacts(app)),
  };
  for (const [key, [right, down]] of Object.entries(ARROWS)) {
    actions[key] = () => moveCursor(app, right, down);
    actions[`Shift${key}`] = () => {
      const [x, y, scale] = camera.goal;
      app.cursor = -1;
      app.flyTo(x + (right * PAN_STEP) / scale, y + (down * PAN_STEP) / scale, scale);
    };
  }
  app.views.slice(0, 9).forEach((view, index) => (actions[index + 1] = () => app.show(view.name)));
  return actions;
}

/** @param {App} app */
function listenToKeys(app) {
  const actions = keyActions(app),
    map = byId("map");
  let pointing = false;
  document.addEventListener("keydown", (event) => {
    pointing = false;
    const target = /** @type {HTMLElement} */ (event.target),
      action = (event.shiftKey && actions[`Shift${event.key}`]) || actions[event.key];
    const typing = target.matches("select, input:not([type=range])");
    const own = target.matches("button") ? /^( |Enter)$/ : target.matches("input") ? /^(Arrow|Home|End)/ : undefined;
    if (!action || typing || own?.test(event.key) || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (event.key in ARROWS) map.focus();
    action();
  });
  map.addEventListener("focus", () => pointing || moveCursor(app, 0, 0));
  document.addEventListener("pointerdown", () => ([pointing, app.cursor] = [true, -1]), true);
  // A control that was clicked gives the keys back to the map, or Space would press it again.
  for (const [type, controls] of Object.entries({ click: "button, button *", change: "select" })) {
    document.addEventListener(type, ({ target }) => {
      if (pointing && /** @type {Element} */ (target).matches(controls)) map.focus({ preventScroll: true });
    });
  }
  const buttons = { "zoom-in": "+", "zoom-out": "-", "zoom-fit": "0", measure: "m" };
  for (const [id, key] of Object.entries(buttons)) byId(id).addEventListener("click", actions[key]);
  byId("hex-close").addEventListener("click", () => closeFacts(app));
  byId("back").addEventListener("click", () => app.address.back());
}
