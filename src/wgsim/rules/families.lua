-- The base rules are families, a folder each. This puts their files in the order that the rules state.
local errors = require("wgsim.errors")

local families = {}

families.ORDER_FILE = "load_order.lua"

---@param base Mod
---@return boolean
function families.are_ordered(base)
  for _, file in ipairs(base.run) do
    if file == families.ORDER_FILE then return true end
  end
  return false
end

---@param file string
---@return string
function families.of(file)
  return file:match("^[^/]*")
end

---@param file string
---@return boolean whether it only says how its family is shown
function families.is_look(file)
  return file:find("^[^/]+/look[./]") ~= nil
end

---@param base Mod
---@param order any what the order file returned; nil if it failed
---@param aside table<string, true> the chunks that will not run
---@return string[] deciding the files that make the world
---@return string[] looks those that only say how it is shown
function families.files(base, order, aside)
  order = order == nil and {} or order
  if type(order) ~= "table" or type(order.needs or {}) ~= "table" then
    errors.raise_at({ source = "@" .. base.prefix .. families.ORDER_FILE }, "this file must return a list of folders")
  end
  local places, groups, runs, needs, last = {}, {}, {}, order.needs or {}, #order + 1
  for place, family in ipairs(order) do places[family] = place end
  for place = 1, last do groups[place] = {} end
  for _, file in ipairs(base.run) do
    table.insert(groups[places[families.of(file)] or last], file)
    if not aside["@" .. base.prefix .. file] then runs[families.of(file)] = true end
  end
  for place, family in ipairs(order) do
    if needs[family] and not runs[needs[family]] then runs[family], groups[place] = nil, {} end
  end
  local deciding, looks = {}, {}
  for _, group in ipairs(groups) do
    for _, file in ipairs(group) do table.insert(families.is_look(file) and looks or deciding, file) end
  end
  return deciding, looks
end

return families
