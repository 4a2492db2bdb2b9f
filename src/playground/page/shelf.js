// The project that is open, and the others. Every change is stored at once, or else the user is told.
import { button, dismiss, notify } from "./messages.js";
import { downloadProject } from "./packing.js";
import { contentOf, copyOf, newId, newProject } from "./project.js";
import { deleteProject, readProject, readProjects, writeProject } from "./store.js";
import { freeName, messageOf } from "./util.js";

// A page that closes cannot wait for IndexedDB, so what is on its way there is left in localStorage.
const LEFT = "wgsim unstored ";
const TAB = newId();

/** The one that is open. Change it only through `change`. */
export let project = newProject();

/** @type {Set<Project>} those with changes that the store lacks */
const unstored = new Set();
/** @type {WeakMap<Project, Land | undefined>} */
const storedLand = new WeakMap();
/** @type {Record<"opened" | "changed" | "stored", (() => unknown)[]>} */
const listeners = { opened: [], changed: [], stored: [] };
let queue = Promise.resolve(),
  failing = false;

/**
 * @param {keyof typeof listeners} event "changed" follows "opened" too
 * @param {() => unknown} listener
 */
export function on(event, listener) {
  listeners[event].push(listener);
}

/** @param {...keyof typeof listeners} events */
function announce(...events) {
  for (const listener of events.flatMap((event) => listeners[event])) listener();
}

/**
 * @param {unknown} error
 * @returns {string} a sentence
 */
export function whyNotStored(error) {
  return /** @type {Error} */ (error).name === "QuotaExceededError"
    ? "This browser's store is full. Deleting worlds or projects makes room."
    : `This browser's store is blocked (${messageOf(error).replace(/\.$/, "")}).`;
}

/** @param {unknown} error */
function warn(error) {
  failing = true;
  const save = button("Download my work", async () => {
    for (const one of new Set([project, ...unstored])) await downloadProject(one);
  });
  notify("store", `Your work is not being kept, and will go when this tab closes. ${whyNotStored(error)}`, save);
}

/** @param {Project} one */
async function write(one) {
  if (!unstored.has(one)) return;
  const sent = copyOf(one),
    { id, revision, name } = await writeProject(sent, storedLand.get(one) !== sent.land);
  if (contentOf(one) === contentOf(sent) && one.land === sent.land) unstored.delete(one);
  storedLand.set(one, sent.land);
  one.revision = revision;
  if (one === project) dismiss("deleted");
  if (id !== sent.id) {
    Object.assign(one, { id, name });
    notify("clash", `Another tab has changed "${sent.name}" too. Both are kept: this tab's is now "${name}".`);
    announce("changed");
  }
  if (failing && unstored.size === 0) {
    failing = false;
    dismiss("store");
  }
  announce("stored");
}

/**
 * Stores all that waits, one after another, so that each write knows the revision of the last.
 * @param {Project} [changed]
 * @returns {Promise<boolean>} whether it is all stored
 */
export async function store(changed) {
  if (changed) unstored.add(changed);
  for (const one of unstored) queue = queue.then(() => write(one)).catch(warn);
  await queue;
  return !failing;
}

/** @param {(project: Project) => unknown} edit */
export function change(edit) {
  const before = contentOf(project),
    { land } = project;
  edit(project);
  if (contentOf(project) === before && project.land === land) return;
  Object.assign(project, { changedAt: Date.now(), tab: TAB });
  store(project);
  announce("changed");
}

/** @returns {Promise<Project[]>} the last changed first; those from the store lack their land */
export async function allProjects() {
  const stored = await readProjects().catch(() => []),
    byId = new Map([...stored, ...unstored].map((one) => [one.id, one]));
  return [...byId.values()].sort((a, b) => b.changedAt - a.changedAt);
}

/** @param {string} id */
export async function findProject(id) {
  const waiting = [...unstored].find((one) => one.id === id),
    found = waiting ?? (await readProject(id).catch(() => undefined));
  if (found && !waiting) storedLand.set(found, found.land);
  return found;
}

/** @param {Project} found */
export function openProject(found) {
  project = found;
  dismiss("deleted");
  announce("opened", "changed");
}

/** @param {Project} made */
export async function addProject(made) {
  const others = await allProjects();
  made.name = freeName(made.name, (name) => others.some((other) => other.name === name), " ");
  const stored = store(made);
  openProject(made);
  await stored;
}

export async function openLatest() {
  const [latest] = await allProjects(),
    found = latest && (await findProject(latest.id));
  if (found) openProject(found);
  else await addProject(newProject());
}

export async function removeProject() {
  await queue;
  if (project.revision > 0) await deleteProject(project.id);
  unstored.delete(project);
  await openLatest();
}

/** Takes over what another tab has done to this project, while this tab has nothing to lose by it. */
async function catchUp() {
  const mine = project,
    theirs = await findProject(mine.id);
  if (theirs && mine === project && !unstored.has(mine) && theirs.revision > mine.revision) {
    storedLand.set(Object.assign(mine, theirs), theirs.land);
    announce("changed");
  } else if (!theirs && mine === project && mine.revision > 0 && !failing) {
    notify("deleted", `Another tab has deleted "${mine.name}".`, button("Keep it", () => store(mine)));
  }
  announce("stored");
}

function leave() {
  try {
    for (const one of unstored) localStorage.setItem(LEFT + one.id, JSON.stringify({ ...one, land: undefined }));
  } catch {
    // The page has said that nothing is kept, and has asked before closing.
  }
}

/** Stores what a closing page left. */
async function recover() {
  for (const key of Object.keys(localStorage).filter((one) => one.startsWith(LEFT))) {
    /** @type {Project} */
    const left = JSON.parse(localStorage[key]);
    left.land = (await findProject(left.id))?.land;
    if (await store(left)) localStorage.removeItem(key);
  }
}

export async function openShelf() {
  addEventListener("focus", catchUp);
  addEventListener("pagehide", leave);
  addEventListener("beforeunload", (event) => {
    const hasWork = [...unstored].some(({ files, land }) => land || Object.keys(files).length > 0);
    if (failing && hasWork) event.preventDefault();
  });
  // A browser that blocks localStorage has nothing there.
  await recover().catch(() => {});
}
