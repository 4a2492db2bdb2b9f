// The script, seed, size and turns, and a control for each setting. One that is left alone is not passed on.
import { FIELDS, scriptsOf } from "./project.js";
import { change, on, project } from "./shelf.js";
import { shippedNames } from "./shipped.js";
import { byId, element, withCode } from "./util.js";
import { make, makeFrom, onWorld, shown } from "./world.js";

// These change only how a world is drawn, so they suit one from a save too.
const OF_PICTURES = /^(view|paper|picture_\w+)$/;

/** @param {Setting} setting */
function controlFor(setting) {
  const usual = setting.default ? `usual (${setting.default})` : "usual",
    choices = setting.type === "boolean" ? ["true", "false"] : setting.choices;
  if (choices) return element("select", {}, new Option(usual, ""), ...choices.map((choice) => new Option(choice)));
  if (setting.type !== "integer" && setting.type !== "number") return element("input", { placeholder: usual });
  const { min = "", max = "" } = setting,
    step = setting.type === "number" ? "any" : 1;
  return element("input", { type: "number", min, max, step, placeholder: usual });
}

/**
 * @param {string} name of a setting
 * @returns {Origin | undefined} the save that is shown, if the control is now for that and not for the project
 */
function saveDrawnBy(name) {
  return OF_PICTURES.test(name) ? shown?.job.from : undefined;
}

/**
 * @param {string} name
 * @param {string} value empty for the usual one
 */
function set(name, value) {
  const withIt = (/** @type {Record<string, string>} */ settings = {}) =>
    Object.fromEntries(Object.entries({ ...settings, [name]: value }).filter(([, one]) => one));
  const from = saveDrawnBy(name);
  if (from) return makeFrom({ ...from, settings: withIt(from.settings) });
  change(() => (project.settings = withIt(project.settings)));
  return make();
}

function showSettings() {
  const declared = shown?.made.declared.settings ?? [];
  // One that the rules no longer have needs a control too, or it could never be cleared.
  const stray = Object.keys(project.settings).filter((name) => !declared.some((setting) => setting.name === name));
  /** @type {Setting[]} */
  const settings = [...stray.map((name) => ({ name, type: "text" })), ...declared],
    panel = byId("settings");
  if (panel.dataset.shown !== JSON.stringify(settings)) {
    const rows = settings.map((setting) => {
      const control = Object.assign(controlFor(setting), { name: setting.name });
      control.onchange = () => set(setting.name, control.value);
      return element("label", {}, setting.name, control, element("small", {}, ...withCode(setting.doc ?? "")));
    });
    panel.replaceChildren(...rows);
    panel.dataset.shown = JSON.stringify(settings);
  }
  for (const control of panel.querySelectorAll("input, select")) {
    const { name } = /** @type {HTMLInputElement} */ (control),
      value = (saveDrawnBy(name) ?? project).settings?.[name] ?? "";
    if (control !== document.activeElement) Object.assign(control, { value });
  }
}

function showFields() {
  const scripts = [...new Set([...scriptsOf(project), ...shippedNames("scripts"), project.script])],
    { land } = project;
  if (byId("script").textContent !== scripts.join("")) {
    byId("script").replaceChildren(...scripts.map((name) => new Option(name)));
  }
  for (const field of FIELDS) if (byId(field).value !== project[field]) byId(field).value = project[field];
  byId("land").textContent = land ? `From ${land.name}.` : "From the script.";
  byId("drop-land").hidden = !land;
}

function showUsual() {
  if (!shown || shown.job.from) return;
  const { sizes, usual } = shown.made.declared;
  byId("sizes").replaceChildren(...sizes.map((size) => new Option(size)));
  byId("size").placeholder = usual.size;
  byId("turns").placeholder = String(usual.turns);
}

export function mountSettings() {
  for (const field of FIELDS) {
    byId(field).oninput = () => change(() => (project[field] = byId(field).value));
    byId(field).onchange = make;
  }
  byId("new-seed").onclick = () => {
    change(() => (project.seed = ""));
    make();
  };
  on("changed", showFields);
  on("changed", showSettings);
  onWorld(showSettings);
  onWorld(showUsual);
}
