// The panel of facts, about the entry that is open or else the hex that is selected.

// With its margin, as in style.css.
const INSPECTOR_WIDTH = 312;

class Inspector {
  #shown = new Memo();
  #subject = new Memo();

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.hexFacts = new HexFacts(app);
  }

  update() {
    const { app } = this,
      { entry, selected, world } = app;
    byId("inspector").hidden = !entry && selected < 0;
    byId("back").hidden = !app.address.canGoBack;
    if (byId("inspector").hidden) return;
    this.#shown.get([entry, selected, world.turn, app.view, app.folds.version], () => {
      const title = entry ? entry.called(world.turn).title : `Hex ${world.address(world.toWhole(selected))}`;
      byId("hex-title").replaceChildren(swatch(entry?.color(world.turn)), title);
      refill(byId("hex-body"), entry ? entryFacts(app, entry) : this.hexFacts.describe(selected));
    });
    this.#subject.get([entry ?? selected], () => (byId("hex-body").scrollTop = 0));
  }
}
