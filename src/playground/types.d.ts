/** All that makes a world, but for a heightmap. */
interface Work {
  script: string;
  seed: string;
  size: string;
  turns: string;
  settings: Record<string, string>;
  /** The user's own: `my_mod/...`, scripts with no folder, and changed copies of `rules/...`. */
  files: Record<string, string>;
}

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
  exports: { name: string; doc: string }[];
  sizes: string[];
  turns: number;
}

interface Made {
  declared: Declared;
  viewer: string;
  summary: string[][];
  messages: string;
}

interface Written {
  files: Record<string, Uint8Array>;
  notes: string[];
}

/** Emscripten's output, which build.js puts before worker.js. */
declare function createEngine(options: object): Promise<any>;
