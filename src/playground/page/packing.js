// Writes a mod, or a whole project, as a zip.
import { strToU8, zipSync } from "fflate";
import { PROJECT_FILE, activeMods, folderOf, pathsOf, scriptsOf } from "./project.js";
import { readSave, readWorlds } from "./store.js";
import { download, plainName } from "./util.js";

/**
 * @param {string} name
 * @param {Record<string, string | Uint8Array>} files
 */
function downloadZip(name, files) {
  const entries = Object.entries(files).map(([path, data]) => [path, typeof data === "string" ? strToU8(data) : data]);
  download(`${name}.zip`, zipSync(Object.fromEntries(entries)));
}

/**
 * @param {Project} project
 * @param {string} mod
 */
export function downloadMod(project, mod) {
  downloadZip(mod, folderOf(project, mod));
}

/**
 * Unpacked, it is the folder in which the page's command runs. If the project is one mod and no more, all lies in
 * that mod's folder, so that `--mod` takes this zip too.
 * @param {Project} project
 */
export async function downloadProject(project) {
  const { name, script, seed, size, turns, settings, mods, land } = project,
    filled = mods.filter((mod) => pathsOf(project, mod.name).length > 0),
    scripts = scriptsOf(project);
  const isOneMod = filled.length === 1 && activeMods(project).length === 1 && scripts.length === 0 && !land,
    home = isOneMod ? `${filled[0].name}/` : "";
  /** @type {Record<string, string | Uint8Array>} */
  const files = Object.assign({}, ...filled.map((mod) => folderOf(project, mod.name)));
  for (const path of scripts) files[path] = project.files[path];
  if (land) files[land.name] = land.bytes;

  // This is also the way out when the store has failed.
  const kept = (await readWorlds(project.id).catch(() => [])).filter((world) => world.kept);
  const worlds = kept.map(({ title }, index) => ({ title, file: `worlds/${index + 1}-${plainName(title)}.wgs` }));
  for (const [index, { file }] of worlds.entries()) files[home + file] = await readSave(kept[index]);

  const source = land && { [land.option]: land.name },
    described = { name, script, seed, size, turns, settings, mods, ...source, worlds };
  files[home + PROJECT_FILE] = `${JSON.stringify(described, null, 2)}\n`;
  downloadZip(plainName(name), files);
}
