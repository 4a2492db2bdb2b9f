// Makes projects of the work that the page of 1.1.0 left in this browser, once.
import { FIELDS, addFiles, newProject } from "./project.js";
import { store } from "./shelf.js";
import { resultOf } from "./store.js";
import { plainName } from "./util.js";

const OLD_DATABASE = "wgsim";
const NAMES = { "wgsim earlier work": "Put aside in 1.1.0", "wgsim work": "From 1.1.0" };

/** @returns {Promise<Land | undefined>} */
async function oldHeightmap() {
  const opening = indexedDB.open(OLD_DATABASE);
  opening.onupgradeneeded = () => opening.transaction?.abort();
  /** @type {IDBDatabase | undefined} */
  const database = await resultOf(opening).catch(() => undefined);
  /** @type {File | undefined} */
  const file = database && (await resultOf(database.transaction("files").objectStore("files").get("heightmap")));
  database?.close();
  return file && { option: "heightmap", name: plainName(file.name), bytes: new Uint8Array(await file.arrayBuffer()) };
}

export async function takeEarlierWork() {
  for (const [key, name] of Object.entries(NAMES)) {
    const work = JSON.parse(localStorage.getItem(key) ?? "null")?.work;
    if (!work) continue;
    const project = newProject({ name, settings: work.settings });
    for (const field of FIELDS) project[field] = work[field];
    addFiles(project, Object.entries(work.files));
    if (key === "wgsim work") project.land = await oldHeightmap().catch(() => undefined);
    // With one id, two tabs that open together make one project.
    if (await store(Object.assign(project, { id: key }))) localStorage.removeItem(key);
  }
}
