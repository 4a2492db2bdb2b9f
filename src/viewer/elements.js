// Makes and updates the page's elements. Strings become text, never markup.

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id of an input or a select */
function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {number | undefined} color */
function swatch(color) {
  if (color === undefined) return "";
  const made = element("span", "swatch");
  made.style.setProperty("--color", cssColor(color));
  return made;
}

/**
 * A button that says where it leads, for `App.follow`. It has no listener, so `refill` may reuse it.
 * @param {Destination} destination
 * @param {...(Node | string)} children
 */
function link(destination, ...children) {
  const made = element("button", "link", ...children);
  made.dataset.to = JSON.stringify(destination);
  return made;
}

/**
 * @param {Entry} entry
 * @param {number} turn
 * @param {Destination} [also] where else it leads
 */
function entryLink(entry, turn, also) {
  return link({ ...also, entry: entry.key }, swatch(entry.color(turn)), entry.called(turn).title);
}

/**
 * A heading over some things, or nothing if there are none.
 * @param {string} heading
 * @param {"ul" | "dl"} tag
 * @param {string} className
 * @param {Node[]} children
 * @returns {Node[]}
 */
function section(heading, tag, className, children) {
  return children.length > 0 ? [element("h2", "", heading), element(tag, className, ...children)] : [];
}

/**
 * A row of a `dl`.
 * @param {Node | string} term
 * @param {...(Node | string)} value
 */
function row(term, ...value) {
  return [element("dt", "", term), element("dd", "", ...value)];
}

/**
 * @param {Node} parent
 * @param {Node[]} nodes
 */
function copyInto(parent, nodes) {
  while (parent.childNodes.length > nodes.length) parent.lastChild?.remove();
  nodes.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.appendChild(node);
    else if (old.isEqualNode(node)) return;
    else if (!(old instanceof Element && node instanceof Element) || old.tagName !== node.tagName)
      old.replaceWith(node);
    else {
      for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of node.attributes) old.setAttribute(name, value);
      copyInto(old, [...node.childNodes]);
    }
  });
}

/**
 * Makes an element hold the like of these nodes. It keeps its own where it can, and with them the focus and the scroll.
 * @param {HTMLElement} parent
 * @param {Node[]} nodes
 */
function refill(parent, nodes) {
  const focused = /** @type {HTMLElement | null} */ (parent.querySelector(":focus")),
    destination = focused?.dataset.to;
  copyInto(parent, nodes);
  if (!focused || (focused.isConnected && focused.dataset.to === destination)) return;
  const again = [...parent.querySelectorAll("button")].find((button) => button.dataset.to === destination);
  (again ?? (focused.isConnected ? focused : parent)).focus({ preventScroll: true });
}
