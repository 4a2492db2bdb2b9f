interface Setting {
  name: string;
  type: string;
  doc?: string;
  min?: number;
  max?: number;
  choices?: string[];
  default?: string;
}

/** What the loaded rules offer. */
interface Declared {
  settings: Setting[];
  /** `lacking` says why this host cannot write it. */
  exports: { name: string; doc: string; lacking?: string }[];
  sizes: string[];
  /** How many this run takes. */
  turns: number;
  /** What the script has if the words give none. */
  usual: { size: string; turns: number };
}

/** Lines that each end in a line break. A failure's message from the worker has `printed` too, beside `error`. */
interface Said {
  printed: string;
  warnings: string;
}

interface Made extends Said {
  declared: Declared;
  viewer: string;
  summary: string[][];
  seed: string;
  turn: number;
  columns: number;
  rows: number;
  /** world.wgs, or else why it could not be written. */
  save?: Uint8Array;
  saveProblem?: string;
}

interface Written {
  files: Record<string, Uint8Array>;
  notes: string[];
}

/** TypeScript 4.8 lacks it. */
declare const OffscreenCanvas: new (width: number, height: number) => object;

/** Emscripten's output, which build.js puts before worker.js. */
declare function createEngine(options: object): Promise<any>;
