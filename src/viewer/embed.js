// Talks to a page that holds this one in a frame.

const PICTURE_SIDE = 2560;

/**
 * The whole map, in the view and year that are shown.
 * @param {App} app
 * @returns {Promise<Blob | null>} a PNG
 */
function pictureOf({ world, view }) {
  const camera = new Camera(world),
    canvas = element("canvas", "");
  const scale = PICTURE_SIDE / devicePixelRatio / Math.max(camera.across, camera.down);
  camera.resize(camera.across * scale, camera.down * scale);
  new Renderer(world, camera, canvas).draw(view, { selected: -1, cursor: -1 }, false);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** @param {App} app */
function answerParent(app) {
  if (parent === window) return;
  addEventListener("message", async ({ source, data }) => {
    if (source !== parent || data?.wgsim !== "picture") return;
    parent.postMessage({ wgsim: "picture", blob: await pictureOf(app) }, "*");
  });
  parent.postMessage({ wgsim: "ready" }, "*");
}
