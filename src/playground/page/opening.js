// Takes any file that is chosen or dropped. The project changes only once the file has proved sound.
import { jobOf } from "./command.js";
import { showFile } from "./files.js";
import { guarded, notify, showProblem, showStatus } from "./messages.js";
import {
  PROJECT_FILE, firstFile, freeModName, freeScriptPath, isJsonObject, newProject, pathsOf, scriptsOf,
} from "./project.js";
import { Run } from "./run.js";
import { addProject, change, project } from "./shelf.js";
import { unpackLua, unpackZip } from "./unpacking.js";
import { byId, listed, messageOf, plainName } from "./util.js";
import { make, openSave, showState } from "./world.js";
import { listWorld } from "./worlds.js";

/**
 * Nothing is overwritten: a mod or script whose name is taken gets another.
 * @param {Project} from
 * @returns {string[]} sentences that say what was done
 */
function addToProject(from) {
  /** @type {string[]} */
  const said = [];
  let first = "";
  change(({ mods, files }) => {
    for (const { name } of from.mods.filter((mod) => pathsOf(from, mod.name).length > 0)) {
      const namesake = mods.find((mod) => mod.name === name),
        isTaken = pathsOf(project, name).length > 0,
        own = isTaken ? freeModName(project, name) : name;
      if (namesake) namesake.on = !isTaken;
      if (isTaken || !namesake) mods.push({ name: own, on: true });
      for (const path of pathsOf(from, name)) files[own + path.slice(name.length)] = from.files[path];
      // Two mods whose manifests have one name could not both be on.
      const manifest = `${own}/mod.json`;
      if (isTaken && isJsonObject(files[manifest] ?? "")) {
        files[manifest] = `${JSON.stringify({ ...JSON.parse(files[manifest]), name: own }, null, 2)}\n`;
      }
      first ||= firstFile(project, own);
      said.push(`Added the mod ${own}${isTaken ? `, and switched ${name} off` : ""}.`);
    }
    for (const path of scriptsOf(from)) {
      project.script = freeScriptPath(project, path.slice(0, -".lua".length));
      files[project.script] = from.files[path];
      first ||= project.script;
      said.push(`Added the script ${project.script}.`);
    }
  });
  if (first) showFile(first);
  return said;
}

/** @param {import("./unpacking.js").Unpacked} unpacked */
async function useUnpacked({ project: from, worlds, skipped }) {
  if (worlds) await addProject(from);
  for (const world of [...(worlds ?? [])].reverse()) await listWorld(from, { ...world, kept: true });
  const said = worlds ? [`Opened "${from.name}" as a new project.`] : addToProject(from);
  if (skipped.length > 0) said.push(`Left out, as no part of a mod: ${listed(skipped)}.`);
  notify("opened", said.join(" ") || "It holds only base files that were not changed.");
  if (!worlds) make();
}

/**
 * Only the engine can tell whether it can read the file, so it makes a small world of it first.
 * @param {Land} land
 */
async function useLand(land) {
  const owner = project,
    trial = new Run(() => {}),
    settings = Object.fromEntries(Object.entries(project.settings).filter(([name]) => name === "sea_level"));
  showStatus(`Reading ${land.name}…`);
  try {
    await trial.make(jobOf(newProject({ seed: "1", size: "duel", turns: "0", settings, land })));
  } finally {
    trial.stop();
    showState();
  }
  if (owner !== project) throw new Error("another project was opened meanwhile");
  change(() => (project.land = land));
  make();
}

/** @param {File} file */
async function openFile(file) {
  const bytes = new Uint8Array(await file.arrayBuffer()),
    ending = /[^.]*$/.exec(file.name.toLowerCase())?.[0] ?? "",
    name = plainName(file.name) === PROJECT_FILE ? "map.json" : plainName(file.name);
  if (ending === "zip") return useUnpacked(unpackZip(file.name, bytes));
  if (ending === "lua") return useUnpacked(unpackLua(file.name, bytes));
  if (ending === "wgs") return openSave(file.name, bytes);
  if (["json", "gz", "map"].includes(ending)) return useLand({ option: "import", name, bytes });
  if (file.type.startsWith("image/") || /^(png|jpe?g|tiff?)$/.test(ending)) {
    return useLand({ option: "heightmap", name, bytes });
  }
  throw new Error("the page takes .zip, .lua and .wgs files, PNG and JPEG heightmaps, and Azgaar's JSON");
}

/** @param {File[]} files */
export async function openFiles(files) {
  for (const file of files) {
    try {
      await openFile(file);
    } catch (error) {
      const cause = messageOf(error).trim().replace(/^wgsim: /, "").replace(/\.$/, "");
      return showProblem(`${file.name} cannot be opened: ${cause}.\nThe project is as it was.`);
    }
  }
}

export function mountOpening() {
  const chooser = byId("chooser");
  chooser.onchange = () => {
    openFiles([...(chooser.files ?? [])]);
    chooser.value = "";
  };
  for (const id of ["open", "choose-land"]) byId(id).onclick = () => chooser.click();
  byId("drop-land").onclick = guarded(() => {
    change(() => (project.land = undefined));
    return make();
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  const drop = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    openFiles([...event.dataTransfer.files]);
  };
  // The editor would paste a file's text.
  addEventListener("drop", drop, true);
}
