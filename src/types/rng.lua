---@meta

---A stream of random numbers, from the seed, a name and the turn.
---@class Rng
local Rng = {}

---From 0 up to 1, or from `low` up to `high`.
---@param low? number
---@param high? number
---@return number
function Rng:number(low, high) end

---Both ends are included.
---@param low integer
---@param high integer
---@return integer
function Rng:integer(low, high) end

---@param probability number
---@return boolean
function Rng:chance(probability) end

---One item, or `nil` from an empty list.
---@param list any
---@return any
function Rng:pick(list) end

---In place.
---@param list table
---@return table
function Rng:shuffle(list) end

---An item by its `weight` field or by `weight_of(item)`; `nil` if all are 0.
---@param list table
---@param weight_of? fun(item: any): number
---@return any item, integer place
function Rng:weighted(list, weight_of) end
