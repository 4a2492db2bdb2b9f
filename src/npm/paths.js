// Translates between a system's paths and commands and the engine's, which knows no separator but "/".
// It touches no file, so any system can test it for any other.

/** @typedef {import("node:path").PlatformPath} System path.win32 or path.posix */
/** @typedef {Record<string, string | undefined>} Environment */

/** @param {System} system */
const isWindows = (system) => system.sep === "\\";

/**
 * A drive stays "C:" and a share stays "\\server\share", so that the engine takes either for one folder's name.
 * @param {System} system
 * @param {string} typed
 * @returns {string}
 */
export function toEngine(system, typed) {
  if (!isWindows(system)) return typed;
  let path = typed.replaceAll("/", "\\").replace(/^\\\\\?\\UNC\\/i, "\\\\").replace(/^\\\\[?.]\\(?=[a-z]:)/i, "");
  if (/^[a-z]:(?!\\)/i.test(path)) path = system.resolve(path); // from that drive's own working folder
  const share = /^\\\\[^\\]+\\[^\\]+/.exec(path)?.[0] ?? "";
  return share + path.slice(share.length).replace(/\\+/g, "/");
}

/**
 * @param {System} system
 * @param {string} path the engine's
 * @returns {string}
 */
export function toSystem(system, path) {
  if (!isWindows(system)) return path;
  return path.replaceAll("/", "\\").replace(/^([a-z]:|\\\\[^\\]+\\[^\\]+)$/i, "$1\\");
}

/**
 * @param {System} system
 * @param {Environment} environment
 * @param {string} home empty if there is none
 * @returns {string} the engine's path of the folder that holds wgsim/mods, or ""
 */
export function dataFolder(system, environment, home) {
  const chosen = environment.XDG_DATA_HOME ?? "";
  return toEngine(system, system.isAbsolute(chosen) ? chosen : home && system.join(home, ".local", "share"));
}

/**
 * @param {System} system
 * @param {Environment} environment
 * @returns {"windows" | "posix"} Git Bash is a POSIX shell on Windows
 */
export function shell(system, environment) {
  return isWindows(system) && !environment.MSYSTEM ? "windows" : "posix";
}

/**
 * For PowerShell. cmd reads it the same, unless the word holds $, `, %, a double quote or a control character.
 * @param {string} word
 * @returns {string}
 */
export function quoteForWindows(word) {
  if (/^[\w./:=+-]+$/.test(word)) return word;
  const escaped = word
    .replace(/[$`"\u201c-\u201e]/g, "`$&")
    .replace(/[\0-\x1f\x7f]/g, (control) => `$([char]${control.charCodeAt(0)})`);
  return `"${escaped}"`;
}
