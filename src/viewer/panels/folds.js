// Long lists show their first few, and a button for the rest.

const MOST_UNFOLDED = 500;

class Folds {
  /** @type {Set<string>} */
  #open = new Set();
  /** Changes whenever one is opened or closed. */
  version = 0;

  /** The names of the open ones. */
  get open() {
    return [...this.#open];
  }

  set open(names) {
    this.#open = new Set(names);
    this.version++;
  }

  /** @param {string} name */
  toggle(name) {
    if (!this.#open.delete(name)) this.#open.add(name);
    this.version++;
  }

  /**
   * @template T
   * @param {string} name
   * @param {T[]} things
   * @param {number} few
   * @param {(thing: T) => (Node | string)[]} describe
   * @returns {Node[]} the items of a list
   */
  items(name, things, few, describe) {
    const long = things.length > few + 1,
      open = this.#open.has(name);
    const shown = long ? things.slice(0, open ? MOST_UNFOLDED : few) : things,
      rest = things.length - shown.length;
    const items = shown.map((thing) => element("li", "", ...describe(thing)));
    const text = !open ? `and ${rest} more` : rest > 0 ? `show fewer (${rest} more are not listed)` : "show fewer";
    return long ? [...items, element("li", "more", link({ fold: name }, text))] : items;
  }
}
