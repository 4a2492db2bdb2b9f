// What the Help tab may do to the project.
import { goToFile, showFile } from "./files.js";
import { mountHelp } from "./help/panel.js";
import { showPanel } from "./layout.js";
import { FIELDS, addFiles } from "./project.js";
import { change, project } from "./shelf.js";
import { byId } from "./util.js";
import { make } from "./world.js";

/**
 * @param {string} path
 * @param {string} text
 */
function addFile(path, text) {
  change(({ mods }) => {
    addFiles(project, [[path, text]]);
    for (const mod of mods) mod.on ||= path.startsWith(`${mod.name}/`);
  });
  showFile(path);
}

/** @param {import("./help/panel.js").RunOptions} options */
function run(options) {
  change(() => {
    for (const field of FIELDS) project[field] = options[field] ?? project[field];
    const settings = Object.entries({ ...project.settings, ...options.settings });
    project.settings = Object.fromEntries(settings.filter(([, value]) => value));
  });
  showPanel("map");
  return make();
}

export function mountTutoring() {
  mountHelp(byId("help"), { files: () => project.files, open: goToFile, addFile, run });
}
