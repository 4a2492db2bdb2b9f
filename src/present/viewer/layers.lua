-- The expressions that the page is sent, and what it is told about each exported layer.

local paints = require("map.paints")

---@class PageLayers
---@field world table
---@field expressions table[]
---@field places table<table, integer> from 0
local PageLayers = {}
PageLayers.__index = PageLayers

---@param world table
---@return PageLayers
function PageLayers.new(world)
  return setmetatable({ world = world, expressions = {}, places = {} }, PageLayers)
end

---@param expr table?
---@return integer? place
function PageLayers:add(expr)
  if not expr then return nil end
  if not self.places[expr] then
    self.places[expr] = #self.expressions
    table.insert(self.expressions, expr)
  end
  return self.places[expr]
end

---@param name string?
---@return integer? place nil if there is no such layer
function PageLayers:named(name)
  return name and defined("layer", name) and self:add(self.world[name]) or nil
end

---@param name string of a layer
---@return any[]? values the rules or names that its numbers stand for
function PageLayers.values(name)
  local layer = rules.layer[name]
  return layer.of and rules[layer.of.name] or layer.names
end

---@param name string of a layer
---@param paint? table whose colours come before the rules' own
---@return table[]? as `NamedValue` in src/viewer/data.d.ts
function PageLayers.keys(name, paint)
  local values, keys = PageLayers.values(name), {}
  for index, value in ipairs(values or {}) do
    keys[index] = { text = paints.caption(value), color = paints.color_of(paint or {}, value) }
  end
  return values and keys
end

---A cell goes as its distance from the hex that holds it, which packs far smaller. 0 is none.
---@param name string
---@return integer place
function PageLayers:link(name)
  local link = self.world[name]
  local offset = link - self.world.here
  return self:add(where(link:lt(0), 0, offset + offset:ge(0))) --[[@as integer]]
end

---@return table[] as `LayerData` in src/viewer/data.d.ts
function PageLayers:describe()
  local list = {}
  for _, layer in ipairs(rules.layer) do
    if layer.export then
      local entry = { name = layer.name, doc = layer.doc, type = layer.type }
      entry.series = layer.type == "cell" and self:link(layer.name) or self:named(layer.name)
      entry.values, entry.list = PageLayers.keys(layer.name), layer.list and layer.list.name
      list[#list + 1] = entry
    end
  end
  return list
end

return PageLayers
