// The World tab: the summary, why a hex is as it is, more turns, and zoom.
import { showPanel } from "./layout.js";
import { sight } from "./map.js";
import { guarded, withPlaces } from "./messages.js";
import { byId, element, messageOf } from "./util.js";
import { makeFrom, onWorld, shown } from "./world.js";

let explained = "";

/**
 * @param {string} id
 * @param {string[][]} rows of a label and a text. An empty label continues the last.
 */
function showRows(id, rows) {
  const pairs = rows.map(([label, text]) => {
    const className = !label && / {3}/.test(text) ? "columns" : "";
    return [element("dt", {}, label), element("dd", { className }, ...withPlaces(text))];
  });
  byId(id).replaceChildren(...pairs.flat());
}

export async function explainHex() {
  const hex = sight?.hex,
    world = shown,
    place = hex?.join() ?? "";
  if (place === explained) return;
  explained = place;
  Object.assign(byId("explain"), { hidden: !hex, textContent: `Explain ${place}` });
  byId("explain-hint").hidden = Boolean(hex);
  const asked = hex && world?.run.explain({ x: hex[0], y: hex[1] }).catch((error) => [["Failed", messageOf(error)]]),
    rows = (await asked) ?? [];
  if (world === shown && place === explained) showRows("explanation", rows);
}

/** @returns {Origin} the world that is shown, to go on from */
function origin() {
  if (!shown?.made.save) throw new Error(shown?.made.saveProblem ?? "There is no world yet.");
  showPanel("map");
  return { save: shown.made.save, title: shown.job.title };
}

/**
 * @param {string} id of a form
 * @param {() => unknown} act
 */
function onSubmit(id, act) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    guarded(act)();
  };
}

export function mountDetails() {
  onWorld(() => {
    showRows("summary", shown?.made.summary ?? []);
    explainHex();
  });
  byId("explain").onclick = () => {
    showPanel("world");
    byId("world-panel").scrollTop = 0;
  };
  onSubmit("further", () =>
    makeFrom({ ...origin(), turns: byId("more-turns").value, withMods: byId("with-mods").checked }),
  );
  onSubmit("zoom", () => makeFrom({ ...origin(), focus: byId("focus").value.trim() || sight?.region }));
}
