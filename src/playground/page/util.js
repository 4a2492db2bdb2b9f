// Small helpers for the page.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {...(Node | string)} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} text */
export function fromBase64(text) {
  const binary = atob(text),
    bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** @param {unknown} problem an error or text; nothing hides the last */
export function showProblem(problem = "") {
  byId("problem").textContent = problem instanceof Error ? problem.message : String(problem);
  byId("problem").hidden = !problem;
}
