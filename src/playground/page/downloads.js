// The buttons that export the world that is shown.
import { zipSync } from "fflate";
import { SAVE } from "./command.js";
import { showPanel } from "./layout.js";
import { button, notify, showStatus } from "./messages.js";
import { byId, download, element } from "./util.js";
import { onWorld, showState, shown } from "./world.js";

// These lie under the map, and the others in the World tab.
const AT_HAND = ["png", "save", "json"];

/** @param {string} name of an export */
async function write(name) {
  if (!shown) return;
  const { run, made } = shown;
  if (name === "save") {
    if (!made.save) throw new Error(made.saveProblem);
    return download(SAVE, made.save);
  }
  const writing = run.write(name);
  showState();
  showStatus("Writing…");
  const { files, notes } = await writing.finally(showState),
    names = Object.keys(files);
  if (names.length === 1) download(names[0], files[names[0]]);
  else if (names.length > 1) download(`${name}.zip`, zipSync(files));
  if (notes.length > 0) notify("export", notes.join(" "));
}

function showExports() {
  const offered = (shown?.made.declared.exports ?? []).filter(({ lacking }) => !lacking);
  const buttons = new Map(
    offered.map(({ name, doc }) => {
      const [, file = name, what = doc] = /^(\w+\.\w+): (.*)/s.exec(doc) ?? [];
      return [name, { what, control: button(file, () => write(name), { title: doc }) }];
    }),
  );
  byId("downloads").replaceChildren(...AT_HAND.flatMap((name) => buttons.get(name)?.control ?? []));
  const others = [...buttons].filter(([name]) => !AT_HAND.includes(name));
  byId("exports").replaceChildren(...others.flatMap(([, { control, what }]) => [control, element("small", {}, what)]));
  byId("more").hidden = !shown;
  byId("download-origin").hidden = !shown?.job.from;
}

export function mountDownloads() {
  onWorld(showExports);
  // The world.wgs under the map is the command's result, and not its input.
  byId("download-origin").onclick = () => shown?.job.from && download(SAVE, shown.job.from.save);
  byId("more").onclick = () => {
    showPanel("world");
    byId("exports-heading").scrollIntoView();
  };
}
