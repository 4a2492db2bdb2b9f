// One run of the engine, in a worker of its own.
import { archive, shippedText } from "./shipped.js";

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
    this.#worker.onmessage = ({ data: { id, result, error, printed, progress } }) => {
      if (progress) return onProgress(progress[0], progress[1]);
      if (error === undefined) this.#waiting.get(id)?.resolve(result);
      else this.#waiting.get(id)?.reject(Object.assign(new Error(error), { printed }));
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
   * @param {Job} job
   * @returns {Promise<Made>}
   */
  async make(job) {
    /** @type {Job["files"]} */
    const files = {};
    for (const [path, bytes] of Object.entries(archive)) {
      if (path.includes("/")) files[`/wgsim/${path}`] = bytes;
    }
    for (const [path, content] of Object.entries(job.files)) files[`/work/${path}`] = content;
    return this.#ask("make", { module: await compiled, files, words: job.words });
  }

  /**
   * @param {{ x: number, y: number }} hex
   * @returns {Promise<string[][]>}
   */
  explain(hex) {
    return this.#ask("explain", hex);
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
