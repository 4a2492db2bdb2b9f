// Runs the command in the engine. It has a thread of its own, so that the main one can hear signals meanwhile.
import { randomInt } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import system from "node:path";
import { fileURLToPath } from "node:url";
import { parentPort, workerData } from "node:worker_threads";
import { useSystemFiles } from "./files.js";
import { dataFolder, quoteForWindows, shell, toEngine } from "./paths.js";
import { BEATS, CATCHING, STOP, processorTime } from "./shared.js";

const require = createRequire(import.meta.url);
const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const ENGINE = system.join(ROOT, "build", "npm", "engine");

/** @type {{ words: string[], terminals: boolean[], shared: Int32Array }} */
const { words, terminals, shared } = workerData;

/** @param {import("./wgsim.js").Report} report */
const tell = (report) => parentPort?.postMessage(report);

function home() {
  try {
    return homedir();
  } catch {
    return "";
  }
}

/** @type {Record<string, (text: string) => string>} what facts.lua asks */
const ANSWERS = {
  program: () => (process.env.npm_command === "exec" ? "npx wgsim" : "wgsim"),
  dataFolder: () => dataFolder(system, process.env, home()),
  shell: () => shell(system, process.env),
  quote: quoteForWindows,
  path: (word) => toEngine(system, word),
  loadCanvas,
  random: () => String(randomInt(2 ** 47)),
};

/** @type {any} */
let canvas;

/** @returns {string} why there can be no pictures, or "" */
function loadCanvas() {
  try {
    canvas = require("@napi-rs/canvas");
  } catch (error) {
    return /** @type {Error} */ (error).message.split("\n")[0];
  }
  const fonts = system.join(ROOT, "fonts");
  for (const name of readdirSync(fonts)) {
    canvas.GlobalFonts.register(readFileSync(system.join(fonts, name)), "EB Garamond 12");
  }
  return "";
}

const compiled = new WebAssembly.Module(readFileSync(`${ENGINE}.wasm`));
const engine = await require(`${ENGINE}.cjs`)({
  /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => object} */
  instantiateWasm: (imports, done) => WebAssembly.instantiate(compiled, imports).then(done),
  /** @param {any} starting */
  preRun: (starting) => process.env.WGSIM_TRACE && (starting.ENV.WGSIM_TRACE = "1"),
  createCanvas: (/** @type {number} */ width, /** @type {number} */ height) => canvas.createCanvas(width, height),
});

engine.node = {
  ...useSystemFiles(engine.FS, (fd, bytes) => tell({ print: { fd, bytes } }), terminals),
  /** @type {(question: string, text: string) => string} */
  ask: (question, text) => ANSWERS[question](text),
  interrupted() {
    Atomics.store(shared, CATCHING, 1);
    return Atomics.load(shared, STOP) !== 0;
  },
  /** @type {(seconds: number, complaint: string) => void} */
  limitTime: (seconds, complaint) => tell({ limit: { seconds, complaint } }),
  processorTime() {
    Atomics.add(shared, BEATS, 1);
    return processorTime();
  },
};

const pointers = [toEngine(system, ENGINE), ...words].map((word) => engine.allocateUTF8(word));
const array = engine._malloc(4 * pointers.length);
engine.HEAPU32.set(pointers, array / 4);
tell({ status: engine._run_command(pointers.length, array) });
