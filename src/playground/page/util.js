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

/** @param {string} text in which backticks mark code */
export function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

/** @param {string} text in either alphabet */
export function fromBase64(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/")),
    bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** @param {Uint8Array} bytes */
export function toBase64Url(bytes) {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {unknown} problem */
export function messageOf(problem) {
  return problem instanceof Error ? problem.message || problem.name : String(problem);
}

/**
 * Nothing that a mod wrote is ever opened in the page.
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} wanted
 * @param {(name: string) => boolean} isTaken
 */
export function freeName(wanted, isTaken, joint = "_") {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}${joint}${number}`;
  return name;
}

/**
 * @param {string} text
 * @returns {string} a file's name on any system, which needs no quotes in a shell
 */
export function plainName(text) {
  return text.replace(/[^\p{L}\p{N}_.-]+/gu, "_").replace(/^[_.-]+|[_.]+$/g, "") || "unnamed";
}

/** @param {string[]} items */
export function listed(items) {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}
