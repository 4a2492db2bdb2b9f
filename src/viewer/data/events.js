// The chronicle's events, with the entries that their names stand for.

const WORD = /[\p{L}\p{N}\p{M}]+/gu;

/** @typedef {Happening["pieces"]} Pieces */

/** Finds names in the text of an event that a mod wrote itself, and so does not say whose they are. */
class Names {
  /** @type {Map<string | undefined, Map<string, Entry[]>>} by the first word, and then by the whole name */
  #byWord = new Map();

  /** @param {Entry[]} entries */
  constructor(entries) {
    for (const entry of entries) {
      for (const name of entry.names) {
        const names = obtain(this.#byWord, name.match(WORD)?.[0], () => new Map());
        obtain(names, name, () => []).push(entry);
      }
    }
  }

  /**
   * The longest name wins. Of namesakes, only one that is known to be meant, or that alone stands, is linked.
   * @param {string} text
   * @param {number} turn
   * @param {Entry[]} meant
   * @returns {Pieces} all of the text
   */
  split(text, turn, meant) {
    const pieces = [],
      words = [...text.matchAll(WORD)].map((word) => ({ start: word.index ?? 0, word: word[0] }));
    const isInWord = (/** @type {number} */ at) =>
      words.some(({ start, word }) => start < at && at < start + word.length);
    let done = 0;
    for (const { start, word } of words) {
      const [found] = [...((start >= done && this.#byWord.get(word)) || [])]
        .filter(([name]) => text.startsWith(name, start) && !isInWord(start + name.length))
        .sort(([a], [b]) => b.length - a.length);
      if (!found) continue;
      const standing = found[1].filter((entry) => entry.stands(turn) || entry.to === turn);
      const entry = found[1].find((each) => meant.includes(each)) ?? (standing.length === 1 ? standing[0] : undefined);
      pieces.push({ text: text.slice(done, start) }, { text: found[0], entry });
      done = start + found[0].length;
    }
    return [...pieces, { text: text.slice(done) }];
  }
}

/**
 * @param {World} world
 * @returns {Happening[]}
 */
function readEvents(world) {
  /** @type {Names | undefined} */
  let names;
  return world.data.events.map(([turn, cell, told, weight, ...keys], index) => {
    const meant = keys.flatMap((key) => world.entryByKey(key) ?? []);
    /** @type {Pieces} */
    const pieces =
      typeof told === "string"
        ? (names ??= new Names(world.entries)).split(told, turn, meant)
        : told.flatMap((text, at) => {
            const entry = at % 3 === 1 ? world.entryByKey(told[at + 1] || "") : undefined;
            return at % 3 === 2 || !text ? [] : { text, entry };
          });
    const text = pieces.map((piece) => piece.text).join(""),
      about = [...meant, ...pieces.flatMap(({ entry }) => entry ?? [])];
    return { index, turn, cell: cell < 0 ? -1 : world.fromWhole(cell), text, weight, pieces, about };
  });
}
