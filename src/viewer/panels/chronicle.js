// The list of events, which keeps pace with the timeline.

const MINOR_BELOW = 20,
  LATEST_AT = 0.6;

/**
 * Prose whose names lead to their entries.
 * @param {{ text: string, entry?: Entry }[]} pieces
 * @param {Destination} [also] where else they lead
 */
function linkedText(pieces, also) {
  return pieces.map(({ text, entry }) => (entry ? link({ ...also, entry: entry.key }, text) : text));
}

/**
 * A click anywhere on it, but on a name, goes to the event.
 * @param {Happening} event
 */
function eventRow({ index, turn, cell, pieces }) {
  const year = link({ turn, event: index, cell }, String(turn));
  const made = element("div", "event", year, element("span", "", ...linkedText(pieces, { turn, event: index })));
  year.className = "year";
  made.dataset.to = year.dataset.to;
  return made;
}

class Chronicle {
  #passed = 0;
  #latest = -1;
  #chosen = -1;
  #followedTop = 0;
  #wantedTop = -1;
  /** @type {{ top: number, latest: number } | undefined} where the list was when a search began */
  #beforeSearch;

  /** @param {App} app */
  constructor(app) {
    const { events, data } = app.world;
    this.events = events;
    this.list = byId("events");
    this.items = events.map((event) =>
      element("li", event.weight < MINOR_BELOW ? "ahead minor" : "ahead", eventRow(event)),
    );
    for (const item of this.items) this.list.append(item);
    for (const button of this.list.querySelectorAll("button")) button.tabIndex = -1;
    this.#allowTab(0, true);
    const note = data.eventsLeftOut > 0 ? `${showNumber(data.eventsLeftOut)} lesser events are left out.` : "";
    byId("events-note").textContent = events.length > 0 ? note : "Nothing has happened yet.";
    this.list.addEventListener("scroll", () => app.address.saveSoon());
    this.list.addEventListener("keydown", (event) => this.#step(event));
  }

  /**
   * Tab visits one event, and the arrows lead on from there.
   * @param {number} index
   * @param {boolean} allowed
   */
  #allowTab(index, allowed) {
    for (const button of this.items[index]?.querySelectorAll("button") ?? []) button.tabIndex = allowed ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const way = ARROWS[event.key]?.[1];
    if (!way) return;
    let index = this.items.findIndex((item) => item.contains(document.activeElement)) + way;
    while (this.items[index]?.hidden) index += way;
    this.items[index]?.querySelector("button")?.focus();
    event.preventDefault();
  }

  /** @param {number} index of the event that was clicked */
  choose(index) {
    this.#chosen = index;
  }

  /** How far the list is scrolled, if a hand moved it there. */
  get scrolled() {
    const top = this.#wantedTop >= 0 ? this.#wantedTop : Math.round(this.list.scrollTop);
    return top === this.#followedTop ? undefined : String(top);
  }

  /** @param {number} top in pixels, or -1 to follow the year */
  scrollTo(top) {
    this.#wantedTop = top;
    this.#chosen = -1;
    if (top < 0) this.#follow();
  }

  #follow() {
    const { items, list } = this;
    let index = this.#latest;
    while (items[index]?.hidden) index--;
    list.scrollTop = index >= 0 ? items[index].offsetTop - list.clientHeight * LATEST_AT : 0;
    this.#followedTop = Math.round(list.scrollTop);
  }

  /**
   * @param {string} wanted as `folded` gives it
   * @returns {number} how many events are left
   */
  narrow(wanted) {
    const before = (this.#beforeSearch ??= { top: this.list.scrollTop, latest: this.#latest });
    this.items.forEach((item, index) => (item.hidden = !folded(this.events[index].text).includes(wanted)));
    if (wanted === "") {
      this.#beforeSearch = undefined;
      this.scrollTo(before.latest === this.#latest ? before.top : -1);
    }
    return this.items.filter((item) => !item.hidden).length;
  }

  /** @param {number} turn */
  update(turn) {
    const { events, items, list } = this;
    while (events[this.#passed]?.turn <= turn) items[this.#passed++].classList.remove("ahead");
    while (events[this.#passed - 1]?.turn > turn) items[--this.#passed].classList.add("ahead");
    if (events[this.#chosen]?.turn !== turn) this.#chosen = -1;
    const latest = this.#chosen >= 0 ? this.#chosen : this.#passed - 1;
    if (latest !== this.#latest) {
      items[this.#latest]?.classList.remove("latest");
      this.#allowTab(Math.max(this.#latest, 0), false);
      items[latest]?.classList.add("latest");
      this.#allowTab(Math.max(latest, 0), true);
      this.#latest = latest;
      // The list holds still under the hand that clicked it.
      const top = this.#chosen >= 0 ? items[latest].offsetTop - list.scrollTop : Infinity;
      if (top > list.clientHeight || top < -items[latest].offsetHeight) this.#follow();
    }
    if (this.#wantedTop >= 0) list.scrollTop = this.#wantedTop;
    this.#wantedTop = -1;
  }
}
