// The list of the worlds that the project has made or been given.
import { SAVE } from "./command.js";
import { showPanel } from "./layout.js";
import { button, dismiss, guarded, notify } from "./messages.js";
import { on, project, store, whyNotStored } from "./shelf.js";
import { addWorld, deleteWorld, keepWorld, readSave, readWorlds } from "./store.js";
import { byId, download, element } from "./util.js";
import { makeFrom } from "./world.js";

/** @param {Listed} world */
function rowOf(world) {
  const open = async () => {
    showPanel("map");
    await makeFrom({ save: await readSave(world), title: world.title.replace(/, turn \d+$/, "") });
  };
  const remove = async () => {
    if (world.kept && !confirm(`Delete the world "${world.title}"?`)) return;
    await deleteWorld(world);
    await Promise.all([showWorlds(), store()]);
  };
  const keep = element("input", { type: "checkbox", checked: world.kept });
  keep.onchange = guarded(() => keepWorld(world, keep.checked).finally(showWorlds));
  const when = new Date(world.madeAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return element(
    "li",
    {},
    button(world.title, open, { className: "name", title: `Show this world, from ${when}` }),
    element("label", {}, keep, "Keep"),
    button("Download", async () => download(SAVE, await readSave(world)), { className: "quiet" }),
    button("×", remove, { className: "close", title: "Delete this world" }),
  );
}

async function showWorlds() {
  const { id } = project,
    worlds = await readWorlds(id).catch(() => []),
    list = byId("worlds");
  if (id !== project.id || list.dataset.shown === JSON.stringify(worlds)) return;
  list.dataset.shown = JSON.stringify(worlds);
  list.replaceChildren(...worlds.map(rowOf));
}

/**
 * @param {Project} owner
 * @param {{ title: string, save: Uint8Array, kept: boolean }} world
 */
export async function listWorld(owner, world) {
  // If the project itself is not kept, the page has said so.
  if (!(await store())) return;
  try {
    await addWorld(owner.id, world);
    dismiss("world");
  } catch (error) {
    const save = button("Download it", () => download(SAVE, world.save));
    notify("world", `The world "${world.title}" is not kept. ${whyNotStored(error)}`, save);
  }
  await showWorlds();
}

export function mountWorlds() {
  on("opened", showWorlds);
  on("stored", showWorlds);
}
