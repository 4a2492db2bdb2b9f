// Help where one types: completion, a tooltip on a name, and a jump to its definition.
import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { Prec } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { cardOf, placeOf } from "./card.js";
import { Catalogue } from "./catalogue.js";
import { contextAt } from "./context.js";
import { KEYWORDS } from "./tokens.js";

/** @typedef {import("@codemirror/autocomplete").Completion} Completion */
/** @typedef {import("../editor.js").EditorHost} EditorHost */

const LONGEST_DETAIL = 28;

/**
 * @param {EditorHost} host
 * @param {import("@codemirror/autocomplete").CompletionContext} asking
 * @returns {import("@codemirror/autocomplete").CompletionResult | null}
 */
function complete(host, { state, pos, explicit }) {
  const catalogue = new Catalogue(host.files()),
    context = state.readOnly ? undefined : contextAt(catalogue, state.doc.toString(), pos);
  if (!context || context.fresh) return null;
  const { from, word, inString, members, keys = [], given, strings = [], variables = [] } = context;
  if (!explicit && from === pos && !inString && !members) return null;

  /** @type {(offers: Offer[], form?: (name: string) => string, boost?: number) => Completion[]} */
  const options = (offers, form = (name) => name, boost = 0) =>
    offers.map((offer) => ({
      label: offer.name ?? "",
      apply: form(offer.name ?? ""),
      detail: (offer.text ?? "").length > LONGEST_DETAIL ? undefined : offer.text,
      boost: boost + Number(Boolean(offer.required)),
      info: offer.doc || offer.text || offer.path ? () => cardOf(catalogue, offer, host.open) : undefined,
    }));
  const assigned = /^\s*=/.test(state.sliceDoc(from + word.length, state.doc.lineAt(pos).to)),
    others = keys.length > 0 || variables.length === 0 ? [] : [...variables, ...KEYWORDS.map((name) => ({ name }))];
  // Enter after `end` or `do` must begin a line, and not take some longer name.
  if (!inString && !members && !explicit && KEYWORDS.includes(word)) return null;
  return {
    from,
    options: [
      ...options(members ?? []),
      ...options(keys.filter(({ name = "" }) => !given?.has(name)), (name) => (assigned ? name : `${name} = `), 2),
      ...options(strings, (name) => (inString ? name : `"${name}"`), 1),
      ...options(others),
    ],
    validFor: (text) => /^\w*$/.test(text) && !KEYWORDS.includes(text),
  };
}

/**
 * @param {EditorHost} host
 * @param {EditorView} view
 * @param {number} position
 */
function nameAt(host, view, position) {
  const catalogue = new Catalogue(host.files()),
    context = contextAt(catalogue, view.state.doc.toString(), position);
  if (!context) return;
  const { from, word, inString, members = [], keys = [], strings = [], variables = [] } = context,
    to = from + word.length,
    isKey = /^\s*=(?!=)/.test(view.state.sliceDoc(to, view.state.doc.lineAt(to).to)),
    offers = inString ? strings : [...members, ...(isKey ? keys : variables)],
    offer = offers.find(({ name }) => name === word);
  return offer && (offer.doc || offer.text || offer.path) ? { catalogue, offer, from, to } : undefined;
}

/**
 * @param {EditorHost} host
 * @param {EditorView} view
 * @param {number | null} position
 * @returns {boolean} whether there was a definition to go to
 */
function jump(host, view, position) {
  const found = position === null ? undefined : nameAt(host, view, position),
    place = found && placeOf(found.catalogue, found.offer);
  if (place) host.open(place.path, place.line);
  return Boolean(place);
}

/** @param {EditorHost} host */
export function assist(host) {
  return [
    autocompletion({ override: [(asking) => complete(host, asking)], icons: false }),
    hoverTooltip((view, position) => {
      const found = nameAt(host, view, position);
      if (!found) return null;
      const { catalogue, offer, from, to } = found;
      return { pos: from, end: to, create: () => ({ dom: cardOf(catalogue, offer, host.open) }) };
    }, { hideOnChange: true }),
    Prec.high(keymap.of([
      { key: "Tab", run: acceptCompletion },
      { key: "F12", run: (view) => jump(host, view, view.state.selection.main.head), preventDefault: true },
    ])),
    EditorView.domEventHandlers({
      mousedown: (event, view) => (event.ctrlKey || event.metaKey) && jump(host, view, view.posAtCoords(event)),
    }),
  ];
}
