// The viewer, in a frame that can reach nothing else. src/viewer/embed.js is the other end.
import { byId, element } from "./util.js";

// The rest of the viewer's state names events and entries, which another run numbers differently.
const LASTING = ["view", "at", "hex", "turn", "speed", "panel"];

/** @type {Sight | undefined} */
export let sight;
/** @type {HTMLIFrameElement | undefined} */
let frame;
let restored = new URLSearchParams(),
  usualView = "";

/**
 * @param {string} [html] none clears the map
 * @param {string[]} forget parts of the last map's state that do not suit this one
 */
export function showMap(html, forget = []) {
  const last = sight ? new URLSearchParams(sight.state) : restored;
  restored = new URLSearchParams([...last].filter(([key]) => html && LASTING.includes(key) && !forget.includes(key)));
  sight = frame = undefined;
  if (html) {
    frame = element("iframe", { title: "The map" });
    frame.setAttribute("sandbox", "allow-scripts");
    frame.srcdoc = html;
  }
  byId("map").replaceChildren(frame ?? "");
}

/** @param {{ look: () => void, drop: (files: File[]) => void, run: () => void }} hear */
export function mountMap(hear) {
  addEventListener("message", ({ source, data }) => {
    if (!frame || source !== frame.contentWindow) return;
    if (data.wgsim === "ready") {
      // The settings or a mod have asked for another view.
      if (data.view !== usualView) restored.delete("view");
      usualView = data.view;
      frame.contentWindow?.postMessage({ wgsim: "show", state: `${restored}` }, "*");
    } else if (data.wgsim === "sight") {
      sight = data.sight;
      hear.look();
    } else if (data.wgsim === "drop") hear.drop(data.files);
    else if (data.wgsim === "run") hear.run();
  });
}
