// Mouse and touch.

const TAP_SLOP = 6,
  ZOOM_PER_WHEEL_PIXEL = 0.002,
  PINCH_GAIN = 5,
  WHEEL_LINE = 33;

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
    canvas.classList.toggle("pointing", app.renderer.entryAt(event.offsetX, event.offsetY) !== undefined);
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
    if (!pointers.delete(event.pointerId) || travelled > TAP_SLOP) return;
    const cell = app.renderer.cellAt(event.offsetX, event.offsetY);
    if (app.ruler.active) app.ruler.add(cell);
    else app.inspect(cell, app.renderer.entryAt(event.offsetX, event.offsetY));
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

/**
 * One listener serves every link of the panels.
 * @param {App} app
 */
function listenToLinks(app) {
  const leading = (/** @type {Event} */ event) =>
    /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("[data-to]"))?.dataset.to;
  const release = () => {
    if (app.pressed) app.redraw();
    app.pressed = false;
  };
  document.addEventListener("pointerdown", (event) => (app.pressed = leading(event) !== undefined));
  for (const type of ["pointerup", "pointercancel", "contextmenu"]) document.addEventListener(type, release);
  document.addEventListener("click", (event) => {
    const destination = leading(event);
    if (destination) app.follow(JSON.parse(destination));
  });
}
