// Keeps the page's state in its address, so that a reload returns to it and Back undoes a jump.

// Safari allows 100 changes of the address in 30 seconds.
const WRITE_EVERY_MS = 350;

class Address {
  /** @type {string[]} the states to go back to, where the browser will not keep them: in a sandboxed frame */
  #trail = [];
  #timer = 0;
  #writtenAt = -Infinity;
  /** @type {((state: URLSearchParams) => void) | undefined} */
  onSave;

  /**
   * @param {() => URLSearchParams} describe
   * @param {(state: URLSearchParams) => void} restore
   */
  constructor(describe, restore) {
    this.describe = describe;
    this.restore = restore;
    addEventListener("popstate", () => restore(this.state));
  }

  get state() {
    return new URLSearchParams(location.hash.slice(1));
  }

  get canGoBack() {
    return this.#trail.length > 0 || history.state?.jumped === true;
  }

  /**
   * @param {"pushState" | "replaceState"} method
   * @param {unknown} note
   * @param {URLSearchParams} state
   * @returns {boolean} whether the browser allowed it
   */
  #write(method, note, state) {
    try {
      history[method](note, "", `#${state}`);
      return true;
    } catch {
      return false;
    }
  }

  save(state = this.describe()) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#writtenAt = performance.now();
    this.#write("replaceState", history.state, state);
    this.onSave?.(state);
  }

  saveSoon() {
    this.#timer ||= setTimeout(() => this.save(), this.#writtenAt + WRITE_EVERY_MS - performance.now());
  }

  /** @param {() => void} move what Back will undo */
  jump(move) {
    const before = this.describe();
    this.save(before);
    move();
    const after = this.describe();
    if (`${after}` !== `${before}` && !this.#write("pushState", { jumped: true }, after)) this.#trail.push(`${before}`);
  }

  back() {
    if (this.#trail.length > 0) this.restore(new URLSearchParams(this.#trail.pop()));
    else if (this.canGoBack) history.back();
  }
}
