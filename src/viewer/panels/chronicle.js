// The list of events, which keeps pace with the timeline.

const MINOR_BELOW = 20,
  LATEST_AT = 0.6,
  // Laying out a row is slow, so a search lists only so many, round the chosen year.
  MOST_MATCHES = 150;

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

/** Some events in a list: those that are still to come are faint, and one is marked. */
class EventRows {
  #passed = 0;
  /** The place of the marked one, or -1. */
  latest = -1;

  /**
   * @param {HTMLElement} list
   * @param {Happening[]} events
   */
  constructor(list, events) {
    this.events = events;
    this.items = events.map((event) =>
      element("li", event.weight < MINOR_BELOW ? "ahead minor" : "ahead", eventRow(event)),
    );
    list.replaceChildren();
    for (const item of this.items) list.append(item);
    for (const button of list.querySelectorAll("button")) button.tabIndex = -1;
    this.#allowTab(0, true);
  }

  /**
   * Tab visits one event, and the arrows lead on from there.
   * @param {number} place
   * @param {boolean} allowed
   */
  #allowTab(place, allowed) {
    for (const button of this.items[place]?.querySelectorAll("button") ?? []) button.tabIndex = allowed ? 0 : -1;
  }

  /**
   * @param {number} turn
   * @param {number} chosen the index of an event, or -1 to mark the latest
   * @returns {boolean} whether the mark moved
   */
  mark(turn, chosen) {
    const { events, items } = this;
    while (events[this.#passed]?.turn <= turn) items[this.#passed++].classList.remove("ahead");
    while (events[this.#passed - 1]?.turn > turn) items[--this.#passed].classList.add("ahead");
    const found = chosen < 0 ? -1 : events.findIndex(({ index }) => index === chosen),
      latest = found >= 0 ? found : this.#passed - 1;
    if (latest === this.latest) return false;
    items[this.latest]?.classList.remove("latest");
    this.#allowTab(Math.max(this.latest, 0), false);
    items[latest]?.classList.add("latest");
    this.#allowTab(Math.max(latest, 0), true);
    this.latest = latest;
    return true;
  }
}

class Chronicle {
  #chosen = -1;
  #followedTop = 0;
  #wantedTop = -1;
  /** @type {{ top: number, latest: number } | undefined} where the list was when a search began */
  #beforeSearch;
  /** @type {string[] | undefined} as `folded` gives them */
  #texts;
  /** @type {EventRows | undefined} */
  #matches;

  /** @param {App} app */
  constructor(app) {
    const { events, data } = app.world;
    this.world = app.world;
    this.list = byId("events");
    this.all = new EventRows(byId("all-events"), events);
    const note = data.eventsLeftOut > 0 ? `Lesser events left out: ${showNumber(data.eventsLeftOut)}.` : "";
    byId("events-note").textContent = events.length > 0 ? note : "Nothing has happened yet.";
    this.list.addEventListener("scroll", () => app.address.saveSoon());
    this.list.addEventListener("keydown", (event) => this.#step(event));
  }

  get #rows() {
    return this.#matches ?? this.all;
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const way = ARROWS[event.key]?.[1],
      { items } = this.#rows;
    if (!way) return;
    items[items.findIndex((item) => item.contains(document.activeElement)) + way]?.querySelector("button")?.focus();
    event.preventDefault();
  }

  /** @param {number} index of the event that was clicked */
  choose(index) {
    this.#chosen = index;
  }

  /** The event that was clicked, or -1 once the year has left it. */
  get chosen() {
    return this.world.events[this.#chosen]?.turn === this.world.turn ? this.#chosen : -1;
  }

  /** How far the list is scrolled, if a hand moved it there or chose an event in it. */
  get scrolled() {
    const top = this.#wantedTop >= 0 ? this.#wantedTop : Math.round(this.list.scrollTop);
    return top === this.#followedTop && this.chosen < 0 ? undefined : String(top);
  }

  /** @param {number} top in pixels, or -1 to follow the year */
  scrollTo(top) {
    this.#wantedTop = top;
    if (top < 0) this.#follow();
  }

  #follow() {
    const { list } = this,
      { items, latest } = this.#rows;
    list.scrollTop = latest >= 0 ? items[latest].offsetTop - list.clientHeight * LATEST_AT : 0;
    this.#followedTop = Math.round(list.scrollTop);
  }

  /**
   * The matches get a list of their own, so that the whole one keeps its layout.
   * @param {string} wanted as `folded` gives it
   * @returns {{ found: number, listed: number }}
   */
  narrow(wanted) {
    const { events, turn } = this.world,
      before = (this.#beforeSearch ??= { top: this.list.scrollTop, latest: this.all.latest }),
      texts = (this.#texts ??= events.map(({ text }) => folded(text)));
    const found = wanted ? events.filter((_, index) => texts[index].includes(wanted)) : [],
      passed = countUpTo(found.length, (place) => found[place].turn, turn),
      first = clamp(passed - MOST_MATCHES / 2, 0, Math.max(found.length - MOST_MATCHES, 0));
    const matches = new EventRows(byId("matches"), found.slice(first, first + MOST_MATCHES));
    this.#matches = wanted ? matches : undefined;
    byId("all-events").classList.toggle("away", wanted !== "");
    this.#rows.mark(turn, this.chosen);
    if (!wanted) this.#beforeSearch = undefined;
    this.scrollTo(!wanted && before.latest === this.all.latest ? before.top : -1);
    return { found: found.length, listed: matches.items.length };
  }

  /** @param {number} turn */
  update(turn) {
    const { list } = this,
      rows = this.#rows;
    this.#chosen = this.chosen;
    if (rows.mark(turn, this.#chosen)) {
      // The list holds still under the hand that clicked it.
      const item = this.#chosen >= 0 ? rows.items[rows.latest] : undefined,
        top = item ? item.offsetTop - list.scrollTop : Infinity;
      if (top > list.clientHeight || top < -(item?.offsetHeight ?? 0)) this.#follow();
    }
    if (this.#wantedTop >= 0) list.scrollTop = this.#wantedTop;
    this.#wantedTop = -1;
  }
}
