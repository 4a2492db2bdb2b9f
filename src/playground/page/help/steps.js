// The tutorial, whose steps write their files into the project and run it.
import { shippedText } from "../shipped.js";
import { element } from "../util.js";

/** @typedef {import("./panel.js").HelpHost} HelpHost */

/** @param {string} text */
const codeOf = (text) => text.replace(/--.*/g, "").replace(/\s+/g, "");

/**
 * @param {HelpHost} host
 * @param {(query: string) => void} search
 * @returns {HTMLElement[]}
 */
export function tutorial(host, search) {
  /** @type {TutorialStep[]} */
  const steps = JSON.parse(shippedText("tutorial.json") ?? "");
  const taught = steps.flatMap(({ parts }) => parts.flatMap((part) => ("files" in part ? part.files : [])));

  /** @param {string} name */
  function mayReplace(name) {
    const code = codeOf(host.files()[name] ?? "");
    if (!code || taught.some(([, text]) => codeOf(text) === code)) return true;
    return confirm(`Replace your ${name} with the tutorial's?`);
  }

  /** @param {Extract<TutorialPart, { files: unknown }>} part */
  async function follow({ files, run }) {
    if (!files.every(([name]) => mayReplace(name))) return;
    for (const [name, text] of files) await host.addFile(name, text);
    host.run(run);
  }

  /** @param {TutorialPart} part */
  function show(part) {
    // This is the project's own tutorial, turned into HTML when the page was built.
    if ("html" in part) return element("div", { innerHTML: part.html });
    if ("search" in part) {
      const button = element("button", { onclick: () => search(part.search) }, `Search for ${part.search}`);
      return element("p", {}, button, " ", element("small", {}, part.note));
    }
    const { files, run } = part,
      names = files.map(([name]) => name.split("/").pop()).join(" and "),
      settings = Object.entries(run.settings ?? {}).flatMap(([name, value]) => (value ? `${name} ${value}` : [])),
      note = [run.script, `seed ${run.seed}`, run.turns && `${run.turns} turns`, ...settings].filter(Boolean),
      label = names ? `Add ${names} and run` : "Run this world";
    const button = element("button", { className: "help-run", onclick: () => follow(part) }, label);
    return element("p", {}, button, " ", element("small", {}, note.join(", ")));
  }

  return steps.map(({ title, parts }, at) =>
    element("details", { className: "help-step", open: at === 0 }, element("summary", {}, title), ...parts.map(show)),
  );
}
