// A project as the part of an address after the #, and back.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { crc32, hashOf } from "./hashes.js";
import {
  FIELDS, FIRST_MOD, activeMods, addFiles, isModName, newProject, pathsOf, replacedBy, scriptsOf,
} from "./project.js";
import { shippedText } from "./shipped.js";
import { fromBase64, messageOf, toBase64Url } from "./util.js";

// Characters of packed files. Mail and chat programs cut longer addresses.
const LONGEST = 8000;
// Far more than any page has written, and little enough to unpack.
const LONGEST_READ = 50_000;
const CUT = "it is cut short or damaged. Ask for the whole address again";

/**
 * A changed base file is packed with its original as the dictionary, which leaves little but the changes.
 * @param {Project} project
 * @param {string[]} paths
 * @returns {string[][]} parameters
 */
function packed({ files }, paths) {
  /** @type {Record<string, string>} */
  const whole = {};
  const edits = paths.flatMap((path) => {
    const original = shippedText(replacedBy(path) ?? "");
    if (!original) whole[path] = files[path];
    if (!original) return [];
    const changes = deflateSync(strToU8(files[path]), { level: 9, dictionary: strToU8(original) });
    return [["edit", `${hashOf(original)}.${toBase64Url(changes)}.${path}`]];
  });
  if (paths.length === 0) return [];
  return [["files", toBase64Url(deflateSync(strToU8(JSON.stringify(whole)), { level: 9 }))], ...edits];
}

/** @param {string} edit */
function unpackedEdit(edit) {
  const [, hash, changes, path] = /^(\w+)\.([\w-]*)\.(.+)$/.exec(edit) ?? [],
    base = replacedBy(path ?? ""),
    original = base && shippedText(base);
  if (!base) throw new Error(CUT);
  if (!original || hashOf(original) !== hash) {
    throw new Error(`it changes a ${base} from another release of wgsim. Ask for the project as a file`);
  }
  return /** @type {[string, string]} */ ([
    path,
    strFromU8(inflateSync(fromBase64(changes), { dictionary: strToU8(original) })),
  ]);
}

/**
 * The plain fields are left out, so that they can be changed by hand.
 * @param {URLSearchParams} address
 */
function sumOf(address) {
  return crc32(strToU8(["mod", "lacks", "files", "edit"].flatMap((key) => address.getAll(key)).join())).toString(36);
}

/**
 * `use` and a manifest's `requires` find the project's scripts by name, so any whose name begins a string is taken.
 * @param {Project} project
 * @param {string[]} paths
 * @returns {string[]} those, and the scripts that they need
 */
function withUsedScripts(project, paths) {
  const scripts = scriptsOf(project),
    all = new Set(paths);
  for (const path of all) {
    for (const [, name] of project.files[path].matchAll(/["'[]([\p{L}\p{N}_.-]+)/gu)) {
      for (const script of scripts) if (script === name || script === `${name}.lua`) all.add(script);
    }
  }
  return [...all];
}

/**
 * @param {Project} project
 * @returns {{ hash: string, lacks: string[] }} and what could not go in, which the address itself names too
 */
export function linkOf(project) {
  const { land, script } = project,
    lacks = land ? [`the ${land.option === "import" ? "imported map" : "heightmap"} ${land.name}`] : [];
  /** @type {string[]} */
  const paths = [];
  const fits = (/** @type {string[]} */ wanted, /** @type {string} */ what) => {
    const more = withUsedScripts(project, wanted).filter((path) => !paths.includes(path));
    const short = packed(project, [...paths, ...more]).join().length <= LONGEST;
    if (short) paths.push(...more);
    else lacks.push(what);
    return short;
  };
  // The engine takes the project's pangaea.lua for "pangaea" too.
  const own = scriptsOf(project).find((path) => path === script || path === `${script}.lua`),
    hasScript = !own || fits([own], `the script ${own}`);
  const mods = activeMods(project).filter((mod) => fits(pathsOf(project, mod), `the mod ${mod}`));

  const address = new URLSearchParams([
    ...FIELDS.filter((key) => project[key] && (hasScript || key !== "script")).map((key) => [key, project[key]]),
    ...Object.entries(project.settings).map((pair) => ["set", pair.join("=")]),
    ...lacks.map((what) => ["lacks", what]),
    ...(mods.join() === FIRST_MOD ? [] : mods.map((mod) => ["mod", mod])),
    ...packed(project, paths),
  ]);
  // The sum goes first, so that a cut anywhere is noticed.
  return { hash: `#${paths.length + lacks.length > 0 ? `sum=${sumOf(address)}&` : ""}${address}`, lacks };
}

/**
 * @param {URLSearchParams} address
 * @returns {[string, string][]}
 */
function filesIn(address) {
  const text = address.get("files");
  try {
    return text ? Object.entries(JSON.parse(strFromU8(inflateSync(fromBase64(text))))) : [];
  } catch {
    throw new Error(CUT);
  }
}

/** @param {string} hash */
export function readLink(hash) {
  const address = new URLSearchParams(hash.slice(1));
  try {
    if (hash.length > LONGEST_READ) throw new Error("it is longer than any that this page writes");
    if (address.has("sum") && address.get("sum") !== sumOf(address)) throw new Error(CUT);
    const mods = [...new Set(address.getAll("mod"))].map((name) => ({ name, on: true }));
    if (!mods.every(({ name }) => isModName(name))) throw new Error(CUT);
    const settings = Object.fromEntries(address.getAll("set").map((text) => text.split(/=(.*)/s)));
    const project = newProject({ name: "Shared world", mods, settings });
    for (const field of FIELDS) project[field] = address.get(field) || project[field];
    addFiles(project, [...filesIn(address), ...address.getAll("edit").map(unpackedEdit)]);
    return { project, lacks: address.getAll("lacks") };
  } catch (error) {
    throw new Error(`This address cannot be opened: ${messageOf(error)}.`);
  }
}
