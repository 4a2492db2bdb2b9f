// What is said of a name: in a tooltip, beside a completion, and as a result of a search.
import { element, withCode } from "../util.js";

/** @typedef {import("./catalogue.js").Catalogue} Catalogue */
/** @typedef {(path: string, line: number) => void} Open */

const LONGEST = 240;
const NEXT_RULE = /^(define|patch)\./;

/**
 * @param {Catalogue} catalogue
 * @param {Offer} offer
 * @returns {{ path: string, line: number, remark?: string } | undefined} where it is defined, and that line's comment
 */
export function placeOf(catalogue, { path, line, within = [] }) {
  if (!path || !line) return;
  const lines = within.length > 0 ? catalogue.textOf(path)?.split("\n") ?? [] : [];
  let found = line - 1;
  for (const key of within) {
    const assigned = new RegExp(`(?<![\\w.])${key.replace(/\W/g, "\\$&")}\\s*=(?!=)`),
      at = lines.findIndex((text, at) => at >= found && (assigned.test(text) || (at >= line && NEXT_RULE.test(text))));
    if (at < 0 || !assigned.test(lines[at])) return { path, line };
    found = at;
  }
  return { path, line: found + 1, remark: / -- (.*)/.exec(lines[found] ?? "")?.[1] };
}

/** @param {Offer} offer */
export function titleOf({ kind, name }) {
  return kind ? `${kind} "${name}"` : name ?? "";
}

/** @param {Offer} offer */
export function valuesText({ kind, fields = [], value }) {
  if (!kind) return value === undefined ? "" : `= ${value}`;
  return fields.flatMap(({ name, value }) => (value === undefined ? [] : `${name} = ${value}`)).join(", ");
}

/** @param {string} text in which backticks mark code */
function prose(text) {
  return element("p", {}, ...withCode(text));
}

/**
 * @param {string} path
 * @param {number} line
 * @param {Open} open
 */
export function placeButton(path, line, open) {
  return element("button", { className: "help-place", onclick: () => open(path, line) }, `${path}:${line}`);
}

/**
 * @param {Catalogue} catalogue
 * @param {Offer} offer
 * @param {Open} open
 */
export function cardOf(catalogue, offer, open) {
  const place = placeOf(catalogue, offer),
    doc = offer.doc ?? place?.remark,
    values = valuesText(offer),
    type = [offer.text, offer.required && "required", offer.default && `default ${offer.default}`]
      .filter(Boolean)
      .join("; ");
  return element(
    "div",
    { className: "help-card" },
    element("p", {}, element("b", {}, titleOf(offer)), type.startsWith("(") ? "" : " ", element("small", {}, type)),
    doc ? prose(doc) : "",
    ...(offer.params ?? []).flatMap(({ name, doc }) => (doc ? prose(`\`${name}\`: ${doc}`) : [])),
    values && element("p", {}, element("code", {}, values.slice(0, LONGEST), values[LONGEST] ? "…" : "")),
    place ? placeButton(place.path, place.line, open) : "",
  );
}
