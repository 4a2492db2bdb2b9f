// The list of files, and CodeMirror on the one that is open.
import { indentWithTab } from "@codemirror/commands";
import { StreamLanguage } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";
import { shippedNames, shippedPaths, shippedText } from "./shipped.js";
import { byId, element, showProblem } from "./util.js";
import { MOD, isOwnPath } from "./work.js";

const FIRST = `${MOD}my_mod.lua`;
const HINT = `-- Write a mod here, and press Ctrl+Enter. Or add one of the examples from the list above. Try:
--
-- patch.tuning "empires" { spread_chance = 0.4 }
`;

export class Editor {
  #view = new EditorView({ parent: byId("editor") });
  #path = FIRST;

  /**
   * @param {Work} work whose files it changes
   * @param {() => void} onChange
   */
  constructor(work, onChange) {
    this.work = work;
    this.onChange = onChange;
    byId("file").addEventListener("change", () => this.open(byId("file").value));
    byId("discard").addEventListener("click", () => this.#discard());
    byId("new-file").addEventListener("click", () => this.#addNamed());
    byId("new-name").addEventListener("keydown", ({ key }) => key === "Enter" && this.#addNamed());
    byId("start-from").append(
      new Option("Add an example…", ""),
      ...shippedNames("mods").map((name) => new Option(`the mod ${name}`, `mods/${name}`)),
      ...shippedNames("scripts").map((name) => new Option(`the script ${name}`, `scripts/${name}`)),
    );
    byId("start-from").addEventListener("change", () => this.#addExample());
    this.open(Object.keys(work.files)[0] ?? FIRST);
  }

  /** @param {string} path */
  #original(path) {
    return shippedText(path) ?? (path === FIRST ? HINT : undefined);
  }

  #listFiles() {
    const { files } = this.work,
      own = [...new Set([FIRST, ...Object.keys(files)])].filter((path) => !path.startsWith("rules/")).sort();
    const rules = shippedPaths("rules/").filter((path) => path.endsWith(".lua"));
    byId("file").replaceChildren(
      element("optgroup", { label: "Yours" }, ...own.map((path) => new Option(path))),
      element("optgroup", { label: "Base rules" }, ...rules.map((path) => new Option(path + (path in files ? " *" : ""), path))),
    );
    byId("file").value = this.#path;
    byId("discard").textContent = this.#path.startsWith("rules/") ? "Undo changes" : "Delete";
    byId("discard").disabled = !(this.#path in files);
  }

  /** @param {string} text */
  #edited(text) {
    const was = this.#path in this.work.files;
    if (text === this.#original(this.#path)) delete this.work.files[this.#path];
    else this.work.files[this.#path] = text;
    if (was !== this.#path in this.work.files) this.#listFiles();
    this.onChange();
  }

  /** @param {string} path */
  open(path) {
    this.#path = path;
    const extensions = [
      // The page runs on this key, so it must not also add a line.
      Prec.highest(keymap.of([{ key: "Mod-Enter", run: () => true }])),
      basicSetup,
      keymap.of([indentWithTab]),
      StreamLanguage.define(lua),
      EditorView.lineWrapping,
      lintGutter(),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && this.#edited(state.doc.toString())),
    ];
    this.#view.setState(EditorState.create({ doc: this.work.files[path] ?? this.#original(path), extensions }));
    this.#listFiles();
  }

  #discard() {
    if (!confirm(`Throw away your ${this.#path}?`)) return;
    delete this.work.files[this.#path];
    if (this.work.script === this.#path) this.work.script = "standard";
    this.open(this.#path.startsWith("rules/") ? this.#path : FIRST);
    this.onChange();
  }

  /**
   * A file that is already there is left as it is.
   * @param {[string, string][]} files
   */
  #add(files) {
    for (const [path, text] of files) this.work.files[path] ??= text;
    this.open(files[0][0]);
    this.onChange();
  }

  #addNamed() {
    const path = `${MOD}${byId("new-name").value.trim().replace(/^my_mod\//, "").replace(/\.lua$/, "")}.lua`;
    if (!isOwnPath(path)) return showProblem("Give the new file a name of letters, digits and _, such as honey.");
    byId("new-name").value = "";
    this.#add([[path, ""]]);
    this.#view.focus();
  }

  #addExample() {
    const chosen = byId("start-from").value,
      name = chosen.split("/")[1];
    byId("start-from").value = "";
    if (chosen.startsWith("scripts/")) {
      this.work.script = `my_${name}.lua`;
      this.#add([[this.work.script, shippedText(`${chosen}.lua`) ?? ""]]);
    } else if (chosen) {
      // The copy becomes a part of the user's mod, so the example's manifest stays behind.
      const inFolder = shippedPaths(`${chosen}/`).filter((path) => path.endsWith(".lua"));
      const paths = [...shippedPaths(`${chosen}.lua`), ...inFolder];
      this.#add(paths.map((path) => [MOD + path.slice("mods/".length), shippedText(path) ?? ""]));
    }
  }

  /**
   * Opens the first file that a failure names, and marks its lines.
   * @param {string} failure empty clears the marks
   * @returns {boolean} whether it named one
   */
  mark(failure) {
    const places = [...failure.matchAll(/^(\S+\.lua):(\d+): (?!warning)(.*)/gm)].filter(
      ([, path]) => path in this.work.files || (path.startsWith("rules/") && shippedText(path)),
    );
    if (places.length > 0 && places[0][1] !== this.#path) this.open(places[0][1]);
    const { doc } = this.#view.state;
    const marks = places
      .filter(([, path]) => path === this.#path)
      .map(([, , number, message]) => {
        const { from, to } = doc.line(Math.min(Math.max(Number(number), 1), doc.lines));
        return { from, to, message, severity: /** @type {const} */ ("error") };
      });
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
    if (marks.length > 0) this.#view.dispatch({ effects: EditorView.scrollIntoView(marks[0].from, { y: "center" }) });
    return marks.length > 0;
  }
}
