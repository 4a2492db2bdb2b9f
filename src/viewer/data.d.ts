// What the page is sent. src/present/exports/html.lua writes `WorldData`, and src/wgsim/viewer/pack.lua writes `Facts`.
// Colours are 0xrrggbb unless they are strings. A `series` or `mask` is a place in `Facts.series`.

type Stops = [number, number][];
type Values = Uint8Array | Int8Array | Uint16Array | Int16Array | Int32Array | Float32Array;

interface SeriesData {
  storage: "u8" | "i8" | "u16" | "i16" | "i32" | "f32";
  start: number;
  stop: number;
  changes: boolean;
}

interface Facts {
  /** Of the page's grid, which holds one hex in `step` each way. */
  columns: number;
  rows: number;
  step: number;
  /** The first turn that may not be exact. */
  thinned?: number;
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

/** Lists of values come as one text. */
type Fact = string | number | boolean;
type Fields = Record<string, Fact | undefined>;
/** Some fields of an entry, as they were from a turn on. */
type Form = [turn: number, fields: Fields];

interface ListData {
  name: string;
  /** What one entry is called. */
  noun: string;
  ids: number[];
  /** A value for each of `ids`, or false for none. */
  columns: Record<string, Fact[]>;
  /** The fields that hold an entry's first turn, and the first without it. */
  begins?: string;
  ends?: string;
  /** The list that each field of ids points into. */
  links?: Record<string, string>;
  /** By id, oldest first. */
  past?: Record<number, Form[]>;
  leftOut: number;
}

interface PaintData {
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

interface Site {
  cell: number;
  look: Look;
  id?: number;
  from?: number;
  to?: number;
}

/** False is none. `look` is a place in `looks`. */
type Maybe = number | false;
type PackedSite = [cell: number, look: number, id: Maybe, from: Maybe, to: Maybe, rank: Maybe, label: string | false];

/** It has `sites`, which may come `packed`, or `looks` by the value of `series`, or one `look`. */
interface MarkData {
  mask?: number;
  series?: number;
  list?: string;
  size: number;
  scatter?: number;
  minPixels?: number;
  sites?: Site[];
  packed?: { looks: Look[]; sites: PackedSite[] };
  looks?: Record<string, Look>;
  look?: Look;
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
  paths: [look: number, id: number, from: Maybe, to: Maybe, cells: number[]][];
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
  /** By id, from 1. Names are given only for the entries that their list leaves out. */
  colors: Maybe[];
  names?: (string | false)[];
  /** Before this turn the id was another's, which is forgotten. */
  since?: number[];
}

interface ViewData {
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

/** The tunings of src/present/map/style.lua. */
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
  territories: { palette: string[]; opacity: Stops; border: string; border_width: number };
  labels: { ink: string; halo: string; water_ink: string; territories: number };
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
  layers: LayerData[];
  views: ViewData[];
  paints: PaintData[];
  marks: MarkData[];
  territories: TerritoriesData[];
  symbols: Record<string, Shape[]>;
  lines: LineData[];
  labels: LabelData[];
  lists: ListData[];
  /** The list whose entries have rings, the layers that are counted in those, and each hex's worth. */
  rings?: { list: string; radius: number; counted: { layer: string; amounts?: number }[]; worth?: number };
  /** The last are the keys of the entries that it is about, such as "empires.3". */
  events: [turn: number, cell: number, text: string, weight: number, ...about: string[]][];
  eventsLeftOut: number;
}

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

/** Where a link leads. `fold` opens or closes a long list. */
interface Destination {
  entry?: string;
  turn?: number;
  cell?: number;
  event?: number;
  fold?: string;
}

/** What the map highlights. Cells are -1 for none. */
interface Focus {
  entry?: Entry;
  selected: number;
  cursor: number;
}

/** A view, ready to draw. */
interface View {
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
