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
}

interface Site {
  cell: number;
  look: Look;
  id?: number;
  from?: number;
  to?: number;
}

/** It has `sites`, or `looks` by the value of `series`, or one `look`. */
interface MarkData {
  mask?: number;
  series?: number;
  list?: string;
  size: number;
  scatter?: number;
  minPixels?: number;
  sites?: Site[];
  looks?: Record<string, Look>;
  look?: Look;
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
  /** By id, from 1. `color` is the entry's own, and `lastColor` the one that the picture gives it. */
  entries: { names: [from: number, name: string, title: string][]; color?: number; lastColor?: number }[];
}

interface ViewData {
  name: string;
  title: string;
  relief: number;
  blend: number;
  paints: number[];
  marks: number[];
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
  seas: { name: string; x: number; y: number; room: number }[];
  places: { cell: number; list: string; name?: string }[];
  events: [turn: number, cell: number, text: string, weight: number][];
  eventsLeftOut: number;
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
  territories?: Territories;
}

/** Missing from the library of older TypeScript releases, and so read from the window. */
type Inflater = new (format: string) => TransformStream<Uint8Array, Uint8Array>;
