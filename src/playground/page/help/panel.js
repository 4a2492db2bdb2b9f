// The Help tab: what this is, the tutorial, and a search over all rules.
import { element } from "../util.js";

/**
 * @typedef {object} HelpHost
 * @property {() => Record<string, string>} files the project's own, by path
 * @property {(path: string, line: number) => void} open shows any file, own or shipped
 * @property {(name: string, text: string) => unknown} addFile writes `my_mod/NAME.lua` into the project's mod, or a
 *   script if the name has no folder, in place of any such file. It may return a promise.
 * @property {(options: RunOptions) => unknown} run sets those that are given, and runs
 */

/**
 * Each is text as the page's fields hold it, where "" means the usual value.
 * @typedef {{ script?: string, seed?: string, size?: string, turns?: string, settings?: Record<string, string> }} RunOptions
 */

/**
 * @param {HTMLElement} parent
 * @param {HelpHost} host
 */
export function mountHelp(parent, host) {
  parent.append(element("p", {}, "wgsim makes a world of hexes, and plays out its history."));
}
