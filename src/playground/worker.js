// Holds one world. The page starts a worker for each run, and Stop ends it.

const TURNS_BETWEEN_REPORTS = 10;
const MOST_PRINTED = 1 << 20;
const SAVE = "world.wgs";

/** @type {any} */
let engine;
let world = 0;
let printed = "";
/** @type {Written | Error} */
let saved;

/** @param {string} line */
function keepPrinted(line) {
  if (printed.length > MOST_PRINTED) return;
  printed += `${line}\n`;
  if (printed.length > MOST_PRINTED) printed = `${printed.slice(0, MOST_PRINTED)}\nwgsim: further lines were dropped\n`;
}

/** @returns {Said} since the last call */
function takeSaid() {
  const said = { printed, warnings: world ? engine.ccall("wgsim_messages", "string", ["number"], [world]) : "" };
  printed = "";
  return said;
}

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

/**
 * @param {string} name of an export
 * @returns {Written}
 */
function write(name) {
  /** @type {string[][]} */
  const [paths, notes] = JSON.parse(ask(`export ${name}`));
  const files = Object.fromEntries(paths.map((path) => [path.slice("/out/".length), engine.FS.readFile(path)]));
  for (const path of paths) engine.FS.unlink(path);
  return { files, notes };
}

/** A browser that has no fonts in a worker can still make worlds. */
async function loadFonts() {
  const { fonts } = /** @type {any} */ (self);
  for (const [cut, style] of fonts ? [["Regular", "normal"], ["Italic", "italic"]] : []) {
    const bytes = engine.FS.readFile(`/wgsim/fonts/EBGaramond12-${cut}.otf`);
    fonts.add(await new FontFace("EB Garamond 12", bytes, { style }).load());
  }
}

/** A world that cannot be saved is still shown. */
function save() {
  try {
    saved = write("save");
    return { save: saved.files[SAVE] };
  } catch (error) {
    saved = /** @type {Error} */ (error);
    return { saveProblem: saved.message };
  }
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
      print: keepPrinted,
      createCanvas: (/** @type {number} */ width, /** @type {number} */ height) => new OffscreenCanvas(width, height),
    });
    engine.FS.mkdir("/work");
    engine.FS.chdir("/work");
    for (const [path, content] of Object.entries(files)) {
      engine.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      engine.FS.writeFile(path, content);
    }
    await loadFonts();
    open(words);
    const declared = JSON.parse(ask("declared"));
    for (let turn = 0; turn < declared.turns; turn += TURNS_BETWEEN_REPORTS) {
      postMessage({ progress: [turn, declared.turns] });
      call("wgsim_step", "number", Math.min(TURNS_BETWEEN_REPORTS, declared.turns - turn));
    }
    // The save comes first, so that a longer history never holds the end of a shorter one.
    return { declared, ...save(), ...JSON.parse(ask("finish")), viewer: ask("viewer"), ...takeSaid() };
  },

  /**
   * @param {string} name of an export
   * @returns {Written & Said}
   */
  write(name) {
    const written = name === "save" ? saved : write(name);
    if (written instanceof Error) throw written;
    return { ...written, ...takeSaid() };
  },

  /**
   * @param {{ x: number, y: number }} hex
   * @returns {[label: string, text: string][]}
   */
  explain: ({ x, y }) => JSON.parse(ask(`explain ${x},${y}`)),
};

onmessage = async ({ data: { id, name, argument } }) => {
  try {
    postMessage({ id, result: await answers[/** @type {keyof answers} */ (name)](argument) });
  } catch (error) {
    const said = takeSaid();
    postMessage({ id, error: said.warnings + /** @type {Error} */ (error).message, printed: said.printed });
  }
};
