// The list of events, which keeps pace with the timeline.

const MINOR_BELOW = 20;

class Chronicle {
  #passed = 0;
  /** @type {HTMLElement | undefined} */
  #latest;
  /** @type {{ turn: number, item: HTMLElement } | undefined} */
  #clicked;

  /** @param {App} app */
  constructor(app) {
    const { events, eventsLeftOut } = app.world.data;
    this.list = byId("events");
    this.entries = events.map(([turn, cell, text, weight]) => {
      const button = element(
        "button",
        weight < MINOR_BELOW ? "minor" : "",
        element("span", "year", String(turn)),
        element("span", "", text),
      );
      const entry = { turn, item: element("li", "ahead", button), words: text.toLowerCase() };
      button.addEventListener("click", () => {
        this.#clicked = entry;
        app.timeline.jump(turn);
        if (cell >= 0) app.visit(app.world.fromWhole(cell));
      });
      this.list.append(entry.item);
      return entry;
    });
    const note = eventsLeftOut > 0 ? `${eventsLeftOut} lesser events are left out.` : "";
    byId("events-note").textContent = events.length > 0 ? note : "Nothing has happened yet.";
    inputById("search").addEventListener("input", () => {
      const wanted = inputById("search").value.trim().toLowerCase();
      for (const { item, words } of this.entries) item.hidden = !words.includes(wanted);
    });
  }

  /** @param {number} turn */
  update(turn) {
    const { entries, list } = this;
    while (entries[this.#passed]?.turn <= turn) entries[this.#passed++].item.classList.remove("ahead");
    while (entries[this.#passed - 1]?.turn > turn) entries[--this.#passed].item.classList.add("ahead");
    if (this.#clicked?.turn !== turn) this.#clicked = undefined;
    const latest = (this.#clicked ?? entries[this.#passed - 1])?.item;
    if (latest === this.#latest) return;
    this.#latest?.classList.remove("latest");
    latest?.classList.add("latest");
    this.#latest = latest;
    // The list holds still under the hand that clicked it.
    if (this.#clicked || latest?.hidden) return;
    list.scrollTop = latest ? latest.offsetTop - list.clientHeight * 0.6 : 0;
  }
}
