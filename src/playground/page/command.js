// Turns a project, or a save, into a command line and the files that it names.
import { FIELDS, activeMods, folderOf } from "./project.js";

export const SAVE = "world.wgs";

/** @param {(string | undefined)[][]} pairs of a name and a value; one with no value is left out */
function options(pairs) {
  return pairs.flatMap(([name, value]) =>
    !value ? [] : value.startsWith("-") ? [`--${name}=${value}`] : [`--${name}`, value],
  );
}

/** @param {Record<string, string>} settings */
function settingWords(settings) {
  return options(Object.entries(settings).map((pair) => ["set", pair.join("=")]));
}

/**
 * @param {Project} project
 * @returns {Pick<Job, "words" | "files">}
 */
function modsOf(project) {
  const mods = activeMods(project);
  return {
    words: options(mods.map((mod) => ["mod", mod])),
    files: Object.assign({}, ...mods.map((mod) => folderOf(project, mod))),
  };
}

/**
 * @param {Project} project
 * @returns {Job}
 */
export function jobOf(project) {
  const { script, seed, land } = project,
    { words, files } = modsOf(project);
  // A script may `use` another.
  for (const [path, text] of Object.entries(project.files)) if (!path.includes("/")) files[path] = text;
  if (land) files[land.name] = land.bytes;
  const plain = options([...FIELDS.slice(1).map((key) => [key, project[key]]), [land?.option, land?.name]]);
  return {
    words: [script, ...plain, ...words, ...settingWords(project.settings)],
    files,
    title: [land?.name ?? script, `seed ${seed}`, ...activeMods(project)].join(", "),
  };
}

/**
 * @param {Project} project
 * @param {Origin} from
 * @returns {Job}
 */
export function jobFrom(project, from) {
  const { save, title, turns = "0", focus, withMods, settings = {} } = from,
    { words, files } = withMods ? modsOf(project) : { words: [], files: {} };
  const command = focus ? ["zoom", SAVE, focus] : ["resume", SAVE, ...options([["turns", turns]])];
  return {
    words: [...command, ...words, ...settingWords(settings)],
    files: { ...files, [SAVE]: save },
    title: focus ? `${title}, zoom on ${focus}` : title,
    from,
  };
}

/**
 * @param {Job} a
 * @param {Job} b
 */
export function isSameJob(a, b) {
  const paths = Object.keys({ ...a.files, ...b.files });
  return a.words.join("\0") === b.words.join("\0") && paths.every((path) => a.files[path] === b.files[path]);
}

/** @param {Job} job */
export function commandOf({ words }) {
  return ["wgsim", ...words, "--export", "png,html,json,save"]
    .map((word) => (/^[\w./:=,%+@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(" ");
}
