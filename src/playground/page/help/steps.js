// The tutorial, whose steps write their files into the project and run it.
import { shippedText } from "../shipped.js";
import { element, listed } from "../util.js";

/** @typedef {import("./panel.js").HelpHost} HelpHost */

/**
 * @param {HelpHost} host
 * @param {(query: string) => void} search
 * @returns {HTMLElement[]}
 */
export function tutorial(host, search) {
  /** @type {TutorialStep[]} */
  const steps = JSON.parse(shippedText("tutorial.json") ?? "");
  const texts = steps.flatMap(({ parts }) => parts.flatMap((part) => ("files" in part ? part.files : [])));

  /** @param {string} name */
  function holdsOwnWork(name) {
    const held = host.files()[name]?.trim();
    return Boolean(held) && !texts.some(([, text]) => text.trim() === held);
  }

  /** @param {Extract<TutorialPart, { files: unknown }>} part */
  function follow({ files, run }) {
    const lost = files.map(([name]) => name).filter(holdsOwnWork);
    const question = `Replace your own ${listed(lost)} with the tutorial's? To keep it, start a new project first.`;
    if (lost.length > 0 && !confirm(question)) return;
    for (const [name, text] of files) host.addFile(name, text);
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
