// The pixels beneath all lines: blended hexes, the grain of hills, surf, and the territories' tints.

const OPAQUE = 0xff000000,
  SMALLEST_BLENDED = 2.5,
  LINE_SHARE = 150;
const GRAIN_SIDE = 256,
  GRAIN_PER_HEX = 16,
  GRAIN_STRENGTH = 1.5;
// Between these sizes of hex, in pixels, the hexes melt together wholly and folds appear in the ground.
const CLOSE_FROM = 14,
  CLOSE_AT = 40,
  FOLDS_PER_HEX = 14,
  FOLD_STRENGTH = 1.1,
  LEAST_FOLDED = 24;
// A gap in a territory of at most this many hexes, such as a peak or a pond, is tinted with it.
const LARGEST_GAP = 4;

/**
 * From 0 for the whole of a map to 1 close up.
 * @param {Frame} frame
 */
function closeness({ sight }) {
  return clamp((sight.scale - CLOSE_FROM) / (CLOSE_AT - CLOSE_FROM), 0, 1);
}

/**
 * The owners of the hexes, with the small gaps that are in sight filled.
 * @param {Frame} frame
 * @param {Values} owners
 */
function withoutGaps(frame, owners) {
  if (!frame.deformed) return owners;
  const { world } = frame,
    filled = owners.slice(),
    sea = world.values(world.data.sea);
  frame.eachHex((x, y, cell) => {
    const owner = owners[world.beside(x, y, 0)];
    if (filled[cell] !== 0 || sea[cell] || owner <= 0) return;
    const gap = new Set([cell]);
    for (const member of gap) {
      const [column, line] = world.xy(member);
      for (let side = 0; side < 6; side++) {
        const next = world.beside(column, line, side);
        if (owners[next] === owner) continue;
        if (owners[next] !== 0 || sea[next] || gap.add(next).size > LARGEST_GAP) return;
      }
    }
    for (const member of gap) filled[member] = owner;
  });
  return filled;
}

/**
 * Reads the tile of grain between its points.
 * @param {Float32Array} grain
 * @param {number} x
 * @param {number} y
 */
function grainAt(grain, x, y) {
  const left = Math.floor(x),
    top = Math.floor(y),
    west = left & 0xff,
    east = (left + 1) & 0xff,
    north = (top & 0xff) << 8,
    south = ((top + 1) & 0xff) << 8;
  const upper = grain[north | west] + (grain[north | east] - grain[north | west]) * (x - left),
    lower = grain[south | west] + (grain[south | east] - grain[south | west]) * (x - left);
  return upper + (lower - upper) * (y - top);
}

/** A tile of small bumps, lit from the north-west. */
function makeGrain() {
  /**
   * @param {number} x
   * @param {number} y
   */
  const bumps = (x, y) =>
    [16, 32, 64].reduce((sum, period) => {
      const step = period / GRAIN_SIDE,
        share = y / GRAIN_SIDE;
      const upper = noiseAt(period, x * step, y * step, period),
        lower = noiseAt(period, x * step, y * step - period, period);
      return sum + ((upper * (1 - share) + lower * share) * 16) / period;
    }, 0);
  const heights = Float32Array.from({ length: GRAIN_SIDE ** 2 }, (_, at) => bumps(at % GRAIN_SIDE, at >> 8));
  return heights.map((height, at) => (heights[(at + GRAIN_SIDE + 1) % heights.length] - height) * GRAIN_STRENGTH);
}

/**
 * Mixes those of two hexes that are on one side of the coast.
 * @param {Int32Array} colors
 * @param {Values} land
 * @param {number} side
 * @param {number} a
 * @param {number} b
 * @param {number} share
 * @returns {number} -1 if neither is
 */
function blendAcross(colors, land, side, a, b, share) {
  if (land[a] !== side) return land[b] === side ? colors[b] : -1;
  return land[b] === side ? mix(colors[a], colors[b], share) : colors[a];
}

/**
 * Melts each hex into its neighbours on the same side of the coast.
 * @param {Frame} frame
 * @param {Int32Array} colors
 * @param {number} blend
 * @param {Int32Array} pixels
 */
function paintHexes(frame, colors, blend, pixels) {
  const { world, sight, cells, width } = frame,
    step = 1 / (sight.scale * frame.density);
  const melted = blend > CRISP_BLEND ? blend + (1 - blend) * closeness(frame) : blend;
  const share = step * SMALLEST_BLENDED > 1 ? 0 : Math.round(melted * 256),
    land = world.values(world.data.land);
  if (share === 0) return cells.forEach((cell, at) => (pixels[at] = colors[cell]));
  /** For even and odd rows: the columns on either side of each pixel, and how near the second is. */
  const spans = [0, 0.5].map((indent) => {
    const places = Float64Array.from({ length: width }, (_, x) => sight.x + (x + 0.5) * step - 0.5 - indent);
    return {
      west: Int32Array.from(places, (place) => world.cell(Math.floor(place), 0)),
      east: Int32Array.from(places, (place) => world.cell(Math.floor(place) + 1, 0)),
      near: Int32Array.from(places, (place) => (place - Math.floor(place)) * 256),
    };
  });
  for (let y = 0, at = 0; y < frame.height; y++) {
    const rows = (sight.y + (y + 0.5) * step) / ROW_HEIGHT - 0.5,
      row = Math.floor(rows),
      down = ((rows - row) * 256) | 0;
    const upper = spans[row & 1],
      lower = spans[~row & 1],
      above = world.cell(0, row),
      below = world.cell(0, row + 1);
    for (let x = 0; x < width; x++, at++) {
      const own = colors[cells[at]],
        side = land[cells[at]];
      const a = above + upper.west[x],
        b = above + upper.east[x],
        c = below + lower.west[x],
        d = below + lower.east[x];
      const top = blendAcross(colors, land, side, a, b, upper.near[x]),
        bottom = blendAcross(colors, land, side, c, d, lower.near[x]);
      const melt = top < 0 ? (bottom < 0 ? own : bottom) : bottom < 0 ? top : mix(top, bottom, down);
      pixels[at] = mix(own, melt, share);
    }
  }
}

class Ground {
  #grain = makeGrain();
  /** @type {Memo<{ base: Int32Array, keys: Int32Array, depth: Uint16Array, image: ImageData }>} */
  #buffers = new Memo();
  /** @type {Memo<{ overlay: Int32Array, shares: Uint8Array }>} */
  #texture = new Memo();
  /** @type {Memo<Int32Array>} */
  #roughness = new Memo();
  #base = new Memo();
  canvas = element("canvas", "");

  /** @param {Frame} frame */
  #buffersFor({ width, height }) {
    const count = width * height;
    return this.#buffers.get([width, height], () => ({
      base: new Int32Array(count),
      keys: new Int32Array(count),
      depth: new Uint16Array(count),
      image: new ImageData(width, height),
    }));
  }

  /**
   * What lies over the paints and stays while they change: a colour and its share for each pixel.
   * @param {Frame} frame
   * @param {number} relief
   */
  #makeTexture(frame, relief) {
    const { world, sight, cells, width } = frame,
      { keys, depth } = this.#buffersFor(frame),
      style = world.data.style.ground;
    const overlay = new Int32Array(cells.length),
      shares = new Uint8Array(cells.length),
      grain = this.#grain;
    const surf = toPixel(readColor(style.surf)),
      coast = toPixel(readColor(style.coast)),
      fade = frame.fade(style.surf_opacity);
    const hex = sight.scale * frame.density,
      folding = closeness(frame) * FOLD_STRENGTH;
    // How rough the ground is, melted from hex to hex as a shade of blue.
    const roughness = new Int32Array(cells.length),
      byHeight = Int32Array.from(
        { length: 256 },
        (_, height) => clamp(curve(style.grain, height) * relief, 0, 1) * 255,
      );
    const byCell = this.#roughness.get([relief, world.version([world.data.height])], () =>
      Int32Array.from(
        world.optional(world.data.height) ?? new Int32Array(world.count),
        (height) => byHeight[height & 0xff],
      ),
    );
    paintHexes(frame, byCell, folding > 0 ? 1 : 0, roughness);
    // The bumps stay about a pixel fine at any zoom.
    const fineness = GRAIN_PER_HEX * 2 ** Math.round(Math.log2(hex / GRAIN_PER_HEX));
    frame.measure(world.values(world.data.land), keys, depth, 1);
    for (let y = 0, at = 0; y < frame.height; y++) {
      const line = (((sight.y + y / hex) * fineness) & 0xff) << 8;
      for (let x = 0; x < width; x++, at++) {
        if (keys[at]) {
          const across = sight.x + x / hex,
            fold = folding && folding * grainAt(grain, across * FOLDS_PER_HEX, (sight.y + y / hex) * FOLDS_PER_HEX);
          const bump =
            grain[line | ((across * fineness) & 0xff)] * roughness[at] + fold * (roughness[at] + LEAST_FOLDED * relief);
          overlay[at] = bump > 0 ? 0xffffff : 0;
          shares[at] = Math.min(Math.abs(bump), 255);
        } else {
          const edge = !frame.deformed && depth[at] === 0;
          overlay[at] = edge ? coast : surf;
          shares[at] = edge ? LINE_SHARE : Math.min(fade[Math.min(depth[at], fade.length - 1)], 255);
        }
      }
    }
    return { overlay, shares };
  }

  /**
   * Paints `canvas`.
   * @param {Frame} frame
   * @param {View} view
   * @param {Int32Array} colors
   * @param {Values} [owners] of the view's territories
   * @returns {{ keys: Int32Array, depth: Uint16Array }} each pixel's territory and its depth there, if the view has any
   */
  paint(frame, view, colors, owners) {
    const { world } = frame,
      { base, keys, depth, image } = this.#buffersFor(frame),
      { territories } = view;
    const shape = world.version([world.data.land, world.data.height]);
    const texture = this.#texture.get([frame, view.relief, shape], () => this.#makeTexture(frame, view.relief));
    this.#base.get([texture, colors, view.blend], () => {
      const { overlay, shares } = texture;
      paintHexes(frame, colors, view.blend, base);
      for (let at = 0; at < base.length; at++) base[at] = mix(base[at], overlay[at], shares[at]) | OPAQUE;
    });
    const pixels = new Int32Array(image.data.buffer);
    pixels.set(base);
    if (territories && owners) {
      const style = world.data.style.territories,
        fade = frame.fade(style.opacity).map((share) => (view.untinted ? 0 : share)),
        deepest = fade.length - 1;
      const border = toPixel(readColor(style.border)),
        ruled = frame.deformed;
      frame.measure(owners, keys, depth, 0);
      for (let at = 0, id = 0, tint = 0; at < pixels.length; at++) {
        if (keys[at] <= 0) continue;
        if (keys[at] !== id) tint = toPixel(territories.color((id = keys[at])));
        const color = mix(base[at], tint, fade[Math.min(depth[at], deepest)]);
        pixels[at] = (ruled || depth[at] > 0 ? color : mix(color, border, LINE_SHARE / 2)) | OPAQUE;
      }
    }
    blank(this.canvas, frame.width, frame.height).putImageData(image, 0, 0);
    return { keys, depth };
  }
}
