// The project's list of mods, and the examples that can be added to it.
import { showFile } from "./files.js";
import { showPanel } from "./layout.js";
import { button, guarded } from "./messages.js";
import { downloadMod } from "./packing.js";
import { FIRST_MOD, firstFile, freeModName, freeScriptPath, pathsOf } from "./project.js";
import { change, on, project } from "./shelf.js";
import { shippedNames, shippedPaths, shippedText } from "./shipped.js";
import { byId, element } from "./util.js";
import { make } from "./world.js";

/** @param {string} path */
function edit(path) {
  showPanel("code");
  showFile(path);
}

/** @param {string} mod */
function remove(mod) {
  const paths = pathsOf(project, mod);
  if (paths.length > 0 && !confirm(`Delete the mod ${mod}, with all its files?`)) return;
  change(() => {
    for (const path of paths) delete project.files[path];
    project.mods = project.mods.filter(({ name }) => name !== mod);
    if (project.mods.length === 0) project.mods.push({ name: FIRST_MOD, on: true });
  });
}

/**
 * @param {Project["mods"][0]} mod
 * @param {number} index
 */
function rowOf({ name, on }, index) {
  const box = element("input", { type: "checkbox", checked: on, name: `mod ${name}`, title: `Load ${name}` });
  box.onchange = () => {
    change(({ mods }) => (mods[index].on = box.checked));
    make();
  };
  const raise = () => change(({ mods }) => mods.splice(index - 1, 0, ...mods.splice(index, 1)));
  return element(
    "li",
    {},
    box,
    button(name, () => edit(firstFile(project, name)), { className: "name", title: "Show its code" }),
    index > 0 ? button("↑", raise, { className: "quiet", title: "Load it earlier" }) : "",
    button(`${name}.zip`, () => downloadMod(project, name), { className: "quiet", title: "Download it, for --mod" }),
    button("×", () => remove(name), { className: "close", title: `Delete ${name}` }),
  );
}

function showMods() {
  const list = byId("mods"),
    names = project.mods.map(({ name }) => name).join("/");
  // Rows that stay keep the keyboard's place.
  if (list.dataset.shown !== names) list.replaceChildren(...project.mods.map(rowOf));
  list.dataset.shown = names;
  list.querySelectorAll("input").forEach((box, index) => (box.checked = project.mods[index].on));
}

function addEmpty() {
  const name = freeModName(project, byId("mod-name").value.trim() || FIRST_MOD);
  byId("mod-name").value = "";
  change(({ mods }) => mods.push({ name, on: true }));
  edit(firstFile(project, name));
}

/** @param {string} example */
function addScript(example) {
  change(({ files }) => {
    project.script = freeScriptPath(project, `my_${example}`);
    files[project.script] = shippedText(`scripts/${example}.lua`) ?? "";
  });
  edit(project.script);
}

/** @param {string} example */
function addMod(example) {
  const name = freeModName(project, example);
  change(({ mods, files }) => {
    mods.push({ name, on: true });
    for (const path of [...shippedPaths(`mods/${example}.lua`), ...shippedPaths(`mods/${example}/`)]) {
      files[`${name}/${path.replace(/^mods\/([^/]+\/)?/, "")}`] = shippedText(path) ?? "";
    }
  });
  edit(firstFile(project, name));
}

export function mountMods() {
  const examples = byId("start-from");
  examples.append(
    ...shippedNames("mods").map((name) => new Option(`the mod ${name}`, `mods/${name}`)),
    ...shippedNames("scripts").map((name) => new Option(`the script ${name}`, `scripts/${name}`)),
  );
  examples.onchange = () => {
    const [folder, name] = examples.value.split("/");
    examples.value = "";
    (folder === "scripts" ? addScript : addMod)(name);
  };
  byId("new-mod").onclick = guarded(addEmpty);
  byId("mod-name").onkeydown = ({ key }) => void (key === "Enter" && addEmpty());
  on("changed", showMods);
}
