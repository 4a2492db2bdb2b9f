// Keeps the user's work in the browser and in the address, and turns it into a command line.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { fromBase64 } from "./util.js";

export const MOD = "my_mod/";

const KEPT = "wgsim work",
  EARLIER = "wgsim earlier work";
const LONGEST_SHARED = 6000,
  MOST_UNPACKED = 1 << 20;
const PLAIN = /** @type {const} */ (["script", "seed", "size", "turns"]);

/**
 * Only these may be written, so an address cannot replace the engine's own Lua, which has no sandbox.
 * @param {string} path
 */
export function isOwnPath(path) {
  return /^((my_mod|rules)\/([\w-]+\/)*)?[\w-]+\.lua$/.test(path);
}

export function newSeed() {
  return String(1 + Math.floor(Math.random() * 999999));
}

/** @param {Work} work */
function addressOf(work) {
  const address = new URLSearchParams(PLAIN.filter((key) => work[key]).map((key) => [key, work[key]]));
  for (const [name, value] of Object.entries(work.settings)) address.append("set", `${name}=${value}`);
  const packed = deflateSync(strToU8(JSON.stringify(work.files)));
  if (Object.keys(work.files).length > 0 && packed.length <= LONGEST_SHARED) {
    address.set("files", btoa(String.fromCharCode(...packed)));
  }
  return `#${address}`;
}

/**
 * @param {string} hash
 * @returns {Work}
 */
function workOf(hash) {
  const address = new URLSearchParams(hash.slice(1)),
    packed = address.get("files");
  /** @type {[string, unknown][]} */
  let files = [];
  try {
    const text = packed && strFromU8(inflateSync(fromBase64(packed), { out: new Uint8Array(MOST_UNPACKED) }));
    files = Object.entries(JSON.parse(text ? text.replace(/\0+$/, "") : "{}"));
  } catch {
    throw new Error("The mod in this address is cut short or damaged. Ask for the whole address again.");
  }
  return {
    script: address.get("script") ?? "standard",
    seed: address.get("seed") ?? newSeed(),
    size: address.get("size") ?? "",
    turns: address.get("turns") ?? "",
    settings: Object.fromEntries(address.getAll("set").map((text) => text.split(/=(.*)/s))),
    files: Object.fromEntries(files.filter(([path]) => isOwnPath(path)).map(([path, text]) => [path, String(text)])),
  };
}

/**
 * @param {string} key
 * @returns {{ hash: string, work: Work } | null} null too where the browser keeps nothing
 */
function kept(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {Work} work
 */
function store(key, work) {
  try {
    localStorage.setItem(key, JSON.stringify({ hash: location.hash, work }));
  } catch {
    // The address still holds a small mod.
  }
}

/** @param {Work} work */
export function keepFiles(work) {
  store(KEPT, work);
}

/** @param {Work} work */
export function keep(work) {
  history.replaceState(null, "", addressOf(work));
  keepFiles(work);
}

/**
 * Someone else's address wins, and the work that it displaces is put aside.
 * @param {string} hash
 */
export function load(hash) {
  const last = kept(KEPT);
  if (last && (hash === "" || hash === last.hash)) return { work: last.work, own: true };
  const work = workOf(hash),
    files = JSON.stringify(last?.work.files ?? {});
  if (last && files !== "{}" && files !== JSON.stringify(work.files)) store(EARLIER, last.work);
  return { work, own: false };
}

export function hasEarlier() {
  return kept(EARLIER) !== null;
}

export function takeEarlier() {
  const earlier = kept(EARLIER);
  localStorage.removeItem(EARLIER);
  return earlier?.work;
}

/**
 * @param {Work} work
 * @param {string} start
 */
export function hasFiles(work, start) {
  return Object.keys(work.files).some((path) => path.startsWith(start));
}

/**
 * @param {Work} work
 * @param {string} [heightmap] a file's name
 */
export function wordsOf(work, heightmap) {
  if (!/^[\w][\w-]*(\.lua)?$/.test(work.script) || work.script === "resume") {
    throw new Error(`There is no script "${work.script}". Choose one from the list.`);
  }
  const options = [
    ...PLAIN.slice(1).map((key) => [key, work[key]]),
    ["heightmap", heightmap],
    ["mod", hasFiles(work, MOD) && "my_mod"],
    ...Object.entries(work.settings).map((pair) => ["set", pair.join("=")]),
  ];
  const words = options.flatMap(([name, value]) =>
    !value ? [] : String(value).startsWith("-") ? [`--${name}=${value}`] : [`--${name}`, String(value)],
  );
  return [work.script, ...words];
}

/**
 * @param {Work} work
 * @param {string} [heightmap]
 */
export function commandOf(work, heightmap) {
  const words = ["wgsim", ...wordsOf(work, heightmap), ...(hasFiles(work, "rules/") ? ["--rules", "rules"] : [])];
  return words.map((word) => (/^[\w./:=,%+@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}
