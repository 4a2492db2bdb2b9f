---@meta

---@class SpreadOptions
---@field from any A cell list, a mask, or an array of cells or of tables with a `cell`.
---@field through? Condition The hexes that may be entered.
---@field cost? Value The cost of entering a hex.
---@field terms? table More costs, each with `reads` and `cost`.
---@field divide_by? string A field of the source that divides each step's cost.
---@field floor? Value The total may not lie below this.
---@field budget? number The greatest total allowed.

---An array of plain tables. `add` appends one, sets its `id` and returns it.
---@class List
---@field add fun(self: List, entry: table): any
---@field each fun(self: List): fun(): integer, any Its ids and entries, without those that are forgotten.
---@field [integer] any

---Its layers, lists and actions are in the generated file `members.lua`.
---@class World
---@field columns integer
---@field rows integer
---@field cell_count integer
---@field wrap boolean
---@field seed string
---@field turn integer 0 during generation.
---@field all Cells Every cell.
---@field state table For whatever must last from turn to turn.
---@field settings Settings
---@field heightmap any `false`, or `value`, `low`, `high`, `full_scale`, `levels` and `colored`.
---@field x Expr The column.
---@field y Expr The row.
---@field u Expr From 0 to 1 across the map.
---@field v Expr From 0 to 1 down the map.
---@field here Expr The cell.
---@field disk_size Expr The hexes within one step: 7, or fewer at an edge.
---@field [string] any
local World = {}

---`nil` off the map.
---@param x integer
---@param y integer
---@return integer?
function World:cell(x, y) end

---@param cell integer
---@return integer x
---@return integer y
function World:xy(cell) end

---`nil` off the map.
---@param cell integer
---@param direction integer From 0, east, clockwise to 5.
---@return integer?
function World:neighbor(cell, direction) end

---@param cell integer
---@return integer[]
function World:neighbors(cell) end

---@param cell integer
---@param radius integer
---@return integer[]
function World:ring(cell, radius) end

---Nearest first.
---@param cell integer
---@param radius integer
---@return integer[]
function World:disk(cell, radius) end

---In steps, across the seam too.
---@param a integer
---@param b integer
---@return integer
function World:distance(a, b) end

---A nameless, writable layer that holds the present values.
---@param value any
---@return Expr
function World:snapshot(value) end

---A nameless layer.
---@param spec table The fields of a layer rule.
---@return Expr
function World:layer(spec) end

---Numbers with keys from 0, all 0 at first.
---@param length integer
---@return Array
function World:array(length) end

---A nameless layer of `fn` called for every hex: the slow way.
---@param fn fun(...: any): any
---@param ... any
---@return Expr
function World:map(fn, ...) end

---The mask of a condition.
---@param condition Condition
---@return Expr
function World:matches(condition) end

---@param what any A mask, a condition or an array of cells.
---@return Cells
function World:cells(what) end

---@param what Condition
---@return integer
function World:count(what) end

---Grows outwards from sources in order of total cost.
---@param options SpreadOptions
---@return { owner: Expr, cost: Expr, parent: Expr }
function World:spread(options) end

---Joins neighbours with the same whole value other than 0.
---@param key Expr
---@return { id: Expr, size: Expr, count: integer }
function World:components(key) end

---Each hex's value, plus those of all hexes whose chain of `link` cells reaches it.
---@param value Value
---@param link Expr
---@return Expr
function World:accumulate(value, link) end

---A smooth average over about `radius` hexes.
---@param value Value
---@param radius number
---@param options? { every: number? } Computes the value only in every so many columns and rows, and blends between.
---@return Expr
function World:blur(value, radius, options) end

---Keeps things apart, on that layer or on a nameless one.
---@param layer? Expr|string
---@param overlap? fun(larger: integer): number What a hex gets where ripples meet.
---@return Impact
function World:impact(layer, overlap) end

---The stream of that name for this turn, or a fresh one for `key`.
---@param name string
---@param key? integer
---@return Rng
function World:rng(name, key) end

---One sample of noise, the same on every turn.
---@param name string
---@param x number
---@param y number
---@return number
function World:perlin(name, x, y) end

---Whether the command line or `defaults` gave that setting.
---@param name string
---@return boolean
function World:was_set(name) end

---Runs the event's hooks now.
---@param event string|Rule
---@param data? table
---@return table data
function World:emit(event, data) end

---Whether any hook would hear it.
---@param event string|Rule
---@return boolean
function World:listening(event) end

---Emits at the start of a later turn.
---@param turn integer
---@param event string|Rule
---@param data? table
function World:schedule(turn, event, data) end

---One hex of a recorded layer through time: its first value, and each change. `nil` if the layer is not recorded.
---@param layer string
---@param cell integer
---@return { turn: integer, value: any }[]? changes
---@return integer? thinned From this turn on, brief changes may be missing.
function World:history(layer, cell) end

---Changes the name of a list's entry, wherever the world has written it.
---@param entry table
---@param name string
function World:rename(entry, name) end

---The entry with this name or title, or an error with the nearest names.
---@param list string
---@param name string
---@return table
function World:find(list, name) end

---Adds a line to the summary.
---@param text string
function World:note(text) end

---Writes a line on standard error.
---@param text string
function World:warn(text) end
