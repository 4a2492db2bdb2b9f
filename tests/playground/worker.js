// The playground's worker, driven by its messages from an empty page.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { ROOT } from "../viewer/support.js";

export const fflate = createRequire(join(ROOT, "src/playground/package.json"))("fflate");

const encoded = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, Buffer.from(bytes).toString("base64")]));

async function setUp(text) {
  const decoded = (files, folder) =>
    Object.entries(files).map(([path, base64]) => [folder + path, Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
  const shipped = Object.fromEntries(decoded(JSON.parse(text), "/wgsim/")),
    module = await WebAssembly.compile(shipped["/wgsim/engine.wasm"]),
    address = URL.createObjectURL(new Blob([shipped["/wgsim/worker.js"]], { type: "text/javascript" }));
  const asText = (_, value) =>
    value instanceof Uint8Array ? { base64: btoa(Array.from(value, (byte) => String.fromCharCode(byte)).join("")) } : value;
  let worker;
  window.ask = ([name, argument]) => {
    if (name === "make") {
      worker?.terminate();
      worker = new Worker(address);
      argument = { module, words: argument.words, files: { ...shipped, ...Object.fromEntries(decoded(argument.files, "/work/")) } };
    }
    return new Promise((resolve, reject) => {
      worker.onerror = ({ message }) => reject(new Error(message));
      worker.onmessage = ({ data }) => data.progress || resolve(JSON.stringify(data, asText));
      worker.postMessage({ id: 1, name, argument });
    });
  };
}

export async function openWorker(browser) {
  const page = await browser.newPage(),
    archive = fflate.unzipSync(readFileSync(join(ROOT, "build/playground/archive.zip")));
  await page.evaluate(setUp, JSON.stringify(encoded(archive)));
  async function ask(...message) {
    const { result, error, printed } = JSON.parse(await page.evaluate((message) => ask(message), message), (_, value) =>
      value?.base64 === undefined ? value : Buffer.from(value.base64, "base64"),
    );
    if (error !== undefined) throw Object.assign(new Error(error), { printed });
    return result;
  }
  return {
    page,
    make: (words, files = {}) => ask("make", { words, files: encoded(files) }),
    write: async (name) => (await ask("write", name)).files,
    explain: (hex) => ask("explain", hex),
  };
}
