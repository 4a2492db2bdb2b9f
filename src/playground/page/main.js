// Ties the controls to the work, and runs it. The last good world stays until another is made.
import { showDownloads } from "./downloads.js";
import { Editor } from "./editor.js";
import { decodeHeightmap, keepHeightmap, keptHeightmap } from "./heightmap.js";
import { Run } from "./run.js";
import { showSettings } from "./settings.js";
import { shippedNames } from "./shipped.js";
import { byId, element, showProblem } from "./util.js";
import { commandOf, hasEarlier, keep, keepFiles, load, newSeed, takeEarlier } from "./work.js";

const FIELDS = /** @type {const} */ (["script", "seed", "size", "turns"]);
// Browsers limit how often the address may change.
const ADDRESS_AFTER_MS = 400;

/** @type {Work} */
let work;
/** @type {Editor} */
let editor;
/** @type {{ name: string, bytes: Uint8Array } | undefined} */
let heightmap;
/** @type {Run | undefined} */
let running;
/** @type {Run | undefined} */
let shown;
/** @type {Setting[]} */
let declared = [];
let keeping = 0;

function showFields() {
  const own = Object.keys(work.files).filter((path) => !path.includes("/"));
  byId("script").replaceChildren(...[...own, ...shippedNames("scripts")].map((name) => new Option(name)));
  for (const field of FIELDS) byId(field).value = work[field];
}

function changed() {
  showFields();
  keepFiles(work);
  clearTimeout(keeping);
  keeping = window.setTimeout(() => keep(work), ADDRESS_AFTER_MS);
}

/** @param {string} name */
function showPanel(name) {
  for (const tab of byId("tabs").querySelectorAll("button")) {
    tab.setAttribute("aria-pressed", String(tab.value === name));
    byId(`${tab.value}-panel`).hidden = tab.value !== name;
  }
}

/** @param {string} status */
function showStatus(status) {
  byId("status").textContent = status;
  byId("progress").hidden = !running;
  byId("stop").disabled = !running && !shown?.busy;
}

/**
 * @param {Run} run
 * @param {Made} made
 */
function showWorld(run, made) {
  shown?.stop();
  shown = run;
  declared = made.declared.settings;
  const frame = element("iframe", { title: "The map" });
  frame.setAttribute("sandbox", "allow-scripts");
  frame.srcdoc = made.viewer;
  byId("map").replaceChildren(frame);
  byId("sizes").replaceChildren(...made.declared.sizes.map((size) => new Option(size)));
  byId("summary").textContent = made.messages + made.summary.map(([label, text]) => label.padEnd(10) + text).join("\n");
  const write = (/** @type {string} */ name) => {
    const written = run.write(name);
    showStatus("Writing…");
    return written.finally(() => showStatus(""));
  };
  showDownloads(work, { frame, exports: made.declared.exports, write });
}

async function make() {
  running?.stop();
  work.seed ||= newSeed();
  showFields();
  keep(work);
  const began = performance.now();
  const run = new Run((turn, turns) => {
    Object.assign(byId("progress"), { max: turns, value: turn });
    showStatus(`Turn ${turn} of ${turns}`);
  });
  running = run;
  byId("progress").removeAttribute("value");
  showStatus("Making the land…");
  let failure = "";
  try {
    const command = commandOf(work, heightmap?.name),
      made = await run.make(work, heightmap);
    showWorld(run, made);
    byId("command").textContent = command;
    showProblem(made.messages.trim());
  } catch (error) {
    if (running !== run) return;
    failure = /** @type {Error} */ (error).message;
    showProblem(failure);
    run.stop();
  }
  running = undefined;
  if (editor.mark(failure)) showPanel("code");
  showSettings(declared, work, make);
  const seconds = ((performance.now() - began) / 1000).toFixed(1);
  showStatus(!failure ? `Done in ${seconds} s.` : shown ? "The last good map is shown." : "");
}

/** @param {File} [file] none goes back to the script's land */
async function useHeightmap(file) {
  heightmap = file && (await decodeHeightmap(file));
  byId("heightmap").value = "";
  Object.assign(byId("drop-heightmap"), { hidden: !file, textContent: `Stop using ${file?.name}` });
  await keepHeightmap(file);
}

function listen() {
  for (const field of FIELDS) {
    byId(field).addEventListener("input", () => (work[field] = byId(field).value));
    byId(field).addEventListener("change", make);
  }
  byId("run").addEventListener("click", make);
  byId("stop").addEventListener("click", () => (running ?? shown)?.stop());
  byId("new-seed").addEventListener("click", () => {
    work.seed = "";
    make();
  });
  byId("restore").addEventListener("click", () => {
    work = takeEarlier() ?? work;
    keep(work);
    location.reload();
  });
  for (const tab of byId("tabs").querySelectorAll("button")) tab.addEventListener("click", () => showPanel(tab.value));
  addEventListener("keydown", ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && make());
  addEventListener("hashchange", () => location.reload());

  const choose = (/** @type {File | undefined} */ file) => useHeightmap(file).then(make, showProblem);
  byId("heightmap").addEventListener("change", () => choose(byId("heightmap").files?.[0]));
  byId("drop-heightmap").addEventListener("click", () => choose(undefined));
  // The viewer's frame would take the drop for itself.
  addEventListener("dragenter", () => (byId("map").style.pointerEvents = "none"));
  for (const end of ["drop", "pointermove"]) addEventListener(end, () => (byId("map").style.pointerEvents = ""), true);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    choose(file);
  }, true);
}

async function start() {
  let damaged, own;
  try {
    ({ work, own } = load(location.hash));
  } catch (error) {
    ({ work, own } = load(""));
    damaged = error;
  }
  editor = new Editor(work, changed);
  byId("earlier").hidden = !hasEarlier();
  showDownloads(work);
  listen();
  await useHeightmap(own ? await keptHeightmap() : undefined).catch(showProblem);
  await make();
  if (damaged) showProblem(damaged);
}

start();
