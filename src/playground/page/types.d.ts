/** All that the user has written or chosen, but for the worlds that it has made. */
interface Project {
  id: string;
  /** Counts the times that it was stored, so that a tab can tell that another has been there. */
  revision: number;
  changedAt: number;
  /** The tab that changed it last. */
  tab?: string;
  name: string;
  script: string;
  seed: string;
  size: string;
  turns: string;
  settings: Record<string, string>;
  /** In the order in which they load. */
  mods: { name: string; on: boolean }[];
  /** As on disk: each mod's folder, with changed base files under its `replace/`, and scripts with no folder. */
  files: Record<string, string>;
  land?: Land;
}

/** The file that `--heightmap` or `--import` is given. */
interface Land {
  option: "heightmap" | "import";
  name: string;
  bytes: Uint8Array;
}

/** A save in a project's list. Its bytes are stored apart, under the same id. */
interface Listed {
  id: string;
  project: string;
  title: string;
  madeAt: number;
  /** Otherwise newer worlds push it out. */
  kept: boolean;
}

/** A command line, and the files that it names. */
interface Job {
  words: string[];
  files: Record<string, Uint8Array | string>;
  /** What the list of worlds calls the result. */
  title: string;
  /** Set if the world comes from a save, and not from the project's script. */
  from?: Origin;
}

interface Origin {
  save: Uint8Array;
  title: string;
  turns?: string;
  focus?: string;
  withMods?: boolean;
  settings?: Record<string, string>;
}

/** What the viewer's frame says of itself. */
interface Sight {
  /** As the viewer's address would hold it. */
  state: string;
  /** Column and row of the hex that is inspected. */
  hex?: [number, number];
  /** X,Y,WIDTH,HEIGHT of the hexes in view. */
  region: string;
}
