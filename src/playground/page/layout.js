// The tabs, the divider between the panes, and the strip that says what this is.
import { byId } from "./util.js";

// As in style.css.
const narrow = matchMedia("(max-width: 860px)");
const KEY_STEP = 24;
let lastPanel = "code";

/**
 * The layout is not worth a warning where the browser keeps nothing.
 * @param {string} name
 * @param {string} [value] to keep
 */
function preference(name, value) {
  try {
    if (value) localStorage.setItem(`wgsim ${name}`, value);
    return localStorage.getItem(`wgsim ${name}`);
  } catch {
    return null;
  }
}

/** @param {string} name "map" is a tab only on a narrow screen */
export function showPanel(name) {
  if (name === "map" && !narrow.matches) return;
  if (name !== "map") lastPanel = name;
  document.body.dataset.panel = name;
  for (const tab of byId("tabs").querySelectorAll("button")) {
    tab.setAttribute("aria-pressed", String(tab.value === name));
    if (tab.value !== "map") byId(`${tab.value}-panel`).hidden = tab.value !== lastPanel;
  }
}

function arrange() {
  byId(narrow.matches ? "fields-narrow" : "fields-wide").append(byId("fields"));
  showPanel(narrow.matches ? "map" : lastPanel);
}

/** @param {number} pixels style.css leaves room for both panes */
function resize(pixels) {
  const share = `${((100 * pixels) / innerWidth).toFixed(2)}%`;
  document.body.style.setProperty("--side", share);
  preference("side", share);
}

export function mountLayout() {
  for (const tab of byId("tabs").querySelectorAll("button")) tab.onclick = () => showPanel(tab.value);
  narrow.onchange = arrange;
  arrange();

  const divider = byId("divider");
  document.body.style.setProperty("--side", preference("side"));
  divider.onpointerdown = (event) => {
    event.preventDefault();
    divider.setPointerCapture(event.pointerId);
    // The map's frame would take the pointer for itself.
    document.body.classList.add("resizing");
  };
  divider.onlostpointercapture = () => document.body.classList.remove("resizing");
  divider.onpointermove = ({ pointerId, clientX }) => divider.hasPointerCapture(pointerId) && resize(clientX);
  divider.onkeydown = ({ key }) => {
    const step = { ArrowLeft: -KEY_STEP, ArrowRight: KEY_STEP }[key];
    if (step) resize(divider.getBoundingClientRect().left + step);
  };

  byId("intro").hidden = preference("intro") === "read";
  byId("intro-help").onclick = () => showPanel("help");
  byId("intro-close").onclick = () => {
    byId("intro").hidden = true;
    preference("intro", "read");
  };
}
