// What the page is sent. src/present/exports/html.lua writes `WorldData`, and src/wgsim/viewer/pack.lua writes `Facts`.
// Colours are 0xrrggbb unless they are strings. A `series` or `mask` is a place in `Facts.series`.

type Stops = [number, number][];
type Values = Uint8Array | Int8Array | Uint16Array | Int16Array | Int32Array | Float32Array;

interface SeriesData {
  storage: "u8" | "i8" | "u16" | "i16" | "i32" | "f32";
  start: number;
  stop: number;
  changes: boolean;
  /** The first turn that was recorded, if that is not 0. */
  since?: number;
}

interface Facts {
  /** Of the page's grid, which holds one hex in `step` each way. */
  columns: number;
  rows: number;
  step: number;
  /** The first turn that may not be exact. */
  thinned?: number;
  /** The turns from `thinned` on that are exact, but for the last. */
  exact: number[];
  /** The turn of the save of an earlier release that the world comes from, or 0. */
  undated: number;
  /** The turn on which a zoom was made, or 0. */
  first: number;
  /** Only under --watch. */
  stamp?: string;
  series: SeriesData[];
}

/** What a layer's number stands for. The first is for 1. */
interface NamedValue {
  text: string;
  color?: number;
}

interface LayerData {
  name: string;
  doc?: string;
  type?: "integer" | "number" | "boolean" | "cell";
  series: number;
  values?: NamedValue[];
  /** The list that its ids point into. */
  list?: string;
}

/** Lists of values come as one text. False is none. */
/** An array holds ids. */
type Fact = string | number | boolean | number[];

/** What a field held before each change, in order. An id is negative if its entry had no value. */
interface Changes {
  turns: Int32Array;
  ids: Int32Array;
  values: ArrayLike<Fact>;
  /** By id: what stands for an approximate field since its last change. */
  near: Record<number, number>;
}

/** Its turns, its ids, and its values unless they are here, stand in that order among the page's numbers. */
interface PackedChanges {
  count: number;
  values?: Fact[];
  near: Changes["near"];
}

interface FieldData {
  name: string;
  doc?: string;
  /** As it last was, for each of the list's `ids`. */
  values: Fact[];
  /** The first turn on which it is known. Without that, only the last is. */
  since?: number;
  /** A place among the page's `Changes`. */
  changes?: number;
  /** The list whose ids it holds. */
  link?: string;
  approximate?: boolean;
  /** It is the number of the entry's hexes. */
  counts?: boolean;
  /** It holds the name of another entry. */
  names?: boolean;
}

interface ListData {
  name: string;
  /** What one entry is called. */
  noun: string;
  ids: number[];
  /** Of a recorded list: the first turn of each. */
  added?: number[];
  fields: FieldData[];
  /** The fields that hold an entry's first turn, and the first without it. */
  begins?: string;
  ends?: string;
  /** Those that are forgotten too. */
  leftOut: number;
}

interface PaintData {
  /** It paints only where the series holds an id that is in this field of a standing entry. */
  named?: { list: string; field: string; series: number };
  mask?: number;
  series?: number;
  color?: number;
  values?: NamedValue[];
  ramp?: Stops;
  opacity: number;
  legend?: string;
}

interface Look {
  symbol: string;
  color: number;
  size: number;
  legend?: string;
  label?: string;
  letters?: string;
  /** If it has one, it shows only as room allows, the greatest first. */
  rank?: number;
}

/** False is none. */
type Maybe = number | false;
/** An entry's id, the first turn that shows it so, and the first that no longer does. */
type Showing = [id: Maybe, from: number, to?: number];
/** `look` is a place in `shared`. */
type PackedSite = [cell: number, look: number, rank: Maybe, label: string | false, ...showing: Partial<Showing>];

interface Site {
  cell: number;
  look: Look;
  entry?: Entry;
  from: number;
  to: number;
}

/** It has `sites`, or `looks` by the value of `series`, or one `look`. */
interface MarkData {
  mask?: number;
  series?: number;
  list?: string;
  size: number;
  scatter?: number;
  minPixels?: number;
  shared?: Look[];
  sites?: PackedSite[];
  looks?: Record<string, Look>;
  look?: Look;
  /** Before this turn, its style needed something that was not kept. */
  unsure?: number;
}

interface LineLook {
  color: number;
  width: number;
  opacity: number;
  dashes?: number[];
  legend?: string;
}

interface LineData {
  list: string;
  looks: LineLook[];
  /** Places in `looks`, and in the world's `paths`. */
  stretches: [look: number, path: number, ...showing: Showing][];
  unsure: number;
}

/** As the kind `label`. */
interface LabelData {
  list: string;
  series: number;
  kind?: string;
  along?: number;
  color: number;
  halo?: number;
  italic: boolean;
  capitals: boolean;
  spacing: number;
  smallest: number;
  largest: number;
  most: number;
}

interface Shape {
  path: string;
  fill?: number | "tint";
  stroke?: number | "tint";
  width: number;
  opacity: number;
}

interface TerritoriesData {
  series: number;
  list: string;
  title: string;
  /** By id. The others take theirs from the palette. */
  colors: Record<number, number>;
  /** By id, for the entries that their list leaves out. */
  names?: Record<number, string>;
}

interface ViewData {
  untinted?: boolean;
  /** A series of ids, whose areas divide the territories. */
  parts?: number;
  name: string;
  title: string;
  relief: number;
  blend: number;
  paints: number[];
  marks: number[];
  lines: number[];
  labels: number[];
  territories?: number;
}

/** As src/present/viewer/style.lua gathers it. Lengths are pixels of the picture, but for those of `screen`. */
interface Style {
  sheet: { paper: string; ink: string; faint_ink: string };
  ground: {
    light_per_height: number;
    most_light: number;
    most_shade: number;
    grain: Stops;
    land_mottle: number;
    water_mottle: number;
    coast: string;
    coast_width: number;
    surf: string;
    surf_opacity: Stops;
    river: string;
    river_width: Stops;
    river_length: number;
    river_hexes: number;
    source_flux: number;
  };
  shading: {
    sea_level: number;
    tuned_for_hexes: number;
    slope_power: number;
    shade_tint: number[];
    sunlight: number[];
    glare: number;
  };
  pen: { tuned_hex: number; thinnest: number };
  territories: { palette: string[]; opacity: Stops; border: string; border_width: number; border_opacity: number };
  labels: {
    ink: string;
    halo: string;
    territories: number;
    smallest: number;
    largest: number;
    mark: number;
  };
  marks: {
    smallest: number;
    smallest_ranked: number;
    smallest_lettered: number;
    most_cover: number;
    stray: number;
    size_variety: number;
    scenery_hex: number;
    most_to_a_hex: number;
    letter_size: number;
  };
  markNames: { size: number; ranked_size: number; largest: number; capital_height: number; solid_share: number };
  territoryNames: {
    slants: Stops;
    line_height: number;
    spacing: number;
    form_size: number;
    spill: number;
    least_fit: number;
    moves_from: number;
  };
  /** The brightness from which a colour takes dark letters. */
  lightFrom: number;
  screen: {
    scale: number;
    type_scale: number;
    thickest_pen: number;
    largest_place_name: number;
    room_of_great: number;
    room_of_named: number;
    room_of_ranked: number;
    highlight: string;
    cursor: string;
    plain_land: string;
    plain_water: string;
    layer_ramp: string[];
    behind_lines: string;
    others: string;
  };
}

interface WorldData {
  title: string;
  seed: string;
  turn: number;
  columns: number;
  rows: number;
  wrap: boolean;
  view?: string;
  style: Style;
  land: number;
  sea: number;
  height?: number;
  river?: number;
  downstream?: number;
  hexKm?: number;
  /** The time to cross each hex, in units of `days`. */
  travel?: { series: number; days: number };
  layers: LayerData[];
  views: ViewData[];
  paints: PaintData[];
  marks: MarkData[];
  territories: TerritoriesData[];
  symbols: Record<string, Shape[]>;
  lines: LineData[];
  labels: LabelData[];
  lists: ListData[];
  /** Cells of the whole world. */
  paths: number[][];
  /** Their list, the layers that are counted in their rings, each hex's worth, and their figures by row. */
  starts?: {
    list: string;
    radius: number;
    counted: { layer: string; amounts?: number }[];
    worth?: number;
    measures: { name: string; values: Maybe[] }[];
  };
  /** The last are the keys, such as "empires.3", of entries that it is about and does not name. */
  events: [turn: number, cell: number, text: Told, weight: number, ...about: string[]][];
  eventsLeftOut: number;
}

/** Plain text; or text, a name, the key of its entry or false, text, and so on. */
type Told = string | (string | false)[];

/** An event, with its text split at the names in it. */
interface Happening {
  index: number;
  turn: number;
  cell: number;
  text: string;
  weight: number;
  pieces: { text: string; entry?: Entry }[];
  about: Entry[];
}

/** Where a link leads. `fold` opens or closes a long list, and `compare` opens the table of starts. */
interface Destination {
  entry?: string;
  turn?: number;
  cell?: number;
  event?: number;
  fold?: string;
  compare?: boolean;
}

/** What the map highlights. Cells are -1 for none. */
interface Focus {
  entry?: Entry;
  selected: number;
  cursor: number;
}

/** A view, ready to draw. */
interface View {
  untinted?: boolean;
  parts?: number;
  doc?: string;
  name: string;
  title: string;
  relief: number;
  blend: number;
  paints: PaintData[];
  marks: MarkData[];
  lines: LineData[];
  labels: LabelData[];
  territories?: Territories;
}

/** Missing from the library of older TypeScript releases, and so read from the window. */
type Inflater = new (format: string) => TransformStream<Uint8Array, Uint8Array>;
