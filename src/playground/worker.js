// Holds one world. The page starts a worker for each run, and Stop ends it.

const TURNS_BETWEEN_REPORTS = 10;

/** @type {any} */
let engine;
let world = 0;

/**
 * @param {string} name of a function in wgsim.h or private.h
 * @param {"string" | "number"} result
 * @param {...(string | number)} more arguments after the world
 */
function call(name, result, ...more) {
  const value = engine.ccall(name, result, ["number", ...more.map((one) => typeof one)], [world, ...more]);
  const error = engine.ccall("wgsim_error", "string", ["number"], [world]);
  if (error) throw new Error(error);
  return value;
}

/** @param {string} request as src/wasm/calls.lua takes it */
function ask(request) {
  return call("library_run_module", "string", "wasm.calls", request);
}

/** @param {string[]} words */
function open(words) {
  const pointers = words.map((word) => engine.allocateUTF8(word)),
    array = engine._malloc(4 * words.length);
  engine.HEAPU32.set(pointers, array / 4);
  world = engine._wgsim_open(words.length, array);
  call("wgsim_width", "number");
}

const answers = {
  /**
   * @param {{ module: WebAssembly.Module, files: Record<string, Uint8Array | string>, words: string[] }} job
   * @returns {Promise<Made>}
   */
  async make({ module, files, words }) {
    engine = await createEngine({
      /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => object} */
      instantiateWasm: (imports, done) => WebAssembly.instantiate(module, imports).then(done),
    });
    engine.FS.mkdir("/work");
    engine.FS.chdir("/work");
    for (const [path, content] of Object.entries(files)) {
      engine.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      engine.FS.writeFile(path, content);
    }
    open(words);
    const declared = JSON.parse(ask("declared"));
    for (let turn = 0; turn < declared.turns; turn += TURNS_BETWEEN_REPORTS) {
      postMessage({ progress: [turn, declared.turns] });
      call("wgsim_step", "number", Math.min(TURNS_BETWEEN_REPORTS, declared.turns - turn));
    }
    const summary = JSON.parse(ask("finish"));
    return { declared, summary, viewer: ask("viewer"), messages: call("wgsim_messages", "string") };
  },

  /**
   * @param {string} name of an export
   * @returns {Written}
   */
  write(name) {
    /** @type {string[][]} */
    const [paths, notes] = JSON.parse(ask(`export ${name}`));
    return { files: Object.fromEntries(paths.map((path) => [path.slice("/out/".length), engine.FS.readFile(path)])), notes };
  },
};

onmessage = async ({ data: { id, name, argument } }) => {
  try {
    postMessage({ id, result: await answers[/** @type {"make" | "write"} */ (name)](argument) });
  } catch (error) {
    const printed = world ? engine.ccall("wgsim_messages", "string", ["number"], [world]) : "";
    postMessage({ id, error: printed + /** @type {Error} */ (error).message });
  }
};
