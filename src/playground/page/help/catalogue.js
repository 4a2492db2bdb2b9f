// The shipped rules and the script API, with the project's own rules among them, and what each type offers.
import { shippedNames, shippedText } from "../shipped.js";
import { rulesIn } from "./own.js";

/** @type {Offers | undefined} */
let shipped;
/** @type {Map<string, { text: string, rules: Offer[] }>} */
let scanned = new Map();

/** @type {Offer} */
export const EXPR = { type: "class", of: "Expr" };
/** @type {Offer} */
const CONDITION = { type: "condition" };

/**
 * @param {Offer[]} options
 * @returns {Offer}
 */
const either = (...options) => ({ type: "either", options });

/**
 * @param {Offer[]} offers
 * @returns {Offer[]} one for each name: the first speaks for the others, and offers what any of them does
 */
function merged(offers) {
  /** @type {Map<unknown, Offer>} */
  const named = new Map();
  for (const offer of offers) {
    const first = named.get(offer.name);
    named.set(offer.name, first ? { ...first, ...either(first, offer), fields: undefined, values: undefined } : offer);
  }
  return [...named.values()];
}

/**
 * @param {Offer} owner
 * @param {Offer[]} [fields]
 * @returns {Offer[]} the fields, which now know where they are written
 */
function placed({ path, line, within = [] }, fields = []) {
  return path ? fields.map((field) => ({ path, line, within: [...within, field.name ?? ""], ...field })) : fields;
}

export class Catalogue {
  #files;
  #shipped = (shipped ??= /** @type {Offers} */ (JSON.parse(shippedText("offers.json") ?? "")));
  /** @type {Map<unknown, Map<unknown, Offer>>} */
  #kinds = new Map();

  /** @param {Record<string, string>} files the project's own */
  constructor(files) {
    this.#files = files;
    const sources = Object.entries(files).filter(([path, text]) => path.endsWith(".lua") && typeof text === "string");
    scanned = new Map(
      sources.map(([path, text]) => {
        const last = scanned.get(path);
        return [path, last?.text === text ? last : { text, rules: rulesIn(path, text) }];
      }),
    );
    for (const rule of [...this.#shipped.rules, ...[...scanned.values()].flatMap(({ rules }) => rules)]) {
      const named = this.#kinds.get(rule.kind) ?? new Map(),
        known = named.get(rule.name);
      // The engine knew more of a base rule than its changed file shows, but not the line that it is on now.
      const moved = known?.path === rule.path && this.#shipped.rules.includes(known);
      this.#kinds.set(rule.kind, named.set(rule.name, moved ? { ...known, line: rule.line } : rule));
    }
  }

  /** @param {string} path */
  textOf(path) {
    return Object.hasOwn(this.#files, path) ? this.#files[path] : shippedText(path);
  }

  /** @param {string} [kind] all kinds, if none */
  rules(kind) {
    const kinds = kind ? [this.#kinds.get(kind) ?? new Map()] : [...this.#kinds.values()];
    return /** @type {Offer[]} */ (kinds.flatMap((named) => [...named.values()]));
  }

  /**
   * @param {Offer} rule
   * @returns {Offer[]} the fields that a kind or list declares
   */
  declaredBy(rule) {
    return placed(rule, rule.declares);
  }

  /** @returns {Offer[]} */
  globals() {
    const own = Object.keys(this.#files).filter((path) => /^[^/]+\.lua$/.test(path)),
      values = [...own.map((path) => path.slice(0, -4)), ...shippedNames("scripts"), ...shippedNames("mods")];
    return this.#shipped.globals.map((offer) => (offer.name === "use" ? { ...offer, params: [{ values }] } : offer));
  }

  /**
   * @param {string} name of a parameter, such as `world`
   * @returns {Offer} what it is by custom
   */
  argument(name) {
    const { arguments: usual, classes } = this.#shipped,
      of = Object.hasOwn(usual, name) ? usual[name] : name[0].toUpperCase() + name.slice(1);
    return Object.hasOwn(classes, of) ? { name, type: "class", of, text: of } : { name };
  }

  /** The globals, and what the engine itself gives each class, under names such as `World:count`. */
  api() {
    const ruled = new Set(this.#shipped.rules.filter(({ doc }) => doc).map(({ name, doc }) => `${name} ${doc}`));
    const members = Object.entries(this.#shipped.classes).flatMap(([owner, { fields }]) =>
      fields
        .filter(({ name, doc }) => !owner.includes(".") && !name?.startsWith("_") && !ruled.has(`${name} ${doc}`))
        .map((field) => ({ ...field, name: owner + (field.method ? ":" : ".") + field.name })),
    );
    return [...this.#shipped.globals, ...members];
  }

  /** The methods of every class, for a value of which nothing is known. */
  methods() {
    const names = [EXPR.of, ...Object.keys(this.#shipped.classes)].filter((name) => name !== "World");
    return merged(names.flatMap((of) => this.fieldsOf({ type: "class", of })).filter(({ method }) => method));
  }

  /**
   * A parameter that is named after a kind takes the name of such a rule.
   * @param {Offer} param
   * @returns {Offer}
   */
  parameter(param) {
    const names = /\bstring\b/.test(param.text ?? "") && this.#kinds.has(param.name);
    return names ? { type: "rule", of: param.name } : param;
  }

  /**
   * @param {Offer} kind
   * @param {string} [name] of the rule that a patch changes
   * @returns {Offer} the table that follows a verb and a name
   */
  tableFor(kind, name) {
    /** @type {Offer} */
    const declared = { type: "record", fields: this.declaredBy(kind) },
      rule = this.#kinds.get(kind.name)?.get(name);
    return name === undefined ? declared : { ...either(declared, rule ?? {}), patches: true };
  }

  /**
   * @param {string} name of a class
   * @returns {Offer[]} the fields that it has from rules
   */
  #ruledFields(name) {
    /** @type {(kind: string, more: (rule: Offer) => Offer) => Offer[]} */
    const each = (kind, more) => this.rules(kind).map((rule) => ({ ...rule, ...more(rule) }));
    /** @type {(verb: (kind: Offer) => Offer, fresh?: boolean) => Offer[]} */
    const verbs = (verb, fresh) =>
      each("kind", (kind) => ({ type: "function", params: [{ type: "rule", of: kind.name, fresh }], ...verb(kind) }));
    /** @type {Record<string, () => Offer[]>} */
    const classes = {
      "Global.Define": () => verbs((kind) => ({ returns: { params: [this.tableFor(kind)] } }), true),
      "Global.Patch": () => verbs((kind) => ({ returns: { ...kind, patches: true } })),
      "Global.Remove": () => [...verbs(() => ({})), { name: "family", params: [{ values: this.#shipped.families }] }],
      "Global.Rules": () =>
        each("kind", (kind) => ({ fields: this.rules(kind.name), item: { fields: this.declaredBy(kind) } })),
      "Global.Tuning": () => this.rules("tuning"),
      Settings: () => each("setting", ({ holds }) => ({ ...holds, fields: [] })),
      Defaults: () => [{ name: "size", type: "rule", of: "size" }],
      World: () => [
        ...each("layer", () => ({ ...EXPR, fields: [] })),
        ...each("list", (list) => ({ type: "class", of: "List", fields: [], item: { fields: this.declaredBy(list) } })),
        ...each("action", () => ({ type: "function", method: true, fields: [] })),
      ],
    };
    return classes[name]?.() ?? [];
  }

  /**
   * @param {string} name
   * @returns {Offer[]}
   */
  #classFields(name) {
    if (!Object.hasOwn(this.#shipped.classes, name)) return [];
    const { parents, fields } = this.#shipped.classes[name],
      written = new Map(fields.filter((field) => !field.name?.startsWith("_")).map((field) => [field.name, field]));
    for (const field of this.#ruledFields(name)) {
      written.set(field.name, { doc: written.get(field.name)?.doc, ...field });
    }
    return [...written.values(), ...parents.flatMap((parent) => this.#classFields(parent))];
  }

  /**
   * @param {Offer} layer
   * @returns {Offer} it, as a key of a condition
   */
  #test(layer) {
    const values = { type: "list", item: layer.holds },
      bounds = layer.holds?.of || layer.holds?.values ? [] : [
        { name: "min", doc: "At least this." },
        { name: "max", doc: "At most this." },
      ];
    return { ...layer, ...values, fields: [...bounds, { name: "except", doc: "None of these.", ...values }] };
  }

  /**
   * @param {Offer} [offer]
   * @returns {Offer[]} what may follow it after a dot or colon, or be a key in its table
   */
  fieldsOf(offer) {
    if (!offer) return [];
    const { type, of = "", options = [], item, keys } = offer;
    if (type === "condition") return this.rules("layer").map((layer) => this.#test(layer));
    if (type === "class") return this.#classFields(of);
    if (type === "map") return this.valuesOf(keys).map((key) => ({ ...key, fields: [], ...item, doc: key.doc }));
    // A lone item may stand for a list.
    const inner = type === "list" && item ? [item] : options,
      within = { path: offer.path, line: offer.line, within: offer.within };
    return merged([...placed(offer, offer.fields), ...inner.flatMap((one) => this.fieldsOf({ ...within, ...one }))]);
  }

  /**
   * @param {Offer | undefined} offer
   * @param {string} [key] none for an item of a list
   * @returns {Offer} what its table holds there
   */
  inside(offer, key) {
    if (!offer) return {};
    if (offer.options) return either(...offer.options.map((option) => this.inside(option, key)));
    if (key === undefined) return offer.type === "condition" ? CONDITION : offer.item ?? {};
    return this.fieldsOf(offer).find(({ name }) => name === key) ?? (offer.type === "map" && offer.item || {});
  }

  /**
   * @param {Offer} [offer]
   * @returns {Offer[]} the strings that it may be
   */
  valuesOf(offer) {
    if (!offer) return [];
    const { type, of, values = [], options = [], item } = offer;
    return merged([
      ...(type === "rule" && of ? this.rules(of) : []),
      ...values.flatMap((name) => (typeof name === "string" ? [{ name }] : [])),
      ...(type === "list" && item ? [item] : options).flatMap((one) => this.valuesOf(one)),
    ]);
  }
}
