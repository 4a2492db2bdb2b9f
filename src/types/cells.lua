---@meta

---A fixed list of cells, indexed from 1. Work on it costs in proportion to its length.
---@class Cells
---@field [integer] integer
---@operator concat(Cells): Cells
---@operator len: integer
local Cells = {}

---@return fun(): integer?
function Cells:each() end

---@return integer[]
function Cells:array() end

---@param what Condition
---@return Cells
function Cells:where(what) end

---@param first? integer
---@param last? integer
---@return Cells
function Cells:slice(first, last) end

---@return Cells
function Cells:unique() end

---These cells and their neighbours, each once, in the order of the map.
---@return Cells
function Cells:expand() end

---@param rng Rng
---@return Cells
function Cells:shuffle(rng) end

---In rising order; ties keep theirs.
---@param key Value
---@return Cells
function Cells:sort(key) end

---Keeps each cell with this probability.
---@param probability number
---@param rng Rng
---@return Cells
function Cells:sample(probability, rng) end

---The cell that each one points to.
---@param link Value
---@return Cells
function Cells:follow(link) end

---Writes these cells. Every value is computed before any is stored.
---@param ... any A layer and its value, any number of times.
function Cells:set(...) end

---Combines each value into the hex that `link` points to.
---@param layer Expr|string
---@param link Value
---@param value any
---@param how "max"|"min"|"add"
function Cells:send(layer, link, value, how) end

---@param what Condition
---@return integer
function Cells:count(what) end

---@param expr Value
---@return number
function Cells:sum(expr) end

---`nil` for an empty list.
---@param expr Value
---@return any
function Cells:mean(expr) end

---`nil` for an empty list.
---@param expr Value
---@return any
function Cells:min(expr) end

---`nil` for an empty list.
---@param expr Value
---@return any
function Cells:max(expr) end

---The first cell with the highest value, and that value.
---@param expr Value
---@return any cell
---@return any value
function Cells:best(expr) end

---For each share, the value that this share of the cells lies below.
---@param expr Value
---@param ... number
---@return any ...
function Cells:quantile(expr, ...) end

---The sum of `value`, or else a count, for each whole number or name that `key` takes.
---@param key Value
---@param value? Value
---@return table<any, number>
function Cells:tally(key, value) end

---The cells of each whole number or name that `key` takes.
---@param key Value
---@return table<any, Cells>
function Cells:group(key) end

---@param expr Value
---@return any[]
function Cells:values(expr) end
