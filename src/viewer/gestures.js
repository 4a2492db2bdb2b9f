// Mouse, touch and keyboard.

const TAP_SLOP = 6,
  ZOOM_STEP = 1.7,
  ZOOM_PER_WHEEL_PIXEL = 0.002,
  PINCH_GAIN = 5,
  WHEEL_LINE = 33,
  PAN_STEP = 140;

/** @param {App} app */
function listenToPointers(app) {
  const { camera } = app,
    { canvas } = app.renderer;
  /** @type {Map<number, { x: number, y: number }>} */
  const pointers = new Map();
  let travelled = 0;
  const grip = () => {
    const [first, second = first] = pointers.values();
    return {
      x: (first.x + second.x) / 2,
      y: (first.y + second.y) / 2,
      span: Math.hypot(first.x - second.x, first.y - second.y),
    };
  };
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
    travelled = pointers.size > 1 ? Infinity : 0;
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    pointers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
    const after = grip();
    travelled += Math.hypot(after.x - before.x, after.y - before.y);
    if (travelled <= TAP_SLOP) return;
    camera.drag(after.x - before.x, after.y - before.y);
    if (before.span > 0 && after.span > 0) camera.zoom(after.span / before.span, after.x, after.y);
    app.moved();
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travelled <= TAP_SLOP)
      app.select(app.renderer.cellAt(event.offsetX, event.offsetY));
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A touchpad's pinch arrives as a wheel with Ctrl held, in small steps.
      const pixels = clamp(event.deltaY * (event.deltaMode ? WHEEL_LINE : event.ctrlKey ? PINCH_GAIN : 1), -300, 300);
      camera.zoom(Math.exp(-pixels * ZOOM_PER_WHEEL_PIXEL), event.offsetX, event.offsetY);
      app.moved();
    },
    { passive: false },
  );
}

/** @param {App} app */
function listenToKeys(app) {
  const { camera, world } = app;
  /**
   * @param {number} right
   * @param {number} down steps
   * @param {number} factor
   */
  const fly = (right, down, factor) => () => {
    const [x, y, scale] = camera.goal;
    app.flyTo(x + (right * PAN_STEP) / scale, y + (down * PAN_STEP) / scale, scale * factor);
  };
  const step = (/** @type {number} */ turns) => () => app.timeline.jump(world.turn + turns);
  /** @type {Record<string, () => void>} */
  const actions = {
    ArrowLeft: fly(-1, 0, 1),
    ArrowRight: fly(1, 0, 1),
    ArrowUp: fly(0, -1, 1),
    ArrowDown: fly(0, 1, 1),
    "+": fly(0, 0, ZOOM_STEP),
    "=": fly(0, 0, ZOOM_STEP),
    "-": fly(0, 0, 1 / ZOOM_STEP),
    0: () => app.flyTo(camera.across / 2, camera.down / 2, 0),
    ",": step(-1),
    ".": step(1),
    "<": step(-10),
    ">": step(10),
    Home: step(-Infinity),
    End: step(Infinity),
    " ": () => app.timeline.toggle(),
    Enter: () => app.select(app.renderer.cellAt(camera.width / 2, camera.height / 2)),
    Escape: () => app.select(-1),
  };
  app.views.slice(0, 9).forEach((view, index) => (actions[index + 1] = () => app.show(view.name)));
  document.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target),
      action = actions[event.key];
    const typing = target.matches("select, input:not([type=range])");
    const own = target.matches("button") ? /^( |Enter)$/ : target.matches("input") ? /^(Arrow|Home|End)/ : undefined;
    if (!action || typing || own?.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  for (const [id, key] of [
    ["zoom-in", "+"],
    ["zoom-out", "-"],
    ["zoom-fit", "0"],
    ["hex-close", "Escape"],
  ]) {
    byId(id).addEventListener("click", actions[key]);
  }
}
