// One run of the engine, in a worker of its own.
import { archive, shippedText } from "./shipped.js";
import { wordsOf } from "./work.js";

const compiled = WebAssembly.compile(archive["engine.wasm"]);
const workerAddress = URL.createObjectURL(new Blob([shippedText("worker.js") ?? ""], { type: "text/javascript" }));

export class Run {
  #worker = new Worker(workerAddress);
  /** @type {Map<number, { resolve: (result: any) => void, reject: (error: Error) => void }>} */
  #waiting = new Map();
  #asked = 0;
  stopped = false;

  /** @param {(turn: number, turns: number) => void} onProgress */
  constructor(onProgress) {
    this.#worker.onerror = ({ message }) => this.stop(`The engine stopped: ${message}`);
    this.#worker.onmessage = ({ data: { id, result, error, progress } }) => {
      if (progress) return onProgress(progress[0], progress[1]);
      if (error === undefined) this.#waiting.get(id)?.resolve(result);
      else this.#waiting.get(id)?.reject(new Error(error));
      this.#waiting.delete(id);
    };
  }

  /**
   * @param {string} name
   * @param {unknown} argument
   * @returns {Promise<any>}
   */
  #ask(name, argument) {
    return new Promise((resolve, reject) => {
      if (this.stopped) return reject(new Error("This world was stopped. Run it again."));
      this.#waiting.set(++this.#asked, { resolve, reject });
      this.#worker.postMessage({ id: this.#asked, name, argument });
    });
  }

  /**
   * @param {Work} work
   * @param {{ name: string, bytes: Uint8Array }} [heightmap]
   * @returns {Promise<Made>}
   */
  async make(work, heightmap) {
    /** @type {Record<string, Uint8Array | string>} */
    const files = {};
    for (const [path, bytes] of Object.entries(archive)) {
      if (path.includes("/")) files[`/wgsim/${path}`] = bytes;
    }
    for (const [path, text] of Object.entries(work.files)) {
      files[`${path.startsWith("rules/") ? "/wgsim" : "/work"}/${path}`] = text;
    }
    if (heightmap) files[`/work/${heightmap.name}`] = heightmap.bytes;
    return this.#ask("make", { module: await compiled, files, words: wordsOf(work, heightmap?.name) });
  }

  /**
   * @param {string} name of an export
   * @returns {Promise<Written>}
   */
  write(name) {
    return this.#ask("write", name);
  }

  get busy() {
    return this.#waiting.size > 0;
  }

  stop(why = "Stopped.") {
    this.stopped = true;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(new Error(why));
    this.#waiting.clear();
  }
}
