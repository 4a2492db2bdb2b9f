// Loads the world, fills in the page's fixed parts, and starts it.

/** @param {World} world */
function writeHeadings({ data }) {
  const { paper, ink, faint_ink: faint } = data.style.sheet;
  const [sheet, pen] = [paper, ink].map(readColor),
    dark = brightness(sheet) < brightness(pen);
  const theme = {
    paper,
    ink,
    faint,
    rule: `${ink}38`,
    hover: `${ink}14`,
    accent: dark ? "#f0926e" : "#9c3a28",
    raised: cssColor(mix(sheet, 0xffffff, dark ? 22 : 90)),
  };
  const { style } = document.documentElement;
  for (const [name, color] of Object.entries(theme)) style.setProperty(`--${name}`, color);
  style.colorScheme = dark ? "dark" : "light";
  document.title = byId("title").textContent = data.title;
  byId("subtitle").textContent = `seed ${data.seed} · ${data.columns} × ${data.rows} hexes`;
}

/** @param {App} app */
function offerChoices(app) {
  for (const view of app.views) {
    const button = element("button", "", view.title);
    button.value = view.name;
    button.addEventListener("click", () => app.show(view.name));
    byId("views").append(button);
    byId("view").append(new Option(view.title, view.name));
  }
  // Where there is room for only one menu, it has the layers too.
  const group = Object.assign(element("optgroup", ""), { label: "Layers" });
  byId("view").append(group);
  for (const { name, type } of [...app.world.data.layers].sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (type === "cell") continue;
    for (const menu of [byId("layers"), group]) menu.append(new Option(spaced(name), `layer:${name}`));
  }
  for (const select of ["layers", "view"].map(inputById)) {
    select.addEventListener("change", () => app.show(select.value || app.views[0]?.name));
  }
  for (const tab of byId("tabs").querySelectorAll("button")) {
    tab.addEventListener("click", () => app.showPanel(tab.value));
  }
}

async function start() {
  const world = await World.load(),
    app = new App(world),
    { canvas } = app.renderer;
  writeHeadings(world);
  offerChoices(app);
  listenToPointers(app);
  listenToLinks(app);
  listenToKeys(app);
  app.camera.resize(canvas.clientWidth, canvas.clientHeight);
  restoreState(app, app.address.state);
  new ResizeObserver(() => {
    if (canvas.clientWidth === app.camera.width && canvas.clientHeight === app.camera.height) return;
    app.camera.resize(canvas.clientWidth, canvas.clientHeight);
    app.moved();
  }).observe(canvas);
  if (world.facts.stamp) followWatcher(world.facts.stamp, app.address);
  answerParent(app);
  Reflect.set(window, "app", app);
}

byId("problem-close").addEventListener("click", () => (byId("problem").hidden = true));
start().catch((error) => {
  showProblem(`The map could not be shown. ${error.message}`);
  throw error;
});
