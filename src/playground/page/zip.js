// Reads a zip, and refuses one that the command line would.
import { unzipSync } from "fflate";
import { crc32 } from "./hashes.js";
import { messageOf } from "./util.js";

// A project's zip has saves and a heightmap in it too.
const MOST_UNPACKED = 512 << 20;
const END_MARK = 0x06054b50,
  END_BYTES = 22,
  ENTRY_BYTES = 46,
  ENCRYPTED = 1;

/**
 * fflate checks no sums, and would take a damaged file for a whole one.
 * @param {Uint8Array} zip
 * @returns {number[]} the CRC-32 of each file, in the order of the zip's own list
 */
function sumsIn(zip) {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length),
    short = (/** @type {number} */ at) => view.getUint16(at, true);
  let end = zip.length - END_BYTES;
  while (end >= 0 && view.getUint32(end, true) !== END_MARK) end--;
  if (end < 0) throw new Error("it is cut short, or is not a zip");
  const sums = [];
  for (let at = view.getUint32(end + 16, true); sums.length < short(end + 10); ) {
    if (at + ENTRY_BYTES > end) throw new Error("its list of files is damaged");
    if (short(at + 8) & ENCRYPTED) throw new Error("it is encrypted");
    sums.push(view.getUint32(at + 16, true));
    at += ENTRY_BYTES + short(at + 28) + short(at + 30) + short(at + 32);
  }
  return sums;
}

/**
 * @param {Uint8Array} zip
 * @returns {[string, Uint8Array][]} without folders, hidden files and what macOS adds
 */
export function readZip(zip) {
  const sums = sumsIn(zip);
  /** @type {string[]} */
  const names = [];
  let size = 0;
  /** @type {Record<string, Uint8Array>} */
  let files;
  try {
    files = unzipSync(zip, {
      filter: ({ name, originalSize }) => names.push(name) > 0 && (size += originalSize) <= MOST_UNPACKED,
    });
  } catch (error) {
    throw new Error(`${names.at(-1) ?? "its list of files"} in it is damaged (${messageOf(error)})`);
  }
  if (size > MOST_UNPACKED) throw new Error(`it is over ${MOST_UNPACKED >> 20} MB when unpacked`);
  return names.flatMap((name, index) => {
    const path = name.replaceAll("\\", "/").replace(/^\.\//, "");
    if (/(^|\/)\.\.\/|^\//.test(path)) throw new Error(`${name} in it lies outside its own folder`);
    if (crc32(files[name]) !== sums[index]) throw new Error(`${name} in it is damaged (its checksum is wrong)`);
    return /(^|\/)([.#]|__MACOSX\/|$)/.test(path) ? [] : [/** @type {[string, Uint8Array]} */ ([path, files[name]])];
  });
}
