// What the address holds. The place is in shares of the map, so that it outlasts a new size.

const PHONE_WIDTH = 500;

/** @param {App} app */
function describeState(app) {
  const { camera, world } = app,
    [x, y, scale] = camera.goal;
  const at = [modulo(x / camera.across, 1), y / camera.down, scale / camera.fitted];
  const run = app.address.state.get("run");
  const parts = {
    view: app.view.name,
    at: at.map((share) => Number(share.toFixed(6))).join("_"),
    turn: world.turn < world.data.turn && String(world.turn),
    hex: app.selected >= 0 && world.xy(app.selected).join("_"),
    entry: app.entry?.key,
    compare: app.comparing && "yes",
    event: app.chronicle.chosen >= 0 && String(app.chronicle.chosen),
    play: app.timeline.playing && "yes",
    speed: inputById("speed").value,
    search: inputById("search").value,
    scroll: app.chronicle.scrolled,
    read: app.inspector.scrolled,
    open: app.folds.open.join(),
    panel: document.body.dataset.panel,
    run: run !== world.facts.stamp && run,
  };
  return new URLSearchParams(Object.entries(parts).flatMap(([key, value]) => (value ? [[key, value]] : [])));
}

/**
 * @param {App} app
 * @param {URLSearchParams} state
 */
function restoreState(app, state) {
  const { camera, world } = app;
  /**
   * @param {string} key
   * @param {number[]} usual
   */
  const numbers = (key, usual) => {
    const given = state.get(key)?.split("_").map(Number);
    return given?.length === usual.length && given.every(Number.isFinite) ? given : usual;
  };
  // On a phone held upright, the whole map would be a thin strip.
  const filling = innerWidth < PHONE_WIDTH ? Math.max(camera.height / camera.down / camera.fitted, 1) : 1;
  const [x, y, zoom] = numbers("at", [0.5, 0.5, filling]),
    [column, line] = numbers("hex", [-1, -1]).map(Math.floor);
  const onMap = column >= 0 && column < world.columns && line >= 0 && line < world.rows;
  camera.place(x * camera.across, y * camera.down, zoom * camera.fitted);
  app.timeline.jump(numbers("turn", [world.data.turn])[0]);
  app.timeline.setSpeed(state.get("speed"));
  if (state.has("play")) app.timeline.toggle();
  app.select(onMap ? world.cell(column, line) : -1, world.entryByKey(state.get("entry") ?? ""));
  app.comparing = state.has("compare") && comparedStarts(world).length > 0;
  app.folds.open = state.get("open")?.split(",") ?? [];
  app.inspector.scrollTo(numbers("read", [0])[0]);
  app.show(state.get("view") ?? app.view.name);
  app.search.set(state.get("search") ?? "");
  app.chronicle.choose(numbers("event", [-1])[0]);
  app.chronicle.scrollTo(numbers("scroll", [-1])[0]);
  app.showPanel(state.get("panel") ?? "chronicle");
}
