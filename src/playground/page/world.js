// Runs jobs, and holds the world that is shown. The last good one stays until another is made.
import { commandOf, isSameJob, jobFrom, jobOf } from "./command.js";
import { markFailure } from "./files.js";
import { showMap } from "./map.js";
import { showOutput, showProblem, showStatus } from "./messages.js";
import { newSeed } from "./project.js";
import { Run } from "./run.js";
import { change, on, project } from "./shelf.js";
import { shippedNames } from "./shipped.js";
import { byId, messageOf } from "./util.js";
import { listWorld } from "./worlds.js";

/** @typedef {{ run: Run, job: Job, made: Made, seconds: string }} Shown */

/** @type {Shown | undefined} */
export let shown;
/** @type {Run | undefined} */
let running;
let failed = false;
/** @type {(() => unknown)[]} */
const listeners = [];

/** @param {() => unknown} listener hears when `shown` changes */
export function onWorld(listener) {
  listeners.push(listener);
}

/** @param {Shown | undefined} world */
function show(world) {
  shown?.run.stop();
  shown = world;
  byId("command").textContent = world ? commandOf(world.job) : "";
  for (const listener of listeners) listener();
}

export function showState() {
  const stale = shown && !shown.job.from && !isSameJob(shown.job, jobOf(project));
  byId("stale").hidden = !stale || Boolean(running);
  byId("progress").hidden = !running;
  byId("stop").disabled = !running && !shown?.run.busy;
  if (running) return;
  if (!shown) showStatus("No world yet.");
  else if (failed) showStatus("The last good map is shown.");
  else if (stale) showStatus("The map is out of date.");
  else showStatus(`Done in ${shown.seconds} s${shown.job.from ? `, from a save: turn ${shown.made.turn}` : ""}.`);
}

/**
 * @param {Job} job
 * @returns {string[]} what the viewer should not carry over from the world that is shown
 */
function unsuited({ from }) {
  const last = shown?.job.from;
  if (from?.focus ? from.save !== last?.save || from.focus !== last.focus : last?.focus) return ["at", "hex", "turn"];
  return from ? ["turn"] : [];
}

function abandon() {
  running?.stop();
  running = undefined;
}

/**
 * @param {Job} job
 * @returns {Promise<Made | undefined>} nothing if another run took its place
 */
async function start(job) {
  abandon();
  const began = performance.now();
  const run = new Run((turn, turns) => {
    Object.assign(byId("progress"), { max: turns, value: turn });
    showStatus(`Turn ${turn} of ${turns}`);
  });
  running = run;
  byId("progress").removeAttribute("value");
  showStatus(job.from ? "Opening the save…" : "Making the land…");
  showProblem();
  showState();
  try {
    const made = await run.make(job);
    showMap(made.viewer, unsuited(job));
    show({ run, job, made, seconds: ((performance.now() - began) / 1000).toFixed(1) });
    showOutput(made.printed, made.warnings);
    markFailure("");
    failed = false;
    return made;
  } catch (error) {
    run.stop();
    if (running !== run) return undefined;
    showOutput(/** @type {Partial<Said>} */ (error).printed ?? "", "");
    failed = true;
    throw error;
  } finally {
    if (running === run) {
      running = undefined;
      showState();
    }
  }
}

/** @param {Job} job */
async function runAndList(job) {
  const owner = project,
    { from, title } = job;
  try {
    const made = await start(job),
      isNew = !from || from.focus || from.turns;
    if (!made?.save || !isNew) return;
    await listWorld(owner, { title: `${title}, turn ${made.turn}`, save: made.save, kept: false });
  } catch (error) {
    showProblem(error);
    if (!from || from.withMods) markFailure(messageOf(error));
  }
}

/** Makes the project's own world. */
export async function make() {
  const { script, files } = project,
    shipped = [...shippedNames("scripts"), ...shippedNames("mods")];
  // Any other word might be one of the command line's commands.
  if (!Object.hasOwn(files, script) && !shipped.includes(script.replace(/\.lua$/, ""))) {
    abandon();
    showState();
    return showProblem(`There is no script "${script}". Choose one from the list.`);
  }
  change(() => (project.seed ||= newSeed()));
  return runAndList(jobOf(project));
}

/** @param {Origin} from */
export function makeFrom(from) {
  return runAndList(jobFrom(project, from));
}

/**
 * Lists a save from outside, once it has opened.
 * @param {string} title
 * @param {Uint8Array} save
 */
export async function openSave(title, save) {
  const owner = project,
    made = await start(jobFrom(project, { save, title }));
  if (made) await listWorld(owner, { title: `${title}, turn ${made.turn}`, save, kept: true });
}

export function mountWorld() {
  for (const id of ["run", "stale"]) byId(id).onclick = make;
  byId("stop").onclick = () => (running ?? shown?.run)?.stop();
  addEventListener("keydown", ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && make());
  on("changed", showState);
  on("opened", () => {
    showMap();
    show(undefined);
    showOutput("", "");
    make();
  });
}
