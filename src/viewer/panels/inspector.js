// The panel of facts: the table of starts, or the entry that is open, or else the hex that is selected.

// With its margin, as in style.css.
const INSPECTOR_WIDTH = 312;

class Inspector {
  #shown = new Memo();
  /** @type {Entry | number | string | undefined} what the panel was last filled about */
  #filled;
  /** @type {number | undefined} */
  #wantedTop;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.hexFacts = new HexFacts(app);
    byId("hex-body").addEventListener("scroll", () => app.address.saveSoon());
  }

  get #subject() {
    const { comparing, entry, selected } = this.app;
    return comparing ? "starts" : (entry ?? (selected < 0 ? undefined : selected));
  }

  /** How far it is scrolled, if at all. Another subject begins at its top. */
  get scrolled() {
    const top = this.#wantedTop ?? (this.#subject === this.#filled ? Math.round(byId("hex-body").scrollTop) : 0);
    return top > 0 ? String(top) : undefined;
  }

  /** @param {number} top in pixels */
  scrollTo(top) {
    this.#wantedTop = top;
  }

  #fill() {
    const { app } = this,
      { comparing, entry, selected, world } = app;
    /** @type {[string, Node[]]} */
    const [title, body] = comparing
      ? ["The starts", startsTable(world)]
      : entry
        ? [entry.called(world.turn).title, entryFacts(app, entry)]
        : [`Hex ${world.address(world.toWhole(selected))}`, this.hexFacts.describe(selected)];
    byId("hex-title").replaceChildren(swatch(entry?.color(world.turn)), title);
    refill(byId("hex-body"), body);
  }

  update() {
    const { app } = this,
      subject = this.#subject;
    byId("inspector").hidden = subject === undefined;
    byId("back").hidden = !app.address.canGoBack;
    document.body.classList.toggle("beside", app.aboutStarts);
    if (subject !== undefined) {
      this.#shown.get([subject, app.selected, app.world.turn, app.view, app.folds.version], () => this.#fill());
    }
    if (this.#wantedTop !== undefined || subject !== this.#filled) byId("hex-body").scrollTop = this.#wantedTop ?? 0;
    this.#filled = subject;
    this.#wantedTop = undefined;
  }
}
