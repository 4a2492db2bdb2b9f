---@meta

---@class TakeOptions
---@field count? integer The most to take; as many as fit if left out.
---@field radius? integer|integer[] What each stamps, or equally likely radii.
---@field rng? Rng
---@field in_order? boolean Goes through the cells in their order.
---@field unless? Expr A stored layer: passes over the hexes where it is not 0 or none.
---@field crowd? boolean When no free cell is left, goes on with the least impacted.

---Keeps things apart, on a layer where 0 is free and 99 is banned.
---@class Impact
---@field layer Expr
local Impact = {}

---Bans the cell, and ripples from `radius` next door down to 1.
---@param cell integer
---@param radius integer|integer[] An array gives the value at each distance.
function Impact:stamp(cell, radius) end

---Bans the whole disk.
---@param cell integer
---@param radius integer
function Impact:ban(cell, radius) end

---Takes free cells, and stamps each.
---@param from Cells|Cells[]
---@param options TakeOptions
---@return Cells
function Impact:take(from, options) end
