// Splits Lua into tokens. The text is being typed, so nothing in it need be finished.
export const KEYWORDS = `and break do else elseif end false for function goto if in local nil not or repeat return then
  true until while`.split(/\s+/);

const TOKEN = new RegExp(
  [
    /(?<long>(?:--)?\[(?<level>=*)\[[^]*?(?:\]\k<level>\]|(?<unclosed>$)))/,
    /(?<comment>--.*)/,
    /(?<quote>["'])(?<string>(?:\\[^]|(?!\k<quote>).)*)(?<closed>\k<quote>)?/,
    /(?<name>[A-Za-z_]\w*)/,
    /(?<number>\.?\d[\w.]*)/,
    /[=~<>]=|\.\.\.?|\S/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/**
 * @param {string} text
 * @returns {Token[]}
 */
export function tokensOf(text) {
  return Array.from(text.matchAll(TOKEN), ({ 0: whole, index: from = 0, groups = {} }) => {
    const place = { text: whole, from, to: from + whole.length };
    // A long string is prose, as a comment is.
    if (groups.long) return { ...place, type: "comment", open: groups.unclosed === "" };
    if (groups.comment) return { ...place, type: "comment", open: true };
    if (groups.quote) return { ...place, type: "string", text: groups.string, open: !groups.closed };
    if (groups.name) return { ...place, type: KEYWORDS.includes(whole) ? "keyword" : "name" };
    return { ...place, type: groups.number ? "number" : "sign" };
  });
}

/**
 * @param {Token | undefined} token
 * @returns {string} its text, unless it is a string
 */
export function wordOf(token) {
  return token && token.type !== "string" ? token.text : "";
}
