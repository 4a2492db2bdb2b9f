// Says what the page lacks: of the whole history, and of the chosen year.

class Notice {
  /** @type {Set<string>} without their numbers, so that another year does not bring one back */
  #dismissed = new Set();
  /** @type {string[]} */
  #shown = [];

  /** @param {World} world */
  constructor(world) {
    const { data, facts } = world,
      lost = data.lists.flatMap(({ name, leftOut }) => (leftOut ? `${showNumber(leftOut)} ${spaced(name)}` : []));
    this.world = world;
    this.lasting = [
      facts.step > 1 && `This page shows one hex in ${facts.step ** 2}.`,
      lost.length > 0 && `Forgotten or left out: ${lost.join(", ")}.`,
      facts.thinned !== undefined &&
        `To keep the page small, the replay skips some years${facts.thinned > 1 ? ` from ${facts.thinned} on` : ""}.`,
    ];
    byId("notice").addEventListener("click", () => {
      for (const sentence of this.#shown) this.#dismissed.add(sentence.replace(/\d/g, ""));
      byId("notice").hidden = true;
    });
  }

  /** @param {View} view */
  #ofYear(view) {
    const { turn, mapTurn, facts, series } = this.world;
    const unsure = [...view.marks, ...view.lines].flatMap((rule) => (mapTurn < (rule.unsure ?? 0) && rule.list) || []);
    const reads = [...view.paints, ...view.marks].flatMap((rule) => [rule.mask, rule.series]);
    const since = Math.max(...[...reads, view.territories?.data.series].map((at) => series[at ?? -1]?.since ?? 0));
    return [
      mapTurn < turn && `Year ${turn} was not kept, so the map shows year ${mapTurn}.`,
      mapTurn < since && `Part of this view was not kept before year ${since}, and is shown as it was then.`,
      turn < facts.undated && `An earlier release saved year ${facts.undated}, and did not date edits to the land.`,
      unsure.length > 0 && `Some of how ${[...new Set(unsure)].map(spaced).join(" and ")} looked then was not kept.`,
    ];
  }

  /** @param {View} view */
  update(view) {
    const notice = byId("notice");
    this.#shown = [...this.lasting, ...this.#ofYear(view)].flatMap((sentence) =>
      sentence && !this.#dismissed.has(sentence.replace(/\d/g, "")) ? sentence : [],
    );
    const text = this.#shown.join(" ");
    if (notice.textContent !== text) notice.textContent = text;
    notice.hidden = text === "";
  }
}
