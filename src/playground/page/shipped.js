// The files that came with the page: the engine, its Lua, the scripts and the example mods.
import { strFromU8, unzipSync } from "fflate";
import { byId, fromBase64 } from "./util.js";

export const archive = unzipSync(fromBase64(byId("archive").textContent ?? ""));

/** @param {string} path */
export function shippedText(path) {
  return Object.hasOwn(archive, path) ? strFromU8(archive[path]) : undefined;
}

/** @param {string} start of their paths */
export function shippedPaths(start) {
  return Object.keys(archive).filter((path) => path.startsWith(start));
}

/** @param {"scripts" | "mods"} folder */
export function shippedNames(folder) {
  return [...new Set(shippedPaths(`${folder}/`).map((path) => path.split("/")[1].replace(/\.lua$/, "")))];
}
