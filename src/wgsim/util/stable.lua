-- Iteration, sorting and text that give one result on every run. Lua's own depend on addresses and the clock.
local core = require("wgsim.core")

local stable = {}

---@type fun(map: table): any[]
stable.keys = core.sorted_keys

---@type fun(map: table): fun(): any, any
stable.pairs = core.sorted_pairs

---@type fun(map: table, after: any): any, any
stable.next = core.sorted_next

---Ties keep their order.
---@type fun(list: any[], before?: fun(a: any, b: any): boolean)
stable.sort = core.stable_sort

---@type fun(value: table): boolean
stable.is_list = core.is_list

---As tostring, without addresses.
---@type fun(value: any): string
stable.text = core.text

return stable
