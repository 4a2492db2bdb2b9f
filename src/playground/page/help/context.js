// Follows Lua up to a point, to learn what may be written there. It guesses where the text is unfinished.
import { EXPR } from "./catalogue.js";
import { tokensOf, wordOf } from "./tokens.js";

/** @typedef {import("./catalogue.js").Catalogue} Catalogue */

/**
 * An open bracket or block.
 * @typedef {object} Frame
 * @property {"{" | "(" | "[" | "params" | "block"} type
 * @property {Offer} [wanted] what the table, or the function's result, should be
 * @property {Offer} [expected] what the value being written should be
 * @property {Offer} [value] what was last written, if a value has just ended
 * @property {boolean} [hasExpr] an expression is among its operands, so it is one too
 * @property {Offer} [callee] what the brackets call or index
 * @property {string} [first] the string that is the first argument
 * @property {number} commas
 * @property {Map<string, Offer>} names its locals, or its table's keys
 * @property {string} [assigns] the local that is being given a value
 */

class Reader {
  /** @type {Frame[]} */
  frames = [{ type: "block", commas: 0, names: new Map() }];

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    this.catalogue = catalogue;
    this.globals = catalogue.globals();
  }

  get top() {
    return this.frames[this.frames.length - 1];
  }

  /** The innermost come first. */
  variables() {
    const blocks = this.frames.filter(({ type }) => type === "block").reverse();
    return [...blocks.flatMap(({ names }) => [...names.values()]), ...this.globals];
  }

  /** @param {string} sign a dot or a colon */
  members(sign) {
    const fields = this.catalogue.fieldsOf(this.top.value).filter(({ method }) => Boolean(method) === (sign === ":"));
    return fields.length === 0 && sign === ":" ? this.catalogue.methods() : fields;
  }

  /**
   * @param {Offer | undefined} callee
   * @param {number} index
   * @returns {Offer}
   */
  parameter(callee, index) {
    const params = callee?.params ?? [],
      last = params[params.length - 1];
    // As in world.biome:is("taiga").
    if (last?.name === "..." && callee?.holds) return { type: "list", item: callee.holds };
    return params[index] ? this.catalogue.parameter(params[index]) : {};
  }

  /**
   * @param {Frame["type"]} type
   * @param {Partial<Frame>} [more]
   */
  #open(type, more) {
    this.frames.push({ type, commas: 0, names: new Map(), ...more });
  }

  /**
   * @param {Frame["type"][]} types
   * @returns {Frame | undefined} the innermost of those. Any that were left open inside it end too.
   */
  #close(...types) {
    const at = this.frames.map(({ type }) => types.includes(type)).lastIndexOf(true);
    return at > 0 ? this.frames.splice(at)[0] : undefined;
  }

  /**
   * @param {Offer} [callee]
   * @param {string} [first] its first argument
   */
  #called(callee, first) {
    const returns = callee?.returns ?? {};
    this.top.value = returns.patches ? { params: [this.catalogue.tableFor(returns, first ?? "")] } : returns;
  }

  #endStatement() {
    const { top } = this;
    if (top.assigns) top.names.set(top.assigns, { ...this.#result(top), name: top.assigns });
    top.assigns = top.value = top.expected = top.hasExpr = undefined;
  }

  /** @param {Frame} frame */
  #result({ hasExpr, value }) {
    return hasExpr ? EXPR : value ?? {};
  }

  /** Two values in a row are two statements, or a table's fields that lack their comma. */
  beginValue() {
    if (this.top.value) this.#endStatement();
  }

  /**
   * @param {Token[]} tokens
   * @param {number} at
   */
  #name(tokens, at) {
    const { top, catalogue } = this,
      name = tokens[at].text,
      [before, after] = [wordOf(tokens[at - 1]), wordOf(tokens[at + 1])];
    if (top.type === "params") {
      const old = top.wanted?.patches && top.names.size === 0;
      if (top.value) top.names.set(name, old ? { ...top.wanted, name } : catalogue.argument(name));
    } else if (before === "." || before === ":") {
      const member = this.members(before).find((offer) => offer.name === name) ?? {};
      top.value = before === ":" ? { ...member, holds: top.value?.holds } : member;
    } else if (top.type === "{" && after === "=") {
      top.names.set(name, {});
      Object.assign(top, { value: undefined, expected: catalogue.inside(top.wanted, name) });
    } else if (before === "local" || before === "for" || (before === "," && top.assigns === "")) {
      top.names.set(name, { name });
      top.assigns = after === "," ? "" : before === "local" && after === "=" ? name : undefined;
    } else {
      this.beginValue();
      top.value = this.variables().find((offer) => offer.name === name) ?? catalogue.argument(name);
    }
  }

  /** @param {string} word */
  #keyword(word) {
    const { top } = this;
    if (word === "function") {
      this.beginValue();
      this.#open("params", { wanted: top.expected?.patches ? top.expected : undefined });
    } else if (word === "end" || word === "until") {
      this.#close("block");
      this.top.value = word === "end" ? {} : undefined;
    } else if (word === "true" || word === "false" || word === "nil") {
      top.value = {};
    } else if (word === "and" || word === "or" || word === "not") {
      top.value = undefined;
    } else {
      this.#endStatement();
      if (word === "return") top.expected = top.wanted;
      if (word === "if" || word === "do" || word === "repeat") this.#open("block", { wanted: top.wanted });
    }
  }

  /** @param {string} sign */
  #sign(sign) {
    const { top, catalogue } = this,
      callee = top.value;
    if (top.type === "params") {
      // The names before its bracket are the function's own.
      if (sign === "(") top.value = {};
      if (sign === ")") Object.assign(top, { type: "block", value: undefined });
    } else if (sign === "{") {
      const wanted = callee ? this.parameter(callee, 0) : top.expected;
      this.#open(sign, { callee, wanted, expected: catalogue.inside(wanted) });
    } else if (sign === "(" || sign === "[") {
      this.#open(sign, { callee, expected: callee && sign === "(" ? this.parameter(callee, 0) : undefined });
    } else if (sign === "}" || sign === ")") {
      const frame = this.#close(sign === "}" ? "{" : "(");
      if (frame?.callee) this.#called(frame.callee, frame.first);
      else this.top.value = frame?.type === "(" ? this.#result(frame) : {};
    } else if (sign === "]") {
      const indexed = this.#close("[")?.callee;
      this.top.value = catalogue.inside(indexed);
    } else if ((sign === "," || sign === ";") && top.type !== "block") {
      this.#endStatement();
      top.expected = top.type === "{" ? catalogue.inside(top.wanted) : this.parameter(top.callee, ++top.commas);
    } else if (sign !== "." && sign !== ":") {
      top.hasExpr ||= sign !== "=" && callee?.of === EXPR.of;
      top.value = undefined;
    }
  }

  /** @param {Token[]} tokens with no comments */
  read(tokens) {
    tokens.forEach(({ type, text }, at) => {
      const { top } = this;
      if (type === "name") this.#name(tokens, at);
      else if (type === "keyword") this.#keyword(text);
      else if (type === "sign") this.#sign(text);
      else if (type === "string" && top.value) this.#called(top.value, text);
      else Object.assign(top, { value: {}, first: top.first ?? text });
    });
  }
}

/**
 * What may stand at a point, each in the form that it takes there.
 * @typedef {object} Context
 * @property {number} from where the name, or the inside of the string, begins
 * @property {string} word all of it
 * @property {boolean} [inString]
 * @property {boolean} [fresh] a new name is being given
 * @property {Offer[]} [members] after a dot or colon
 * @property {Offer[]} [keys]
 * @property {Set<string>} [given] the keys that the table already has
 * @property {Offer[]} [strings]
 * @property {Offer[]} [variables]
 */

/**
 * @param {Catalogue} catalogue
 * @param {string} text
 * @param {number} position
 * @returns {Context | undefined} none in a comment or a number
 */
export function contextAt(catalogue, text, position) {
  const all = tokensOf(text);
  const here = all.find(({ type, from, to, open }) => {
    if (type === "string" || type === "comment") return from < position && position < to + Number(open);
    return type !== "sign" && from <= position && position <= to;
  });
  if (here?.type === "comment" || here?.type === "number") return;
  const start = here?.from ?? position,
    tokens = all.filter(({ type, to }) => type !== "comment" && to <= start),
    before = wordOf(tokens[tokens.length - 1]),
    reader = new Reader(catalogue);
  reader.read(tokens);
  const { top } = reader,
    place = { from: start, word: here?.text ?? "" };
  if (top.type === "params" || before === "local" || before === "for") return;

  if (here?.type === "string") {
    const expected = top.value ? reader.parameter(top.value, 0) : top.expected;
    return { ...place, from: start + 1, inString: true, fresh: expected?.fresh, strings: catalogue.valuesOf(expected) };
  }
  if (before === "." || before === ":") return { ...place, members: reader.members(before) };
  const wanted = top.value && !/\n\s*$/.test(text.slice(0, start)) && reader.parameter(top.value, 0);
  if (wanted && wanted.type === "rule") return { ...place, fresh: wanted.fresh, strings: catalogue.valuesOf(wanted) };

  const atKey = top.type === "{" && (Boolean(top.value) || ["{", ",", ";"].includes(before));
  reader.beginValue();
  return {
    ...place,
    keys: atKey ? catalogue.fieldsOf(top.wanted) : [],
    given: new Set(top.names.keys()),
    strings: catalogue.valuesOf(top.expected),
    variables: reader.variables(),
  };
}
