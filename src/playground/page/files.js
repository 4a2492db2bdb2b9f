// The Code tab: the list of files, and which of them the editor shows.
import { Editor } from "./editor.js";
import { showPanel } from "./layout.js";
import { guarded } from "./messages.js";
import { ORIGINALS, activeMods, isOwnPath, pathsOf, putFile, replacedBy, scriptsOf } from "./project.js";
import { change, on, project } from "./shelf.js";
import { shippedPaths, shippedText } from "./shipped.js";
import { byId, element } from "./util.js";

const BASE_FILES = shippedPaths("rules/").filter((one) => one.endsWith(".lua"));
const HINT = `-- Write a mod here, and press Ctrl+Enter. Try:
--
-- patch.tuning "empires" { spread_chance = 0.4 }
--
-- The Project tab has examples, and Help a tutorial.
`;

/** @type {Editor} */
let editor;
/** The file that is shown. A base file has the path at which a change to it would lie. */
let path = "";
/** Where new files and changes to base files go: the mod that was last looked at. */
let lastMod = "";
/** Names the editor's histories. A project's id would not do, since a clash between tabs changes it. */
let openings = 0;

function currentMod() {
  const on = project.mods.filter((mod) => mod.on);
  return (on.find(({ name }) => name === lastMod) ?? on[0] ?? project.mods[0]).name;
}

/**
 * @param {string} mod
 * @returns {string[]} an empty mod has one file to begin in
 */
function listedPaths(mod) {
  const paths = pathsOf(project, mod).filter((one) => one !== `${mod}/${ORIGINALS}`);
  return paths.some((one) => one.endsWith(".lua") && !replacedBy(one)) ? paths : [`${mod}/${mod}.lua`, ...paths];
}

/**
 * @param {string} one
 * @returns {boolean} whether it is the project's, or would be once it is typed in
 */
function isOwn(one) {
  const [mod, inside] = one.split("/");
  return one in project.files || (Boolean(inside) && project.mods.some(({ name }) => name === mod));
}

/** @param {string} one */
function textOf(one) {
  return project.files[one] ?? shippedText(replacedBy(one) ?? one) ?? HINT;
}

/**
 * @param {string} wanted
 * @returns {string} for a base file, the copy that runs, or else the place for one
 */
function resolved(wanted) {
  if (!wanted.startsWith("rules/") || !wanted.endsWith(".lua")) return wanted;
  const copies = [currentMod(), ...activeMods(project)].map((mod) => wanted.replace("rules/", `${mod}/replace/`));
  return copies.find((copy) => copy in project.files) ?? copies[0];
}

function listFiles() {
  const own = path in project.files,
    base = replacedBy(path),
    value = own ? path : (base ?? path);
  const groups = [
    ...project.mods.map(({ name, on }) => ({ label: `Mod ${name}${on ? "" : " (off)"}`, paths: listedPaths(name) })),
    { label: "Scripts", paths: scriptsOf(project) },
    { label: "Base rules", paths: BASE_FILES },
  ].filter(({ paths }) => paths.length > 0);
  if (!groups.some(({ paths }) => paths.includes(value))) groups.unshift({ label: "Shown", paths: [value] });
  const list = byId("file"),
    signature = JSON.stringify(groups);
  if (list.dataset.shown !== signature) {
    list.replaceChildren(
      ...groups.map(({ label, paths }) => element("optgroup", { label }, ...paths.map((one) => new Option(one)))),
    );
  }
  list.dataset.shown = signature;
  list.value = value;
  Object.assign(byId("discard"), { textContent: base ? "Undo changes" : "Delete", disabled: !own });
  byId("file-note").textContent = noteOnFile();
}

function noteOnFile() {
  const mod = project.mods.find(({ name }) => path.startsWith(`${name}/`)),
    base = replacedBy(path);
  if (!isOwn(path)) return "This file came with wgsim, and is only for reading.";
  if (mod && !mod.on) return `The mod ${mod.name} is switched off.`;
  if (base && path in project.files) return `This takes the place of ${base}.`;
  if (base) return `A change to this file goes into the mod ${mod?.name}.`;
  return mod || path === project.script ? "" : "This script is not the chosen one.";
}

/** @param {string} one */
function exists(one) {
  if (!isOwn(one)) return shippedText(one) !== undefined;
  if (one in project.files || BASE_FILES.includes(replacedBy(one) ?? "")) return true;
  return listedPaths(one.split("/")[0]).includes(one);
}

function refresh() {
  if (!exists(path)) path = listedPaths(currentMod()).find((one) => one.endsWith(".lua")) ?? "";
  editor.show(`${openings}:${path}`, path, textOf(path), { readOnly: !isOwn(path) });
  listFiles();
}

/** @param {string} wanted own or shipped */
export function showFile(wanted) {
  path = resolved(wanted);
  if (isOwn(path) && path.includes("/")) lastMod = path.split("/")[0];
  refresh();
}

/**
 * @param {string} wanted
 * @param {number} line
 */
export function goToFile(wanted, line) {
  if (!exists(resolved(wanted))) return;
  showPanel("code");
  showFile(wanted);
  editor.goTo(line);
}

/**
 * Opens the first file that a failure names, and marks its lines.
 * @param {string} failure empty clears the marks
 */
export function markFailure(failure) {
  const places = [...failure.matchAll(/^(.+?\.(?:lua|json)):(\d+): (?!warning)(.*)/gm)]
    .map(([, file, line, message]) => ({ file: resolved(file), line: Number(line), message }))
    .filter(({ file }) => isOwn(file) && exists(file));
  if (places.length > 0) {
    showPanel("code");
    showFile(places[0].file);
  }
  editor.mark(places.filter(({ file }) => file === path));
}

function discard() {
  if (!confirm(`Throw away your ${path}?`)) return;
  change(() => {
    putFile(project, path);
    if (project.script === path) project.script = "standard";
  });
}

function addNamed() {
  const typed = byId("new-name").value.trim(),
    named = /\.(lua|json)$/.test(typed) ? typed : `${typed}.lua`,
    added = named.includes("/") && isOwn(named) ? named : `${currentMod()}/${named}`;
  if (!isOwnPath(added) || added.endsWith(ORIGINALS)) throw new Error("Give the new file a plain name, such as honey.");
  const text = added.endsWith("/mod.json") ? `{ "name": "${added.split("/")[0]}", "requires": [] }\n` : "";
  if (!(added in project.files) && !shippedText(replacedBy(added) ?? "")) change(() => putFile(project, added, text));
  byId("new-name").value = "";
  showFile(added);
  editor.focus();
}

export function mountFiles() {
  editor = new Editor(byId("editor"), {
    onChange: (text) => change(() => putFile(project, path, text === HINT ? undefined : text)),
    files: () => project.files,
    open: goToFile,
  });
  byId("file").onchange = () => showFile(byId("file").value);
  byId("discard").onclick = discard;
  byId("new-file").onclick = guarded(addNamed);
  byId("new-name").onkeydown = ({ key }) => void (key === "Enter" && byId("new-file").click());
  addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement && target.matches("button.place"))) return;
    const [file, line] = (target.textContent ?? "").split(":");
    goToFile(file, Number(line));
  });
  on("opened", () => {
    openings++;
    path = lastMod = "";
  });
  // The editor may not be changed while it reports a change.
  on("changed", () => queueMicrotask(refresh));
}
