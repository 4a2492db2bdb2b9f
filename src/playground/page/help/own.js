// Finds the rules that a file defines in so many words, without running it.
import { tokensOf, wordOf } from "./tokens.js";

/** @typedef {{ source: string, string?: string, named: Map<string, Literal>, items: Literal[] }} Literal */

const OPENS = new Set(["{", "(", "[", "function", "if", "do", "repeat"]),
  CLOSES = new Set(["}", ")", "]", "end", "until"]);
const DEEPEST = 12;

/**
 * @param {string} text
 * @param {Token[]} tokens
 * @param {number} start
 * @returns {[Literal, number]} the value that starts there, and the token after it
 */
function literalAt(text, tokens, start, depth = 0) {
  /** @type {Literal} */
  const literal = { source: "", named: new Map(), items: [] };
  let at = start;
  if (wordOf(tokens[at]) === "{" && depth < DEEPEST) {
    for (at++; at < tokens.length && !CLOSES.has(wordOf(tokens[at])); ) {
      const key = tokens[at].type === "name" && wordOf(tokens[at + 1]) === "=" && tokens[at].text,
        [item, next] = literalAt(text, tokens, key ? at + 2 : at, depth + 1);
      if (key) literal.named.set(key, item);
      else literal.items.push(item);
      at = [",", ";"].includes(wordOf(tokens[next])) ? next + 1 : next;
    }
    at++;
  } else {
    for (let open = 0; at < tokens.length; at++) {
      const word = wordOf(tokens[at]);
      if (open === 0 && (CLOSES.has(word) || word === "," || word === ";")) break;
      open += Number(OPENS.has(word)) - Number(CLOSES.has(word));
    }
    if (tokens[start]?.type === "string") literal.string = tokens[start].text;
  }
  if (at > start) literal.source = text.slice(tokens[start].from, tokens[at - 1]?.to).replace(/\s+/g, " ");
  return [literal, at];
}

/**
 * @param {Literal | undefined} table
 * @param {(item: Literal) => Offer} offerOf
 * @returns {Offer[]}
 */
function fieldsOf(table, offerOf) {
  return [...(table?.named ?? [])].map(([name, item]) => ({ ...offerOf(item), name }));
}

/**
 * @param {Literal} literal
 * @returns {Offer}
 */
function given(literal) {
  const type = /^(true|false)$/.test(literal.source) ? "boolean" : "record";
  return { type, value: literal.source, fields: fieldsOf(literal, given) };
}

/**
 * @param {Literal} spec of a field
 * @returns {Offer}
 */
function declared({ string, named }) {
  const type = string ?? named.get("type")?.string,
    [of, keys] = [named.get("of"), named.get("keys")];
  return {
    type,
    text: type === "rule" ? `${of?.string} name` : type,
    doc: named.get("doc")?.string,
    default: named.get("default")?.source,
    values: named.get("values")?.items.map((item) => item.string),
    fields: fieldsOf(named.get("fields"), declared),
    options: named.get("options")?.items.map(declared),
    keys: keys && declared(keys),
    ...(type === "rule" ? { of: of?.string } : { item: of && declared(of) }),
  };
}

/**
 * @param {string} kind
 * @param {Literal} table
 * @returns {Offer} what src/reference/offers.lua says of a rule
 */
function ruleOf(kind, table) {
  const { named } = table,
    of = named.get("of")?.string,
    fields = fieldsOf(table, given).filter(({ name }) => name !== "doc");
  /** @type {Offer} */
  const rule = { kind, doc: named.get("doc")?.string, fields };
  if (kind === "kind" || kind === "list") rule.declares = fieldsOf(named.get("fields"), declared);
  if (kind === "kind") rule.fields = [];
  if (kind === "layer" || kind === "setting") {
    const values = (named.get("names") ?? named.get("values"))?.items.map((item) => item.string);
    rule.holds = of ? { type: "rule", of } : { type: named.get("type")?.string, values };
    rule.text = of ?? rule.holds.type;
  }
  return rule;
}

/**
 * @param {string} path
 * @param {string} text
 * @returns {Offer[]}
 */
export function rulesIn(path, text) {
  const tokens = tokensOf(text).filter(({ type }) => type !== "comment");
  let line = 1,
    counted = 0;
  return tokens.flatMap((token, at) => {
    if (wordOf(token) !== "define" || wordOf(tokens[at + 1]) !== ".") return [];
    const named = at + (wordOf(tokens[at + 3]) === "(" ? 4 : 3),
      bracketed = named === at + 4;
    if (tokens[named]?.type !== "string" || (bracketed && wordOf(tokens[named + 1]) !== ")")) return [];
    let start = named + (bracketed ? 2 : 1);
    if (wordOf(tokens[start]) === "(") start++;
    line += text.slice(counted, token.from).split("\n").length - 1;
    counted = token.from;
    const [table] = literalAt(text, wordOf(tokens[start]) === "{" ? tokens : [], start);
    return [{ ...ruleOf(tokens[at + 2].text, table), name: tokens[named].text, path, line }];
  });
}
