// An Emscripten library: one line of text on a canvas. It is set at one size and scaled, so widths are in proportion.
// A canvas gives no outlines to bend, and not all can space letters, so such text is placed letter by letter.

const TYPESETTER = {
  EM: 256,
  /** @type {CanvasRenderingContext2D | null} */
  context: null,
  /** @type {Intl.Segmenter | null} */
  segmenter: null,
  /** What was last set. Lengths are in ems. */
  line: { text: "", font: "", spacing: 0, width: 0 },

  /**
   * @param {string} families separated by commas
   * @param {boolean} italic
   * @param {boolean} bold
   */
  fontOf: function (families, italic, bold) {
    const names = families.split(",").map((family) => {
      const name = family.replace(/["'\\\0-\x1f]/g, "").trim();
      if (/^EB Garamond( \d+)?$/i.test(name)) return '"EB Garamond 12"'; // the one cut that ships
      if (/^sans$/i.test(name)) return "sans-serif";
      return /^(serif|sans-serif|monospace|cursive|fantasy)$/i.test(name) ? name.toLowerCase() : `"${name}"`;
    });
    return `${italic ? "italic " : ""}${bold ? "bold " : ""}${TYPESETTER.EM}px ${names.join(", ")}`;
  },

  /** @param {string} text */
  measure: function (text) {
    return text ? TYPESETTER.context.measureText(text).width / TYPESETTER.EM : 0;
  },

  /**
   * @param {boolean} apart whether each letter is a piece
   * @returns {{ text: string, x: number, width: number }[]}
   */
  pieces: function (apart) {
    const { text, spacing } = TYPESETTER.line;
    // Hebrew and Arabic would lose their order and their joins.
    if (!apart || !text || /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(text)) {
      return [{ text, x: 0, width: TYPESETTER.measure(text) }];
    }
    if (!TYPESETTER.segmenter) TYPESETTER.segmenter = new Intl.Segmenter("en");
    const pieces = [];
    for (const segment of Array.from(TYPESETTER.segmenter.segment(text), (part) => part.segment)) {
      const width = TYPESETTER.measure(segment),
        last = pieces[pieces.length - 1];
      // The pair is measured, for its kerning.
      const x = last ? last.x + TYPESETTER.measure(last.text + segment) - width + spacing : 0;
      pieces.push({ text: segment, x, width });
    }
    return pieces;
  },
};

mergeInto(LibraryManager.library, {
  $TYPESETTER: TYPESETTER,

  lettering_is_utf8: function (text, length) {
    const bytes = HEAPU8.slice(text, text + length);
    try {
      return Number(!new TextDecoder("utf-8", { fatal: true }).decode(bytes).includes("\0"));
    } catch (error) {
      return 0;
    }
  },

  lettering_upper_case: function (text, out, size) {
    stringToUTF8(UTF8ToString(text).toUpperCase(), out, size);
  },

  canvas_set_text__deps: ["$SHEETS", "$TYPESETTER"],
  canvas_set_text: function (text, length, family, italic, bold, spacing) {
    const font = TYPESETTER.fontOf(UTF8ToString(family), italic, bold);
    if (!TYPESETTER.context) TYPESETTER.context = SHEETS.newContext(1, 1);
    if (font !== TYPESETTER.line.font) TYPESETTER.context.font = font;
    TYPESETTER.line = { text: UTF8ToString(text, length), font, spacing, width: 0 };
    const last = TYPESETTER.pieces(spacing > 0).pop();
    return (TYPESETTER.line.width = last.x + last.width);
  },

  // As Baseline in lettering.h.
  canvas_text_path__deps: ["$SHEETS", "$TYPESETTER"],
  canvas_text_path: function (address, x, y, anchor, size, angle, bend) {
    const { font, spacing, width } = TYPESETTER.line,
      radius = Math.abs(bend) > 1e-3 && width > 0 ? width / bend : 0,
      scale = size / TYPESETTER.EM;
    const pieces = (size > 0 ? TYPESETTER.pieces(spacing > 0 || radius !== 0) : []).map((piece) => {
      // Each piece stands on the baseline at its middle.
      const middle = piece.x + piece.width / 2 - width * anchor,
        turn = radius && middle / radius,
        along = (radius ? radius * Math.sin(turn) : middle) - (Math.cos(turn) * piece.width) / 2,
        down = radius * (1 - Math.cos(turn)) - (Math.sin(turn) * piece.width) / 2,
        cosine = Math.cos(angle + turn) * scale,
        sine = Math.sin(angle + turn) * scale,
        left = x + (along * Math.cos(angle) - down * Math.sin(angle)) * size,
        top = y + (along * Math.sin(angle) + down * Math.cos(angle)) * size;
      return { text: piece.text, matrix: [cosine, sine, -sine, cosine, left, top] };
    });
    SHEETS.all[address].letters = { font, pieces, scale };
  },
});
