---@meta

---@alias Value Expr|number

---A value for every hex, worked out when it is stored or reduced. `expr[cell]` reads one hex.
---Lua's `<`, `==`, `and`, `or` and `not` do not work on it: use the methods and `&`, `|`, `~`.
---@class Expr
---@field [any] any
---@operator add(Value): Expr
---@operator sub(Value): Expr
---@operator mul(Value): Expr
---@operator div(Value): Expr
---@operator idiv(Value): Expr
---@operator mod(Value): Expr
---@operator pow(Value): Expr
---@operator unm: Expr
---@operator band(Expr): Expr
---@operator bor(Expr): Expr
---@operator bxor(Expr): Expr
---@operator bnot: Expr
local Expr = {}

---A mask: less than.
---@param other Value
---@return Expr
function Expr:lt(other) end

---A mask: at most.
---@param other Value
---@return Expr
function Expr:le(other) end

---A mask: greater than.
---@param other Value
---@return Expr
function Expr:gt(other) end

---A mask: at least.
---@param other Value
---@return Expr
function Expr:ge(other) end

---A mask: equal to any of these numbers, rules or names.
---@param ... any
---@return Expr
function Expr:is(...) end

---A mask: equal to none of these.
---@param ... any
---@return Expr
function Expr:ne(...) end

---A mask: from `low` to `high`, both included.
---@param low Value
---@param high Value
---@return Expr
function Expr:between(low, high) end

---@param other Value
---@return Expr
function Expr:min(other) end

---@param other Value
---@return Expr
function Expr:max(other) end

---@param low Value
---@param high Value
---@return Expr
function Expr:clamp(low, high) end

---@return Expr
function Expr:abs() end

---@return Expr
function Expr:floor() end

---@return Expr
function Expr:round() end

---@return Expr
function Expr:sqrt() end

---@return Expr
function Expr:exp() end

---@return Expr
function Expr:log() end

---@return Expr
function Expr:sin() end

---@return Expr
function Expr:cos() end

---Straight lines through the points, level beyond the ends.
---@param points number[][] Each `{ x, y }`, from left to right.
---@return Expr
function Expr:curve(points) end

---A field of the rule, or of the list's entry, in each hex.
---@param name string
---@return Expr
function Expr:field(name) end

---The value in another hex; in this one for -1.
---@param cell Value
---@return Expr
function Expr:at(cell) end

---The value next door; here, off the map.
---@param direction Value From 0, east, clockwise to 5.
---@return Expr
function Expr:neighbor(direction) end

---The value that many columns and rows away.
---@param dx Value
---@param dy Value
---@return Expr
function Expr:shift(dx, dy) end

---Over the neighbours that exist.
---@return Expr
function Expr:neighbor_sum() end

---Over the neighbours that exist.
---@return Expr
function Expr:neighbor_min() end

---Over the neighbours that exist.
---@return Expr
function Expr:neighbor_max() end

---Over the hexes within `radius` steps.
---@param radius integer
---@return Expr
function Expr:disk_sum(radius) end

---Over the hexes within `radius` steps.
---@param radius integer
---@return Expr
function Expr:disk_min(radius) end

---Over the hexes within `radius` steps.
---@param radius integer
---@return Expr
function Expr:disk_max(radius) end

---Over the hexes at `radius` steps.
---@param radius integer
---@return Expr
function Expr:ring_sum(radius) end

---How many neighbours hold the same value as this hex.
---@return Expr
function Expr:same_neighbors() end

---Of cells: the steps to another, or -1 if either is -1.
---@param cell Value
---@return Expr
function Expr:distance(cell) end

---Of cells: a random neighbour, for each hex and turn, or -1 if there is none.
---@param name string
---@param among? Expr A mask of those that may be drawn.
---@return Expr
function Expr:random_neighbor(name, among) end

---Of cells: a random hex at that range, for each hex and turn, or -1 if it is off the map.
---@param name string
---@param nearest Value
---@param farthest? Value
---@return Expr
function Expr:random_within(name, nearest, farthest) end

---Of cells: the neighbours in a random order that holds on every turn; -1 after the last.
---@param name string
---@param nth Value From 0.
---@param key? Value Another whole number gives another order.
---@return Expr
function Expr:nth_neighbor(name, nth, key) end
