// What a project holds, and how its files are named.
import { hashOf } from "./hashes.js";
import { shippedNames, shippedText } from "./shipped.js";
import { freeName, plainName } from "./util.js";

export const FIRST_MOD = "my_mod";
export const FIELDS = /** @type {const} */ (["script", "seed", "size", "turns"]);
export const ORIGINALS = "replace/originals.json";
export const PROJECT_FILE = "project.json";

// Shipped files are opened by paths that begin with these, and a project's zip has its saves in the last.
const RESERVED = ["rules", "src", "mods", "scripts", "worlds"];
const PART = /^[^\0-\x1f\\:*?"<>|.#][^\0-\x1f\\:*?"<>|]*$/;

export function newId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export function newSeed() {
  return String(1 + Math.floor(Math.random() * 999999));
}

/**
 * @param {Partial<Project>} given
 * @returns {Project}
 */
export function newProject(given = {}) {
  const usual = { name: "My project", script: "standard", seed: newSeed(), size: "", turns: "", settings: {} };
  const project = { ...usual, mods: [], files: {}, ...given, id: newId(), revision: 0, changedAt: Date.now() };
  if (project.mods.length === 0) project.mods = [{ name: FIRST_MOD, on: true }];
  return project;
}

/** @param {Project} project */
export function copyOf(project) {
  const { settings, mods, files } = project;
  return { ...project, settings: { ...settings }, mods: mods.map((mod) => ({ ...mod })), files: { ...files } };
}

/**
 * @param {Project} project
 * @returns {string} the same for two that hold the same work
 */
export function contentOf({ name, script, seed, size, turns, settings, mods, files, land }) {
  return JSON.stringify([name, script, seed, size, turns, settings, mods, files, land?.name, land?.bytes.length]);
}

/** @param {string} name */
export function isModName(name) {
  return name === plainName(name) && !RESERVED.includes(name) && !name.endsWith(".lua");
}

/**
 * Only these may be written, so that nothing from outside can replace the engine's own Lua, which has no sandbox.
 * @param {string} path
 */
export function isOwnPath(path) {
  const [first, ...rest] = path.split("/");
  if (rest.length === 0) return path === plainName(path) && path.endsWith(".lua");
  if (rest.join("/") === PROJECT_FILE) return false;
  return isModName(first) && rest.every((part) => PART.test(part)) && /\.(lua|json|md|txt)$/i.test(path);
}

/**
 * @param {Project} project
 * @param {string} wanted
 */
export function freeModName({ mods }, wanted) {
  const name = plainName(wanted).replace(/\.lua$/, "_lua");
  return freeName(name, (one) => !isModName(one) || mods.some((mod) => mod.name === one));
}

/**
 * @param {Project} project
 * @param {string} stem
 * @returns {string} never that of a shipped script, which the engine would then pass over
 */
export function freeScriptPath({ files }, stem) {
  return `${freeName(stem, (one) => `${one}.lua` in files || shippedNames("scripts").includes(one))}.lua`;
}

/** @param {Project} project */
export function scriptsOf({ files }) {
  return Object.keys(files).filter((path) => !path.includes("/")).sort();
}

/**
 * @param {Project} project
 * @param {string} mod
 */
export function pathsOf({ files }, mod) {
  return Object.keys(files).filter((path) => path.startsWith(`${mod}/`)).sort();
}

/**
 * @param {Project} project
 * @param {string} mod
 * @returns {string} an empty mod has one to begin in
 */
export function firstFile(project, mod) {
  return pathsOf(project, mod).find((path) => path.endsWith(".lua")) ?? `${mod}/${mod}.lua`;
}

/**
 * @param {Project} project
 * @returns {string[]} the mods that are on and hold something
 */
export function activeMods(project) {
  return project.mods.filter(({ name, on }) => on && pathsOf(project, name).length > 0).map(({ name }) => name);
}

/**
 * @param {Project} project
 * @param {string} mod
 * @returns {Record<string, string>} its folder as the command line takes it, which always has a manifest
 */
export function folderOf(project, mod) {
  const manifest = `${JSON.stringify({ name: mod, version: "0.1.0" }, null, 2)}\n`;
  const own = pathsOf(project, mod).map((path) => [path, project.files[path]]);
  return { [`${mod}/mod.json`]: manifest, ...Object.fromEntries(own) };
}

/**
 * @param {string} path
 * @returns {string | undefined} the path, from `rules/`, of the base file that it replaces
 */
export function replacedBy(path) {
  const file = /^[^/]+\/replace\/(.+\.lua)$/.exec(path)?.[1];
  return file && `rules/${file}`;
}

/**
 * Keeps the mod's originals.json in step, as `wgsim edit` does.
 * @param {Project} project
 * @param {string} path
 * @param {string} [text] none, or that of the base file which it replaces, deletes it
 */
export function putFile({ files }, path, text) {
  const base = replacedBy(path),
    original = base && shippedText(base),
    had = path in files;
  if (text === undefined || text === original) delete files[path];
  else files[path] = text;
  if (!base || had === path in files) return;

  const list = `${path.split("/")[0]}/${ORIGINALS}`,
    originals = JSON.parse(files[list] ?? "{}");
  originals[base.slice("rules/".length)] = had ? undefined : original === undefined ? "new" : hashOf(original);
  files[list] = `${JSON.stringify(originals, null, 2)}\n`;
  if (files[list] === "{}\n") delete files[list];
}

/**
 * Adds the mods that the paths name, if the project lacks them.
 * @param {Project} project
 * @param {[string, string][]} files a path from `rules/`, as 1.1.0 had them, becomes a change in the first mod
 */
export function addFiles(project, files) {
  for (const [given, text] of files) {
    const path = given.replace(/^rules\//, `${FIRST_MOD}/replace/`),
      [name, inside] = path.split("/");
    if (!isOwnPath(path) || typeof text !== "string") throw new Error(`it holds ${given}, which is no file of a mod`);
    if (path.endsWith(`/${ORIGINALS}`) && !isJsonObject(text)) throw new Error(`its ${given} is not a JSON object`);
    if (inside && !project.mods.some((mod) => mod.name === name)) project.mods.push({ name, on: true });
    if (path === given) project.files[path] = text;
    else putFile(project, path, text);
  }
}

/** @param {string} text */
export function isJsonObject(text) {
  try {
    return JSON.parse(text).constructor === Object;
  } catch {
    return false;
  }
}
