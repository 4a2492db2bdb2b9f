// Talks to a page that holds this one in a frame. It says nothing of its user until that page has sent "show".

/**
 * @param {App} app
 * @returns {string} X,Y,WIDTH,HEIGHT of the hexes in view
 */
function regionInView({ camera, world }) {
  const { x, y, width, height, scale } = camera.sight;
  const columns = clamp(Math.round(width / scale), 1, world.columns),
    rows = clamp(Math.round(height / scale / ROW_HEIGHT), 1, world.rows);
  const left = camera.wrap ? modulo(Math.round(x), world.columns) : clamp(Math.round(x), 0, world.columns - columns);
  return [left, clamp(Math.round(y / ROW_HEIGHT), 0, world.rows - rows), columns, rows].join();
}

/** @param {object} message */
function tellParent(message) {
  parent.postMessage(message, "*");
}

/**
 * The page around cannot see what happens over a frame.
 * @param {App} app
 */
function reportToParent(app) {
  app.address.onSave = (state) => {
    const hex = app.selected >= 0 ? app.world.xy(app.selected) : undefined;
    tellParent({ wgsim: "sight", sight: { state: `${state}`, hex, region: regionInView(app) } });
  };
  window.ondragover = (event) => event.preventDefault();
  window.ondrop = (event) => {
    event.preventDefault();
    tellParent({ wgsim: "drop", files: [...(event.dataTransfer?.files ?? [])] });
  };
  window.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) tellParent({ wgsim: "run" });
  };
}

/** @param {App} app */
function answerParent(app) {
  if (parent === window) return;
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.wgsim !== "show") return;
    reportToParent(app);
    restoreState(app, new URLSearchParams(data.state));
  });
  tellParent({ wgsim: "ready", view: app.view.name });
}
