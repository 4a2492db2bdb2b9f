// What the Help tab may do to the project.
import { currentMod, goToFile, showFile } from "./files.js";
import { mountHelp } from "./help/panel.js";
import { button, dismiss, notify } from "./messages.js";
import { FIELDS, FIRST_MOD, addFiles } from "./project.js";
import { change, project } from "./shelf.js";
import { byId } from "./util.js";
import { make } from "./world.js";

/** @type {Set<string>} texts that the tutorial wrote, which a later step may replace without a word */
const given = new Set();

/**
 * @param {string} name
 * @param {string} text
 */
function addFile(name, text) {
  const hasFirst = project.mods.some((mod) => mod.name === FIRST_MOD && mod.on),
    mod = hasFirst ? FIRST_MOD : currentMod(),
    path = name.replace(/^[^/]+\//, `${mod}/`);
  const owner = project,
    before = project.files[path];
  given.add(text);
  change(({ mods }) => {
    addFiles(project, [[path, text]]);
    for (const one of mods) one.on ||= path.startsWith(`${one.name}/`);
  });
  showFile(path);
  if (!before || given.has(before)) return;
  const restore = button("Put mine back", () => {
    if (owner.id !== project.id) throw new Error(`Open "${owner.name}" first.`);
    change(() => addFiles(project, [[path, before]]));
    dismiss(path);
  });
  notify(path, `The tutorial has replaced your ${path}.`, restore);
}

/** @param {import("./help/panel.js").RunOptions} options */
function run(options) {
  change(() => {
    for (const field of FIELDS) project[field] = options[field] ?? project[field];
    const settings = Object.entries({ ...project.settings, ...options.settings });
    project.settings = Object.fromEntries(settings.filter(([, value]) => value));
  });
  return make();
}

export function mountTutoring() {
  mountHelp(byId("help"), { files: () => project.files, open: goToFile, addFile, run });
}
