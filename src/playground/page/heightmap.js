// Decodes a dropped picture into what engine/pixels.c reads, and keeps the file through a reload.
import { decode } from "fast-png";

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const MOST_PIXELS = 1 << 25;
const WIDTH_AT = 16,
  HEIGHT_AT = 20;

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
 * A canvas has only 8 bits, and forgets the grey under a clear pixel, so it gets only what fast-png leaves packed.
 * @param {File} file
 * @returns {Promise<Pixels>}
 */
async function pixelsOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (SIGNATURE.every((byte, at) => bytes[at] === byte)) {
    const header = new DataView(bytes.buffer);
    checkSize(header.getUint32(WIDTH_AT), header.getUint32(HEIGHT_AT));
    const png = decode(bytes);
    if (png.depth >= 8 && !png.palette && !png.transparency) return png;
  }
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
  const { width, height, depth, channels, data } = await pixelsOf(file).catch((error) => {
    throw new Error(`${file.name}: ${error.message}`);
  });
  const header = new Uint32Array([width, height, 2 ** depth - 1, channels]),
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
