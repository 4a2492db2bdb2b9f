// An Emscripten library: cairo.h over the canvases of the host's `createCanvas(width, height)`.
// A picture is kept twice: in the canvas, and in the engine's memory, where our own rasteriser works. Pixels are copied
// only when the other side is about to use them.

/**
 * @typedef {object} Sheet
 * @property {number} address of the pixels, which are premultiplied 0xAARRGGBB
 * @property {number} width
 * @property {number} height
 * @property {CanvasRenderingContext2D} context
 * @property {"canvas" | "memory" | ""} ahead the side that has changes which the other lacks
 * @property {boolean} failed
 * @property {number[]} point where the path has got to
 * @property {number[]} start of its last part
 * @property {{ font: string, pieces: { text: string, matrix: number[] }[], scale: number } | null} letters
 *   the path, if it is text
 * @property {string} color
 * @property {number} lineWidth
 * @property {number[]} dashes
 * @property {{ sheet: Sheet, x: number, y: number } | null} stamp
 */

const SHEETS = {
  /** @type {Record<number, Sheet>} */
  all: {},

  /**
   * @param {number} width
   * @param {number} height
   * @returns {CanvasRenderingContext2D}
   */
  newContext: function (width, height) {
    const context = Module["createCanvas"](width, height).getContext("2d", { willReadFrequently: true });
    context.lineCap = context.lineJoin = "round";
    context.textRendering = "geometricPrecision";
    context.save(); // a clip is undone by going back to this
    return context;
  },

  /**
   * Goes by bands of rows, so that a large picture is not held a third time.
   * @param {Sheet} sheet
   * @param {(y: number, rows: number, pixels: Uint32Array) => void} copy
   */
  copy: function (sheet, copy) {
    const band = Math.ceil((1 << 22) / sheet.width);
    try {
      for (let y = 0; y < sheet.height; y += band) {
        const rows = Math.min(band, sheet.height - y);
        copy(y, rows, new Uint32Array(HEAPU8.buffer, sheet.address + 4 * y * sheet.width, rows * sheet.width));
      }
    } catch (error) {
      sheet.failed = true;
    }
    sheet.ahead = "";
  },

  /**
   * Swaps red and blue, and scales the colours of each pixel that is partly clear.
   * @param {Uint32Array} from
   * @param {Uint32Array} to
   * @param {boolean} premultiply or else undo that
   */
  convert: function (from, to, premultiply) {
    for (let i = 0; i < from.length; i++) {
      const pixel = from[i],
        alpha = pixel >>> 24;
      if (alpha === 255 || alpha === 0) {
        to[i] = alpha && (pixel & 0xff00ff00) | ((pixel >> 16) & 255) | ((pixel & 255) << 16);
        continue;
      }
      const scale = premultiply ? alpha / 255 : 255 / alpha;
      let result = alpha;
      for (let shift = 0; shift < 24; shift += 8) {
        result = (result << 8) | Math.min(255, ((pixel >> shift) & 255) * scale + 0.5);
      }
      to[i] = result;
    }
  },

  /** @param {Sheet} sheet */
  toMemory: function (sheet) {
    if (sheet.ahead !== "canvas") return;
    SHEETS.copy(sheet, (y, rows, pixels) => {
      const { data } = sheet.context.getImageData(0, y, sheet.width, rows);
      SHEETS.convert(new Uint32Array(data.buffer, data.byteOffset, pixels.length), pixels, true);
    });
  },

  /** @param {Sheet} sheet */
  toCanvas: function (sheet) {
    if (sheet.ahead !== "memory") return;
    SHEETS.copy(sheet, (y, rows, pixels) => {
      const image = sheet.context.createImageData(sheet.width, rows);
      SHEETS.convert(pixels, new Uint32Array(image.data.buffer, image.data.byteOffset, pixels.length), false);
      sheet.context.putImageData(image, 0, y);
    });
  },

  /**
   * An exception must not pass through Lua, so it is kept for cairo_status.
   * @param {number} address
   * @param {(sheet: Sheet, context: CanvasRenderingContext2D) => void} draw
   */
  draw: function (address, draw) {
    const sheet = SHEETS.all[address];
    SHEETS.toCanvas(sheet);
    sheet.ahead = "canvas";
    try {
      if (!sheet.failed) draw(sheet, sheet.context);
    } catch (error) {
      sheet.failed = true;
    }
  },

  /**
   * @param {Sheet} sheet
   * @param {"fillText" | "strokeText"} method
   */
  write: function ({ context, letters }, method) {
    if (context.font !== letters.font) context.font = letters.font;
    // Emscripten's optimiser drops a pattern in the head of a loop.
    for (const piece of letters.pieces) {
      context.setTransform(...piece.matrix);
      context[method](piece.text, 0, 0);
    }
    context.setTransform(1, 0, 0, 1, 0, 0);
  },
};

const CAIRO = {
  cairo_image_surface_create_for_data: function (address, format, width, height) {
    const sheet = { address, width, height, ahead: "", failed: false, point: [0, 0], start: [0, 0], letters: null };
    try {
      sheet.context = SHEETS.newContext(width, height);
    } catch (error) {
      Object.assign(sheet, { context: SHEETS.newContext(1, 1), failed: true });
    }
    SHEETS.all[address] = sheet;
    return address;
  },
  cairo_destroy: function (address) {
    delete SHEETS.all[address];
  },
  cairo_status: function (address) {
    return Number(SHEETS.all[address].failed);
  },
  cairo_surface_flush: function (address) {
    SHEETS.toMemory(SHEETS.all[address]);
  },
  cairo_surface_mark_dirty: function (address) {
    SHEETS.all[address].ahead = "memory";
  },

  cairo_new_path: function (address) {
    SHEETS.all[address].letters = null;
    SHEETS.all[address].context.beginPath();
  },
  cairo_move_to: function (address, x, y) {
    const sheet = SHEETS.all[address];
    sheet.context.moveTo(x, y);
    sheet.point = sheet.start = [x, y];
  },
  cairo_line_to: function (address, x, y) {
    const sheet = SHEETS.all[address];
    // A line of no length is a dot, which a canvas would leave out.
    sheet.context.lineTo(x === sheet.point[0] && y === sheet.point[1] ? x + 0.01 : x, y);
    sheet.point = [x, y];
  },
  cairo_curve_to: function (address, x1, y1, x2, y2, x, y) {
    SHEETS.all[address].context.bezierCurveTo(x1, y1, x2, y2, x, y);
    SHEETS.all[address].point = [x, y];
  },
  cairo_close_path: function (address) {
    const sheet = SHEETS.all[address];
    sheet.context.closePath();
    sheet.point = sheet.start;
  },
  cairo_rectangle: function (address, x, y, width, height) {
    SHEETS.all[address].context.rect(x, y, width, height);
  },
  cairo_get_current_point: function (address, x, y) {
    [HEAPF64[x >> 3], HEAPF64[y >> 3]] = SHEETS.all[address].point;
  },

  cairo_set_source_rgba: function (address, red, green, blue, alpha) {
    const bytes = [red, green, blue].map((share) => Math.round(share * 255));
    SHEETS.all[address].color = `rgba(${bytes},${alpha.toFixed(4)})`;
  },
  cairo_set_source_surface: function (address, other, x, y) {
    SHEETS.all[address].stamp = { sheet: SHEETS.all[other], x, y };
  },
  cairo_set_line_width: function (address, width) {
    SHEETS.all[address].lineWidth = width;
  },
  cairo_set_dash: function (address, dashes, count) {
    SHEETS.all[address].dashes = Array.from(HEAPF64.subarray(dashes >> 3, (dashes >> 3) + count));
  },

  cairo_fill_preserve: function (address) {
    SHEETS.draw(address, (sheet, context) => {
      context.fillStyle = sheet.color;
      if (sheet.letters) SHEETS.write(sheet, "fillText");
      else context.fill();
    });
  },
  cairo_stroke_preserve: function (address) {
    SHEETS.draw(address, (sheet, context) => {
      if (sheet.lineWidth === 0) return; // a canvas would use the last width
      const scale = sheet.letters ? sheet.letters.scale : 1;
      context.strokeStyle = sheet.color;
      context.lineWidth = sheet.lineWidth / scale;
      context.setLineDash(sheet.dashes.map((length) => length / scale));
      if (sheet.letters) SHEETS.write(sheet, "strokeText");
      else context.stroke();
    });
  },
  cairo_paint: function (address) {
    SHEETS.draw(address, ({ stamp }, context) => {
      SHEETS.toCanvas(stamp.sheet);
      context.drawImage(stamp.sheet.context.canvas, stamp.x, stamp.y);
    });
  },
  cairo_reset_clip: function (address) {
    SHEETS.all[address].context.restore();
    SHEETS.all[address].context.save();
  },
  cairo_clip: function (address) {
    SHEETS.all[address].context.clip();
    SHEETS.all[address].context.beginPath();
  },
};

for (const name of Object.keys(CAIRO)) CAIRO[`${name}__deps`] = ["$SHEETS"];
mergeInto(LibraryManager.library, Object.assign(CAIRO, { $SHEETS: SHEETS }));
