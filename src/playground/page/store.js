// Projects and their worlds in IndexedDB. Each change is one transaction, which no other tab can come between.
import { contentOf, newId } from "./project.js";

const RECENT_WORLDS = 5;
// Land and saves are large, so they lie apart from what is listed, and from what each key press writes.
const TABLES = /** @type {const} */ (["projects", "lands", "worlds", "saves"]);

/** @typedef {Record<(typeof TABLES)[number], IDBObjectStore>} Tables */

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @param {IDBRequest} request
 * @returns {Promise<any>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const opening = indexedDB.open("wgsim projects");
  opening.onupgradeneeded = () => TABLES.forEach((name) => opening.result.createObjectStore(name));
  /** @type {IDBDatabase} */
  const opened = await resultOf(opening);
  opened.onversionchange = opened.onclose = () => {
    opened.close();
    database = undefined;
  };
  return opened;
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(tables: Tables) => Promise<T>} use
 * @returns {Promise<T>} once it is all on the disk: a full store fails only then
 */
async function within(mode, use) {
  database ??= connect();
  database.catch(() => (database = undefined));
  const transaction = (await database).transaction([...TABLES], mode);
  const ended = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
  const tables = Object.fromEntries(TABLES.map((name) => [name, transaction.objectStore(name)]));
  const result = await use(/** @type {Tables} */ (tables)).catch((error) => {
    if (!transaction.error) transaction.abort();
    throw transaction.error ?? error;
  });
  if ((await ended).type === "abort") throw transaction.error ?? new Error("the browser gave no reason");
  return result;
}

/** @returns {Promise<Project[]>} without their land */
export function readProjects() {
  return within("readonly", ({ projects }) => resultOf(projects.getAll()));
}

/**
 * @param {string} id
 * @returns {Promise<Project | undefined>}
 */
export function readProject(id) {
  return within("readonly", async ({ projects, lands }) => {
    const project = await resultOf(projects.get(id));
    return project && { ...project, land: await resultOf(lands.get(id)) };
  });
}

/**
 * If another tab has stored it since this one read it, this one's becomes a project of its own.
 * @param {Project} project
 * @param {boolean} landChanged
 * @returns {Promise<Pick<Project, "id" | "revision" | "name">>} as it was stored
 */
export function writeProject({ land, ...project }, landChanged) {
  return within("readwrite", async ({ projects, lands }) => {
    /** @type {Project | undefined} */
    const stored = await resultOf(projects.get(project.id));
    // A tab that closed in the middle of a write never learnt of that revision.
    const isOwn = stored?.tab && stored.tab === project.tab && stored.changedAt <= project.changedAt,
      clash = stored && stored.revision !== project.revision && !isOwn;
    if (clash) {
      const theirs = { ...stored, land: await resultOf(lands.get(project.id)) };
      if (contentOf(theirs) === contentOf({ ...project, land })) return stored;
    }
    const [id, name] = clash ? [newId(), `${project.name} (second version)`] : [project.id, project.name];
    const revision = Math.max(project.revision, stored?.revision ?? 0) + 1;
    projects.put({ ...project, id, name, revision }, id);
    if (landChanged || clash || !stored) lands.put(land, id);
    return { id, revision, name };
  });
}

/**
 * @param {Tables} tables
 * @param {string} project
 * @returns {Promise<Listed[]>} the newest first
 */
async function worldsIn({ worlds }, project) {
  /** @type {Listed[]} */
  const all = await resultOf(worlds.getAll(IDBKeyRange.bound(`${project}/`, `${project}/\uffff`)));
  return all.sort((a, b) => b.madeAt - a.madeAt);
}

/**
 * @param {Tables} tables
 * @param {Listed} world
 */
function dropWorld({ worlds, saves }, { id }) {
  worlds.delete(id);
  saves.delete(id);
}

/** @param {string} id */
export function deleteProject(id) {
  return within("readwrite", async (tables) => {
    tables.projects.delete(id);
    tables.lands.delete(id);
    for (const world of await worldsIn(tables, id)) dropWorld(tables, world);
  });
}

/** @param {string} project */
export function readWorlds(project) {
  return within("readonly", (tables) => worldsIn(tables, project));
}

/**
 * @param {Listed} world
 * @returns {Promise<Uint8Array>}
 */
export async function readSave({ id, title }) {
  const save = await within("readonly", ({ saves }) => resultOf(saves.get(id)));
  if (!save) throw new Error(`Another tab has removed the world "${title}".`);
  return save;
}

/**
 * A save that is listed already moves to the top, and stays kept if it was.
 * @param {string} project
 * @param {{ title: string, save: Uint8Array, kept: boolean }} world
 */
export function addWorld(project, { title, save, kept }) {
  // A save ends with its checksum.
  const id = `${project}/${save.length}.${save.subarray(-4).join(".")}`;
  return within("readwrite", async (tables) => {
    /** @type {Listed | undefined} */
    const same = await resultOf(tables.worlds.get(id));
    tables.worlds.put({ id, project, title: same?.title ?? title, madeAt: Date.now(), kept: kept || !!same?.kept }, id);
    if (!same) tables.saves.put(save, id);
    const recent = (await worldsIn(tables, project)).filter((world) => !world.kept);
    for (const world of recent.slice(RECENT_WORLDS)) dropWorld(tables, world);
  });
}

/**
 * @param {Listed} world
 * @param {boolean} kept
 */
export function keepWorld(world, kept) {
  return within("readwrite", async ({ worlds }) => {
    if (!(await resultOf(worlds.get(world.id)))) throw new Error(`Another tab has removed the world "${world.title}".`);
    worlds.put({ ...world, kept }, world.id);
  });
}

/** @param {Listed} world */
export function deleteWorld(world) {
  return within("readwrite", async (tables) => dropWorld(tables, world));
}
