// Turns docs/tutorial.md into the steps of the Help tab, while the page is built.
//
// The text of a comment <!-- page ... --> is shown here alone. After <!-- command line -->, it replaces all between.
// A block of Lua that begins with a file's name is that file, and a `wgsim` command says how to run the step.
import { Marked } from "marked";

const FOR_THE_PAGE = /(?:<!-- command line -->[^]*?)?<!-- page([^]*?)-->/g;

// The page has none of the other documents, and shows the map itself.
const markdown = new Marked({
  renderer: {
    image: () => "",
    link({ href, tokens }) {
      return `${this.parser.parseInline(tokens)} <small>(docs/${href.replace(/#.*/, "")})</small>`;
    },
  },
});

/**
 * @param {string} command
 * @returns {import("./page/help/panel.js").RunOptions}
 */
function runOf(command) {
  const [, script, ...words] = command.split(/\s+/),
    run = { script, seed: "", size: "", turns: "", settings: /** @type {Record<string, string>} */ ({}) };
  for (let at = 0; at < words.length; at += 2) {
    const [option, value] = [words[at].slice(2), words[at + 1]];
    if (option === "seed" || option === "size" || option === "turns") run[option] = value;
    else if (option === "set") run.settings[value.split("=")[0]] = value.split("=")[1];
    else if (option !== "mod" && option !== "out") throw new Error(`tutorial: the page cannot run "${command}"`);
  }
  return run;
}

/**
 * @param {string} text of a step, without its heading
 * @returns {TutorialPart[]}
 */
function partsOf(text) {
  /** @type {[string, string][]} */
  const files = [];
  return markdown.lexer(text).flatMap((token) => {
    if (token.type !== "code" || token.lang !== "sh") {
      const name = token.type === "code" && /^-- (\S+\.lua)\n/.exec(token.text)?.[1];
      if (name) files.push([name, `${token.text}\n`]);
      const html = markdown.parser([token]).replace("<p></p>", "").trim();
      return html ? { html } : [];
    }
    return token.text.split("\n").map((/** @type {string} */ line) => {
      const [command, note = ""] = line.split(/ +# /),
        lookUp = /^wgsim rules\b ?(.*)/.exec(command);
      return lookUp ? { search: lookUp[1] || "kind", note } : { files: files.splice(0), run: runOf(command) };
    });
  });
}

/**
 * @param {string} text
 * @returns {TutorialStep[]}
 */
export function stepsOf(text) {
  const steps = text.replace(FOR_THE_PAGE, "$1").split(/^## /m).slice(1).map((step) => {
    const [, title, rest] = /** @type {string[]} */ (/(.*)([^]*)/.exec(step));
    return { title, parts: partsOf(rest) };
  });
  // A setting that one step makes must not outlast it.
  const runs = steps.flatMap(({ parts }) => parts.flatMap((part) => ("run" in part ? part.run : []))),
    cleared = Object.fromEntries(runs.flatMap(({ settings = {} }) => Object.keys(settings).map((name) => [name, ""])));
  for (const run of runs) run.settings = { ...cleared, ...run.settings };
  return steps;
}
