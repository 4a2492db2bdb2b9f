---@meta

---@alias Color string|integer "#rrggbb" or 0xrrggbb.
---@alias Box { x: number, y: number, width: number, height: number }

---@class PathOptions
---@field path string SVG path data with the commands M, L, Q, C and Z.
---@field fill? Color
---@field stroke? Color
---@field width? number
---@field opacity? number
---@field dashes? number[] The length of a dash, and of a gap.

---@class TextOptions
---@field text string|number
---@field size number
---@field x? number
---@field y? number Of the baseline.
---@field color? Color
---@field opacity? number
---@field halo? Color
---@field align? "left"|"center"|"right"
---@field angle? number In degrees.
---@field bend? number In degrees.
---@field spacing? number In ems.
---@field italic? boolean
---@field bold? boolean
---@field capitals? boolean
---@field font? string

---A picture that is being drawn. Lengths are in pixels, with y pointing down.
---@class Canvas
---@field width integer
---@field height integer
local Canvas = {}

---@param options PathOptions
function Canvas:path(options) end

---A `symbol` rule, centred there.
---@param options { symbol: Rule, x: number, y: number, size: number, color?: Color }
function Canvas:symbol(options) end

---@param options TextOptions
function Canvas:text(options) end

---@param options TextOptions
---@return number
function Canvas:text_width(options) end

---@param name string
---@param draw fun()
---@param clip? Box For paths, symbols and text.
function Canvas:group(name, draw, clip) end

---Lays the hexes over that rectangle: all of them, or those of a `region`.
---@param world World
---@param box { x: number, y: number, width: number, height: number, region?: Box }
---@return CanvasMap
function Canvas:map(world, box) end

---A world's hexes on a canvas.
---@class CanvasMap
---@field x integer
---@field y integer
---@field width integer
---@field height integer
---@field hex_width number
local CanvasMap = {}

---@param cell integer
---@return number x
---@return number y
function CanvasMap:center(cell) end

---Fills each hex whose `color` is not negative.
---@param options { color: Expr|Color, blend?: number, grain?: Value }
function CanvasMap:fill(options) end

---A line between hexes whose `areas` differ, unless one is negative.
---@param options { areas: Value, color: Color, width?: number, opacity?: number }
function CanvasMap:edges(options) end

---Tints hexes by their distance from those lines.
---@param options { areas: Value, color: Expr|Color, opacity: number[][] }
function CanvasMap:wash(options) end

---A curve from each hex with a `width` above 0 to the neighbour that `link` names.
---@param options { link: Value, width: Value, color: Color, springs: Value? }
function CanvasMap:links(options) end
