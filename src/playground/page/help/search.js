// Searches the rules by name and meaning, and then the text of their files.
import { shippedPaths } from "../shipped.js";
import { element } from "../util.js";
import { cardOf, placeButton, valuesText } from "./card.js";
import { Catalogue } from "./catalogue.js";

/** @typedef {import("./panel.js").HelpHost} HelpHost */

const FOLDERS = ["rules/", "src/present/", "scripts/", "mods/"];
const AT_ONCE = 30;

/** @param {string} text */
const plain = (text) => text.toLowerCase().replaceAll("_", " ");

/**
 * @param {Catalogue} catalogue
 * @returns {Offer[]} every rule, the fields of kinds, lists and tunings, and the script API
 */
function everything(catalogue) {
  const rules = catalogue.rules();
  const fields = rules.flatMap((rule) =>
    (rule.kind === "tuning" ? catalogue.fieldsOf(rule) : catalogue.declaredBy(rule)).map((field) => ({
      ...field,
      name: `${rule.name}.${field.name}`,
    })),
  );
  return [...rules, ...fields, ...catalogue.api()];
}

/**
 * @param {Catalogue} catalogue
 * @param {string} query
 * @returns {Offer[]} those that have all its words, by how closely their names match
 */
function namesFor(catalogue, query) {
  const words = query.split(/\s+/);
  /** @param {string} text */
  const hasAll = (text) => words.every((word) => text.includes(word));
  /** @param {Offer} offer */
  function rank(offer) {
    const name = plain(offer.name ?? ""),
      title = `${plain(offer.kind ?? "")} ${name}`;
    return [
      title === query || name === query,
      plain(offer.kind ?? "") === query || name.split(/[.:]/).pop() === query,
      hasAll(title),
      hasAll(plain(`${title} ${offer.doc ?? ""}`)),
      hasAll(plain(`${title} ${valuesText(offer)}`)),
    ].indexOf(true);
  }
  return everything(catalogue)
    .map((offer) => ({ offer, rank: rank(offer) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ offer }) => offer);
}

/**
 * @param {Catalogue} catalogue
 * @param {string[]} own paths
 * @param {string} query
 */
function linesFor(catalogue, own, query) {
  const paths = new Set([...own, ...FOLDERS.flatMap((folder) => shippedPaths(folder))]);
  return [...paths].filter((path) => path.endsWith(".lua")).flatMap((path) =>
    (catalogue.textOf(path) ?? "")
      .split("\n")
      .flatMap((text, at) => (plain(text).includes(query) ? { path, line: at + 1, text: text.trim() } : [])),
  );
}

/**
 * @template Found
 * @param {string} heading
 * @param {Found[]} found
 * @param {(one: Found) => HTMLElement} show
 * @returns {HTMLElement[]} the first of them, and a button for more
 */
function listOf(heading, found, show) {
  const list = element("ul", { className: "help-results" }),
    more = element("button", { onclick: extend }, "Show more");
  function extend() {
    const shown = list.childElementCount;
    list.append(...found.slice(shown, shown + AT_ONCE).map((one) => element("li", {}, show(one))));
    more.hidden = list.childElementCount === found.length;
  }
  extend();
  return found.length > 0 ? [element("h2", {}, `${heading} (${found.length})`), list, more] : [];
}

/**
 * @param {HelpHost} host
 * @param {string} typed
 * @returns {HTMLElement[]}
 */
export function resultsFor({ files, open }, typed) {
  const own = files(),
    catalogue = new Catalogue(own),
    query = plain(typed).trim();

  /** @param {Offer} offer */
  function show(offer) {
    const card = cardOf(catalogue, offer, open),
      fields = offer.declares ? catalogue.declaredBy(offer) : offer.kind ? catalogue.fieldsOf(offer) : [];
    if (fields.length === 0) return card;
    const details = element("details", {}, element("summary", {}, "Fields"));
    details.addEventListener("toggle", () => details.append(...fields.map(show)), { once: true });
    card.append(details);
    return card;
  }

  const results = [
    ...listOf("Names", namesFor(catalogue, query.replaceAll('"', "")), show),
    ...listOf("Lines", linesFor(catalogue, Object.keys(own), query), ({ path, line, text }) => {
      const code = element("p", {}, element("code", {}, text));
      return element("div", { className: "help-card" }, code, placeButton(path, line, open));
    }),
  ];
  return results.length > 0 ? results : [element("p", {}, `No rule has "${typed}" in its name or text.`)];
}
