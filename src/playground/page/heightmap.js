// Decodes a dropped picture into what engine/pixels.c reads, and keeps the file through a reload.
import { decode } from "fast-png";

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const MOST_PIXELS = 1 << 25;
const WIDTH_AT = 16,
  HEIGHT_AT = 20;
const CHUNK_FRAME = 12; // a length, a type and a checksum
const ORIENTATION_TAG = 0x112,
  SHORT = 3,
  UPRIGHT = 1;

/** @typedef {{ width: number, height: number, depth: number, channels: number, data: ArrayLike<number> }} Pixels */

/**
 * @param {number} width
 * @param {number} height
 */
function checkSize(width, height) {
  if (width * height > MOST_PIXELS) {
    throw new Error(`${width}x${height} pixels are too many for the browser, where about 8192x4096 fit`);
  }
}

/**
 * @param {Uint8Array} exif
 * @returns {number} as heightmap_exif.c reads it
 */
function orientationIn(exif) {
  const view = new DataView(exif.buffer, exif.byteOffset, exif.length),
    little = exif[0] === 0x49,
    short = (/** @type {number} */ at) => view.getUint16(at, little);
  if (exif.length < 8 || !["II*\0", "MM\0*"].includes(String.fromCharCode(...exif.subarray(0, 4)))) return UPRIGHT;
  const list = view.getUint32(4, little);
  for (let at = list + 2, entry = 0; at + 12 <= exif.length && entry < short(list); at += 12, entry++) {
    if (short(at) !== ORIENTATION_TAG) continue;
    return short(at + 2) === SHORT && view.getUint32(at + 4, little) === 1 ? short(at + 8) : UPRIGHT;
  }
  return UPRIGHT;
}

/**
 * Only some browsers turn a PNG, and fast-png never does, so its eXIf chunks are taken out and the engine turns it.
 * @param {Uint8Array} png
 */
function withoutExif(png) {
  const view = new DataView(png.buffer),
    parts = [png.subarray(0, SIGNATURE.length)];
  let orientation;
  for (let at = SIGNATURE.length, end; at + CHUNK_FRAME <= png.length; at = end) {
    end = at + CHUNK_FRAME + view.getUint32(at);
    const chunk = png.subarray(at, end),
      type = String.fromCharCode(...chunk.subarray(4, 8));
    if (type === "IDAT") orientation ??= UPRIGHT; // a later chunk does not count
    if (type === "eXIf") orientation ??= orientationIn(chunk.subarray(8, -4));
    else parts.push(chunk);
  }
  return { picture: new Blob(parts), orientation: orientation ?? UPRIGHT };
}

/**
 * A canvas has only 8 bits, and forgets the grey under a clear pixel, so it gets only what fast-png leaves packed.
 * @param {File} file
 * @returns {Promise<Pixels & { orientation: number }>}
 */
async function pixelsOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!SIGNATURE.every((byte, at) => bytes[at] === byte)) return { ...(await drawn(file)), orientation: UPRIGHT };
  const header = new DataView(bytes.buffer);
  checkSize(header.getUint32(WIDTH_AT), header.getUint32(HEIGHT_AT));
  const png = decode(bytes),
    { picture, orientation } = withoutExif(bytes);
  return { ...(png.depth >= 8 && !png.palette && !png.transparency ? png : await drawn(picture)), orientation };
}

/**
 * The browser sets a JPEG upright.
 * @param {Blob} file
 * @returns {Promise<Pixels>}
 */
async function drawn(file) {
  const picture = await createImageBitmap(file, { colorSpaceConversion: "none", premultiplyAlpha: "none" }).catch(() => {
    throw new Error("the playground reads PNG and JPEG. The command line also reads TIFF");
  });
  const { width, height } = picture;
  checkSize(width, height);
  const canvas = Object.assign(document.createElement("canvas"), { width, height }),
    context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.drawImage(picture, 0, 0);
  return { width, height, depth: 8, channels: 4, data: context.getImageData(0, 0, width, height).data };
}

/** @param {File} file */
export async function decodeHeightmap(file) {
  const { width, height, depth, channels, data, orientation } = await pixelsOf(file).catch((error) => {
    throw new Error(`${file.name}: ${error.message}`);
  });
  const header = new Uint32Array([width, height, 2 ** depth - 1, channels, orientation]),
    start = SIGNATURE.length + header.byteLength;
  const bytes = new Uint8Array(start + 2 * data.length),
    samples = new Uint16Array(bytes.buffer, start);
  bytes.set(SIGNATURE);
  bytes.set(new Uint8Array(header.buffer), SIGNATURE.length);
  for (let i = 0; i < data.length; i++) samples[i] = depth === 8 ? data[i] * 257 : data[i];
  return { name: file.name, bytes };
}

/**
 * @param {(store: IDBObjectStore) => IDBRequest} use
 * @returns {Promise<any>} nothing where the browser keeps nothing
 */
function withStore(use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("wgsim");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const request = use(opening.result.transaction("files", "readwrite").objectStore("files"));
      Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject });
    };
  }).catch(() => undefined);
}

/** @param {File} [file] */
export function keepHeightmap(file) {
  return withStore((store) => store.put(file, "heightmap"));
}

/** @returns {Promise<File | undefined>} */
export function keptHeightmap() {
  return withStore((store) => store.get("heightmap"));
}
