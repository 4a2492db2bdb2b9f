// The Share dialog: the address, and a file for what no address can hold.
import { linkOf } from "./link.js";
import { guarded } from "./messages.js";
import { downloadProject } from "./packing.js";
import { project } from "./shelf.js";
import { byId, listed } from "./util.js";
import { shown } from "./world.js";

function share() {
  const { hash, lacks } = linkOf(project),
    whole = lacks.length === 0;
  byId("link").value = location.href.split("#")[0] + hash;
  byId("lacks").textContent = whole
    ? ""
    : `An address cannot hold ${listed(lacks)}, so this one makes another world. Send the project as a file.`;
  byId("lacks").hidden = whole;
  byId("share-file").classList.toggle("main", !whole);
  byId("copy").classList.toggle("main", whole);
  byId("copy").textContent = "Copy the address";
  byId("share-save").hidden = !shown?.job.from;
  byId("share-disk").hidden = location.protocol !== "file:";
  /** @type {HTMLDialogElement} */ (document.getElementById("sharing")).showModal();
  byId("link").select();
}

async function copy() {
  byId("link").select();
  const copied = await navigator.clipboard?.writeText(byId("link").value).then(() => true, () => false);
  byId("copy").textContent = copied ? "Copied" : "Press Ctrl+C";
}

export function mountShare() {
  byId("share").onclick = share;
  byId("copy").onclick = copy;
  byId("share-file").onclick = guarded(() => downloadProject(project));
}
