// Tells files apart by their content.
import { gzipSync, strToU8 } from "fflate";
import { shippedText } from "./shipped.js";

const GZIP_TRAILER = 8;

/**
 * fflate gives this only at the end of a gzip file.
 * @param {Uint8Array} bytes
 */
export function crc32(bytes) {
  return new DataView(gzipSync(bytes, { level: 0 }).slice(-GZIP_TRAILER).buffer).getUint32(0, true);
}

/** @param {bigint} value */
const wrapped = (value) => BigInt.asUintN(64, value);

/** @param {bigint} value */
function mixed(value) {
  value = wrapped((value ^ (value >> 30n)) * 0xbf58476d1ce4e5b9n);
  value = wrapped((value ^ (value >> 27n)) * 0x94d049bb133111ebn);
  return value ^ (value >> 31n);
}

/**
 * @param {string} text
 * @returns {string} as `edits.hash` in src/wgsim/rules/edits.lua, which replace/originals.json holds
 */
export function hashOf(text) {
  const bytes = strToU8(text.replaceAll("\r", ""));
  let hash = BigInt(bytes.length);
  for (const byte of bytes) hash = wrapped((hash ^ BigInt(byte)) * 0x100000001b3n + 1n);
  return mixed(mixed(0x9e3779b97f4a7c15n) ^ mixed(hash)).toString(16).padStart(16, "0");
}

/**
 * @param {string} text
 * @returns {boolean} whether it is a base file as this release, or the last that zipped them all, shipped it
 */
export function isAsShipped(text) {
  const hash = `"${hashOf(text)}"`;
  return ["src/shipped/hashes.lua", "src/migrations/files_1_1_0.lua"].some((path) => shippedText(path)?.includes(hash));
}
