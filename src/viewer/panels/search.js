// Finds entries by any name that they have had, and narrows the chronicle.

const FEW_FOUND = 6;

/**
 * Without case or accents.
 * @param {string} text
 */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

class Search {
  #wanted = "";
  #shown = new Memo();
  /** @type {Entry[]} */
  #found = [];
  /** @type {{ entry: Entry, names: string[] }[] | undefined} */
  #index;

  /** @param {App} app */
  constructor(app) {
    const input = inputById("search");
    this.app = app;
    input.addEventListener("input", () => {
      this.set(input.value);
      if (app.aboutStarts) app.close();
      app.showPanel("chronicle");
    });
    input.addEventListener("keydown", ({ key }) => {
      if (key === "Enter" && this.#found.length > 0) app.follow({ entry: this.#found[0].key });
      if (key === "Escape" && input.value === "") byId("map").focus();
    });
  }

  /** @param {string} text */
  set(text) {
    const wanted = folded(text.trim());
    if (inputById("search").value !== text) inputById("search").value = text;
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    document.body.classList.toggle("searching", wanted !== "");
    this.#found = wanted ? this.#find(wanted) : [];
    const { found, listed } = this.app.chronicle.narrow(wanted);
    const missing = this.#found.length > 0 ? "No event mentions" : "No name or event has";
    const some = found > listed ? `${listed} of ${showNumber(found)} events, round year ${this.app.world.turn}.` : "";
    byId("search-note").textContent = wanted && found === 0 ? `${missing} “${text.trim()}”.` : some;
  }

  /**
   * Whole names first, then beginnings. Among those, territories come first.
   * @param {string} wanted
   */
  #find(wanted) {
    this.#index ??= this.app.world.entries.map((entry) => ({ entry, names: entry.names.map(folded) }));
    const fit = (/** @type {string} */ name) => Number(name === wanted) + Number(name.startsWith(wanted));
    return this.#index
      .filter(({ names }) => names.some((name) => name.includes(wanted)))
      .map(({ entry, names }) => ({ entry, score: 2 * Math.max(...names.map(fit)) + (entry.list.territories ? 1 : 0) }))
      .sort((a, b) => b.score - a.score)
      .map(({ entry }) => entry);
  }

  update() {
    const { folds, world } = this.app;
    this.#shown.get([this.#found, folds.version, world.turn], () => {
      const items = folds.items("found", this.#found, FEW_FOUND, (entry) => [
        entryLink(entry, world.turn),
        element("span", "aside", [entry.sort(world.turn), yearsOf(entry, world.data.turn)].join(" ")),
      ]);
      refill(byId("found"), items);
    });
  }
}
