// A control for each setting that the rules declare. One that is left alone is not passed on.
import { byId, element } from "./util.js";

/** @param {Setting} setting */
function controlFor(setting) {
  const usual = setting.default ? `usual (${setting.default})` : "usual",
    choices = setting.type === "boolean" ? ["true", "false"] : setting.choices;
  if (choices) return element("select", {}, new Option(usual, ""), ...choices.map((choice) => new Option(choice)));
  if (setting.type !== "integer" && setting.type !== "number") return element("input", { placeholder: usual });
  const { min = "", max = "" } = setting;
  return element("input", { type: "number", min, max, step: setting.type === "number" ? "any" : 1, placeholder: usual });
}

/**
 * @param {Setting[]} declared
 * @param {Work} work
 * @param {() => void} onChange
 */
export function showSettings(declared, work, onChange) {
  // One that the rules no longer have needs a control too, or it could never be cleared.
  const stray = Object.keys(work.settings).filter((name) => !declared.some((setting) => setting.name === name));
  /** @type {Setting[]} */
  const settings = [...stray.map((name) => ({ name, type: "text" })), ...declared],
    panel = byId("settings");
  if (panel.dataset.shown === JSON.stringify(settings)) return;
  panel.dataset.shown = JSON.stringify(settings);
  panel.replaceChildren(
    ...settings.map((setting) => {
      const control = Object.assign(controlFor(setting), { name: setting.name, value: work.settings[setting.name] ?? "" });
      control.addEventListener("change", () => {
        if (control.value) work.settings[setting.name] = control.value;
        else delete work.settings[setting.name];
        onChange();
      });
      return element("label", {}, setting.name, control, element("small", {}, setting.doc ?? ""));
    }),
  );
}
