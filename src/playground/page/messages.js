// What the page says: its state, an error, what a mod printed, and notices that stay until they are closed.
import { byId, element, messageOf } from "./util.js";

/** @param {string} status */
export function showStatus(status) {
  byId("status").textContent = status;
}

/** @param {unknown} problem an error or text; nothing hides the last */
export function showProblem(problem = "") {
  byId("problem").replaceChildren(...withPlaces(messageOf(problem).trim()));
  byId("problem").hidden = !problem;
}

/**
 * @param {string} printed
 * @param {string} warnings
 */
export function showOutput(printed, warnings) {
  for (const [id, text] of Object.entries({ printed, warnings })) {
    byId(id).replaceChildren(...withPlaces(text.trimEnd()));
    byId(id).hidden = !text.trim();
  }
}

/**
 * @param {string} text
 * @returns {(Node | string)[]} with each FILE.lua:LINE as a button, which files.js listens to
 */
export function withPlaces(text) {
  return text
    .split(/(?<![\w./-])([\w./-]+\.lua:\d+)/)
    .map((part, index) => (index % 2 ? element("button", { className: "place" }, part) : part));
}

/**
 * @param {() => unknown} act
 * @returns {() => Promise<void>} which shows its failure
 */
export function guarded(act) {
  return async () => {
    try {
      await act();
    } catch (error) {
      showProblem(error);
    }
  };
}

/**
 * @param {string} text
 * @param {() => unknown} act
 * @param {object} properties
 */
export function button(text, act, properties = {}) {
  return element("button", { ...properties, onclick: guarded(act) }, text);
}

/** @param {string} topic */
export function dismiss(topic) {
  document.getElementById(`${topic}-notice`)?.remove();
}

/**
 * @param {string} topic a notice takes the place of the last on its topic
 * @param {string} text
 * @param {...HTMLElement} actions
 */
export function notify(topic, text, ...actions) {
  const id = `${topic}-notice`;
  if (document.getElementById(id)?.firstChild?.textContent === text) return;
  dismiss(topic);
  const close = button("×", () => dismiss(topic), { className: "close", title: "Close" });
  byId("notices").append(element("div", { id, className: "strip" }, element("p", {}, text), ...actions, close));
}
