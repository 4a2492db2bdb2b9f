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

---The first cell that fits.
---@param what Condition
---@return integer?
function Cells:first(what) end

---The hexes whose distance from this list is in that range, nearest first.
---@param nearest integer
---@param farthest? integer The same as `nearest` if left out.
---@return Cells
function Cells:within(nearest, farthest) end

---@class WayOptions
---@field cost? Value Of entering a hex. Default 1.
---@field through? Condition The hexes that may be entered.
---@field budget? number The greatest total allowed.

---The cheapest way from any of these cells to any of those, with both ends; empty if there is none.
---@param to integer|integer[]|Cells|Condition
---@param options? WayOptions
---@return Cells way
---@return number? cost
function Cells:path_to(to, options) end

---For each pair of values that differ in these cells: how many hexes, and the lowest of them.
---@param before Value
---@param after Value
---@return { from: integer, to: integer, hexes: integer, cell: integer }[]
function Cells:transfers(before, after) end

---For each value in these cells and each other next to it: how many sides they share, and the lowest such cell.
---@param ids Value
---@return { from: integer, to: integer, sides: integer, cell: integer }[]
function Cells:borders(ids) end

---@class BidOptions
---@field at? Value The cell that each hex bids for, or -1. Its own if left out.
---@field by? Value|Value[] The first key that differs decides, and the greater wins.
---@field set? table The layers that a winner writes in its prize, with values as read in its own hex.

---@class SettleOptions
---@field against? Value|Value[] Keys read in the prize, which a bid must beat.
---@field apart? integer A bid also loses to a better one within this many steps of its prize.

---@class ContestOptions: BidOptions, SettleOptions

---Each of these hexes bids for a hex, and the best bid for each wins.
---@param options ContestOptions
---@return Cells winners
---@return Cells prizes In the order of the map; `winners[i]` won `prizes[i]`.
function Cells:contest(options) end

---Bids to join with others by `..`, and settle together.
---@param options BidOptions
---@return Bids
function Cells:bid(options) end

---@class Bids
---@operator concat(Bids): Bids
---@operator len: integer
local Bids = {}

---Finds the winners, and writes nothing yet.
---@param options? SettleOptions
---@return Outcome
function Bids:settle(options) end

---@class Outcome
---@field winners Cells
---@field prizes Cells In the order of the map; `winners[i]` won `prizes[i]`.
local Outcome = {}

---Writes what the winners' `set` gave.
function Outcome:award() end
