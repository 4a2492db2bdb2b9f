// The buttons that save files. Nothing that a mod wrote is ever opened in the page.
import { strFromU8, strToU8, zipSync } from "fflate";
import { archive, shippedPaths } from "./shipped.js";
import { byId, element, showProblem } from "./util.js";
import { hasFiles } from "./work.js";

/**
 * @param {string} name
 * @param {BlobPart} content
 */
function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The engine has no Cairo here, and writes SVG where it would a PNG. An image element runs no script.
 * @param {Uint8Array} bytes
 */
async function asPng(bytes) {
  if (strFromU8(bytes.subarray(0, 1)) !== "<") return bytes;
  const image = element("img", { src: URL.createObjectURL(new Blob([bytes], { type: "image/svg+xml" })) });
  await image.decode();
  const canvas = element("canvas", { width: image.naturalWidth, height: image.naturalHeight });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  /** @type {Blob} */
  const blob = await new Promise((resolve) => canvas.toBlob(/** @type {BlobCallback} */ (resolve)));
  return new Uint8Array(await blob.arrayBuffer());
}

/**
 * @param {string} name of the export
 * @param {Written} written
 */
async function saveExport(name, { files, notes }) {
  const names = Object.keys(files);
  for (const file of names.filter((one) => one.endsWith(".png"))) files[file] = await asPng(files[file]);
  if (names.length === 1) save(names[0], files[names[0]]);
  else if (names.length > 1) save(`${name}.zip`, zipSync(files));
  byId("summary").append(...notes.map((note) => `\n${note}`));
  if (notes.length > 0) byId("status").textContent = "The summary has notes on this file.";
}

/** @param {HTMLIFrameElement} frame the viewer's */
function savePicture(frame) {
  addEventListener("message", function hear({ source, data }) {
    if (source !== frame.contentWindow || !(data?.blob instanceof Blob)) return;
    removeEventListener("message", hear);
    save("map.png", data.blob);
  });
  frame.contentWindow?.postMessage({ wgsim: "picture" }, "*");
}

/**
 * Changed base rules go with all the others, as --rules needs them.
 * @param {Work} work
 */
function saveWork(work) {
  const base = hasFiles(work, "rules/") ? shippedPaths("rules/").map((path) => [path, archive[path]]) : [];
  const own = Object.entries(work.files).map(([path, text]) => [path, strToU8(text)]);
  if (own.length === 0) throw new Error("You have written no file yet.");
  save("my_mod.zip", zipSync(Object.fromEntries([...base, ...own])));
}

/**
 * @param {string} text
 * @param {string} title
 * @param {() => unknown} act
 */
function button(text, title, act) {
  return element("button", { title, onclick: () => Promise.resolve().then(act).catch(showProblem) }, text);
}

/**
 * @param {Work} work
 * @param {{ frame: HTMLIFrameElement, exports: Declared["exports"], write: (name: string) => Promise<Written> }} [world]
 */
export function showDownloads(work, world) {
  const files = (world?.exports ?? []).map(({ name, doc }) =>
    button(/^\w+\.\w+(?=:)/.exec(doc)?.[0] ?? name, doc, async () => world && saveExport(name, await world.write(name))),
  );
  byId("downloads").replaceChildren(
    "Download",
    button("my_mod.zip", "Your own files. Unpack them where you run the command below.", () => saveWork(work)),
    ...(world ? [button("map.png", "The map, in the view and year that are shown.", () => savePicture(world.frame))] : []),
    ...files,
  );
}
