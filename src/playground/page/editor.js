// CodeMirror, with a history of its own for each file.
import { indentWithTab } from "@codemirror/commands";
import { StreamLanguage } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap, tooltips } from "@codemirror/view";
import { basicSetup } from "codemirror";
import { assist } from "./help/assist.js";

/**
 * @typedef {object} EditorHost
 * @property {(text: string) => void} onChange hears only the user's own edits
 * @property {() => Record<string, string>} files the project's own, by path
 * @property {(path: string, line: number) => void} open shows any file, own or shipped
 */

// What depends on how the file is shown.
const ofFile = new Compartment();

export class Editor {
  #view;
  #extensions;
  #forLua;
  /** @type {Map<string, { state: EditorState, scroll: ReturnType<EditorView["scrollSnapshot"]> }>} */
  #hidden = new Map();
  /** @type {string | undefined} */
  #key;

  /**
   * @param {HTMLElement} parent
   * @param {EditorHost} host
   */
  constructor(parent, host) {
    this.#view = new EditorView({ parent });
    this.#forLua = [StreamLanguage.define(lua), assist(host)];
    this.#extensions = [
      // The page runs on this key, so it must not also add a line.
      Prec.highest(keymap.of([{ key: "Mod-Enter", run: () => true }])),
      basicSetup,
      keymap.of([indentWithTab]),
      EditorView.lineWrapping,
      lintGutter(),
      // The editor's pane is narrow, and would cut them off.
      tooltips({ parent: document.body }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && host.onChange(state.doc.toString())),
    ];
  }

  /**
   * If the text is not what this key last held, the change is one more step that can be undone.
   * @param {string} key names the history
   * @param {string} path
   * @param {string} text
   */
  show(key, path, text, { readOnly = false } = {}) {
    const view = this.#view;
    if (this.#key !== undefined) this.#hidden.set(this.#key, { state: view.state, scroll: view.scrollSnapshot() });
    const kept = this.#hidden.get(key),
      same = key === this.#key;
    this.#hidden.delete(key);
    this.#key = key;

    const before = kept?.state ?? EditorState.create({ doc: text, extensions: [this.#extensions, ofFile.of([])] }),
      insert = before.toText(text),
      changes = insert.eq(before.doc) ? undefined : { from: 0, to: before.doc.length, insert };
    if (same && !changes && before.readOnly === readOnly) return;
    const effects = ofFile.reconfigure([
      path.endsWith(".lua") ? this.#forLua : [],
      EditorState.readOnly.of(readOnly),
      EditorView.contentAttributes.of({ "aria-label": path }),
    ]);
    view.setState(before.update({ changes, effects, userEvent: "reload" }).state);
    view.dispatch({ effects: kept && !changes ? kept.scroll : EditorView.scrollIntoView(0) });
  }

  /** @param {number} number */
  #line(number) {
    const { doc } = this.#view.state;
    return doc.line(Math.min(Math.max(number, 1), doc.lines));
  }

  /** @param {number} line from 1 */
  goTo(line) {
    const { from } = this.#line(line);
    this.#view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
  }

  /**
   * Marks mistakes in the file that is shown, in place of the last, and scrolls to the first.
   * @param {{ line: number, message: string }[]} mistakes
   */
  mark(mistakes) {
    const marks = mistakes.map(({ line, message }) => {
      const { from, to } = this.#line(line);
      return { from, to, message, severity: /** @type {const} */ ("error") };
    });
    // Those of other files are from an earlier run.
    for (const kept of this.#hidden.values()) kept.state = kept.state.update(setDiagnostics(kept.state, [])).state;
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
    if (marks.length > 0) this.#view.dispatch({ effects: EditorView.scrollIntoView(marks[0].from, { y: "center" }) });
  }

  focus() {
    this.#view.focus();
  }
}
