// Reads zips and Lua files into projects. Nothing here touches the open one.
import { isAsShipped } from "./hashes.js";
import { FIELDS, FIRST_MOD, PROJECT_FILE, addFiles, freeModName, isModName, isOwnPath, newProject } from "./project.js";
import { shippedNames } from "./shipped.js";
import { plainName } from "./util.js";
import { readZip } from "./zip.js";

/** @typedef {[string, Uint8Array][]} Entries */
/**
 * @typedef {object} Unpacked
 * @property {Project} project
 * @property {{ title: string, save: Uint8Array }[]} [worlds] only a whole project has these. Without them, its files
 *   are for adding to another.
 * @property {string[]} skipped files that a project cannot hold
 */

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function textOf(path, bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new Error(`${path} is not UTF-8 text`);
  }
}

/**
 * @param {Project} project
 * @param {Entries} entries
 * @returns {Unpacked}
 */
function filled(project, entries) {
  const fits = (/** @type {string} */ path) => isOwnPath(path.replace(/^rules\//, `${FIRST_MOD}/`));
  addFiles(project, entries.filter(([path]) => fits(path)).map(([path, bytes]) => [path, textOf(path, bytes)]));
  return { project, skipped: entries.map(([path]) => path).filter((path) => !fits(path)) };
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function jsonOf(path, bytes) {
  try {
    return JSON.parse(textOf(path, bytes)) ?? {};
  } catch {
    throw new Error(`its ${path} is not JSON`);
  }
}

/**
 * @param {Entries} entries
 * @param {string} home the folder of project.json
 * @returns {Unpacked}
 */
function wholeProject(entries, home) {
  const isInside = (/** @type {Entries[0]} */ [path]) => path.startsWith(home),
    files = new Map(entries.filter(isInside).map(([path, bytes]) => [path.slice(home.length), bytes]));
  const take = (/** @type {string} */ path) => {
    const bytes = files.get(path);
    if (!bytes) throw new Error(`it lacks ${path}, which its ${PROJECT_FILE} names`);
    files.delete(path);
    return bytes;
  };
  const described = jsonOf(PROJECT_FILE, take(PROJECT_FILE)),
    { name, settings, mods, worlds } = described;
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  const isWhole =
    [name, ...FIELDS.map((field) => described[field]), ...Object.values(settings ?? [0])].every(isText) &&
    Array.isArray(mods) && mods.every((mod) => isText(mod?.name) && isModName(mod.name)) &&
    Array.isArray(worlds) && worlds.every((world) => isText(world?.title));
  if (!isWhole) throw new Error(`its ${PROJECT_FILE} does not describe a project`);

  const project = newProject({ name, settings, mods: mods.map((mod) => ({ name: mod.name, on: mod.on !== false })) });
  for (const field of FIELDS) project[field] = described[field];
  for (const option of /** @type {const} */ (["heightmap", "import"]).filter((one) => described[one])) {
    project.land = { option, name: plainName(String(described[option])), bytes: take(described[option]) };
  }
  const saves = worlds.map(({ title, file }) => ({ title, save: take(file) }));

  // A project of one mod lies in that mod's folder, which may have been renamed since.
  const owner = project.mods.find((mod) => `/${home}`.endsWith(`/${mod.name}/`)) ?? project.mods.find(({ on }) => on),
    prefix = owner && files.has("mod.json") ? `${owner.name}/` : "";
  /** @type {Entries} */
  const own = [...files].map(([path, bytes]) => [prefix + path, bytes]);
  // The command, run in the unpacked zip, writes its worlds to out/.
  const isOutput = (/** @type {string} */ path) => path.startsWith("out/") && !mods.some((mod) => mod.name === "out");
  const { skipped } = filled(project, own.filter(([path]) => !isOutput(path)));
  const others = [...own.filter(([path]) => isOutput(path)), ...entries.filter((entry) => !isInside(entry))];
  return { project, skipped: [...skipped, ...others.map(([path]) => path)], worlds: saves };
}

/**
 * @param {Entries} entries
 * @returns {string | undefined} the folder of project.json. An unpacked zip is often zipped again with its folder.
 */
function homeOf(entries) {
  const paths = entries.map(([path]) => path);
  return paths
    .filter((path) => path.split("/").at(-1) === PROJECT_FILE)
    .map((path) => path.slice(0, -PROJECT_FILE.length))
    .sort((a, b) => a.length - b.length)
    .find((folder) => folder.split("/").length <= 2 || paths.includes(`${folder}mod.json`));
}

/**
 * The page of 1.1.0 zipped my_mod/, scripts, and all the base rules if one had changed.
 * @param {Entries} entries
 */
function isOldZip(entries) {
  const paths = entries.map(([path]) => path);
  return (
    paths.every((path) => /^(my_mod\/|rules\/|[^/]+\.lua$)/.test(path)) &&
    paths.some((path) => /^my_(mod\/|\w+\.lua$)/.test(path) || path.startsWith("rules/terrain/")) &&
    !paths.includes("my_mod.lua")
  );
}

/**
 * @param {string} name of the zip
 * @param {Uint8Array} bytes
 * @returns {Unpacked}
 */
export function unpackZip(name, bytes) {
  let entries = readZip(bytes);
  const home = homeOf(entries);
  if (home !== undefined) return wholeProject(entries, home);
  if (!entries.some(([path]) => /\.lua$|(^|\/)mod\.json$/i.test(path))) throw new Error("it holds no .lua files");
  if (isOldZip(entries)) {
    const isOwn = (/** @type {Entries[0]} */ [path, content]) =>
      !path.startsWith("rules/") || (path.endsWith(".lua") && !isAsShipped(textOf(path, content)));
    return filled(newProject(), entries.filter(isOwn));
  }

  // People zip a mod's folder as often as its contents.
  const top = /^[^/]*\//.exec(entries[0][0])?.[0];
  if (top && top !== "replace/" && entries.every(([path]) => path.startsWith(top))) {
    entries = entries.map(([path, content]) => [path.slice(top.length), content]);
  }
  const manifest = entries.find(([path]) => path === "mod.json"),
    project = newProject();
  project.mods = [];
  const mod = freeModName(project, String((manifest && jsonOf(...manifest).name) ?? name.replace(/\.zip$/i, "")));
  return filled(project, entries.map(([path, content]) => [`${mod}/${path}`, content]));
}

/**
 * One that builds on a shipped script, or shapes the land, is taken for a script, and any other for a mod.
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {Unpacked}
 */
export function unpackLua(name, bytes) {
  const stem = plainName(name.replace(/\.lua$/i, "")),
    text = textOf(name, bytes),
    project = newProject();
  const isScript =
    [...text.matchAll(/^use[ (]*["'](\w+)/gm)].some(([, used]) => shippedNames("scripts").includes(used)) ||
    /^\w+\.stage[ (]*["']elevation/m.test(text);
  project.mods = [];
  return filled(project, [[isScript ? `${stem}.lua` : `${freeModName(project, stem)}/${stem}.lua`, bytes]]);
}
