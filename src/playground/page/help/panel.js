// The Help tab: what this is, the tutorial, and a search over all rules.
import { element } from "../util.js";
import { resultsFor } from "./search.js";
import { tutorial } from "./steps.js";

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
 * @typedef {{ script?: string, seed?: string, size?: string, turns?: string, settings?: Record<string, string> }}
 *   RunOptions
 */

const ABOUT = `wgsim makes a world of hexes, with its climate, peoples and resources, and plays out its history. All
  of it comes from rules in Lua, which you can add to and change here. It runs in your browser, with no network.`;
const KEYS = [
  ["Ctrl+Enter", "runs"],
  ["Ctrl+Space", "lists what can be written here; Enter or Tab takes it"],
  ["Point at a name", "says what it is"],
  ["F12 or Ctrl+click", "goes to its definition"],
  ["Ctrl+F", "finds and replaces in the file"],
];
const SEARCH_AFTER_MS = 150;

/**
 * @param {HTMLElement} parent
 * @param {HelpHost} host
 */
export function mountHelp(parent, host) {
  const field = element("input", { type: "search", placeholder: "Search the rules: try drought", spellcheck: false }),
    results = element("div", {}),
    guide = element("div", {});
  let waiting = 0;

  function showResults() {
    const query = field.value.trim();
    guide.hidden = query !== "";
    results.replaceChildren(...(query ? [back, ...resultsFor(host, query)] : []));
  }

  /** @param {string} query */
  function search(query) {
    field.value = query;
    showResults();
    if (query) field.scrollIntoView({ block: "nearest" });
    else left?.scrollIntoView({ block: "center" });
  }

  /** @type {Element | null} the tutorial's button that began the search */
  let left = null;
  const back = element("button", { onclick: () => search("") }, "Back to the tutorial");
  field.setAttribute("aria-label", "Search the rules");
  field.addEventListener("input", () => {
    clearTimeout(waiting);
    waiting = window.setTimeout(showResults, SEARCH_AFTER_MS);
  });
  guide.addEventListener("click", ({ target }) => (left = /** @type {Element} */ (target)), true);
  guide.append(
    element("p", {}, ABOUT),
    element("h2", {}, "Your first mod, in ten minutes"),
    ...tutorial(host, search),
    element("h2", {}, "In the editor"),
    element("dl", {}, ...KEYS.flatMap(([keys, does]) => [element("dt", {}, keys), element("dd", {}, does)])),
  );
  parent.append(element("div", { className: "help" }, field, results, guide));
}
