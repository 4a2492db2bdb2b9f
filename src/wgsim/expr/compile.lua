-- Turns an expression into a program for the core.
local core = require("wgsim.core")

---@class Source
---@field expr Expr
---@field slot integer
---@field radius integer? within which it is read
---@field at Expr[]|false|nil or else the only cells at which it is

---@class Plan
---@field shape Shape
---@field program any
---@field inputs any[] the layers that the program reads
---@field sources Source[]|false inputs to compute before each run
---@field fields { source: FieldSource, slot: integer, ids: Expr[] }[]|false inputs to copy from a list before each run

---@param expr Expr|false
---@param source FieldSource|Expr
---@param found Expr[] gains the nodes that read it
---@param seen table<Expr, true>
---@return Expr[] found
local function readers(expr, source, found, seen)
  if not expr or seen[expr] then return found end
  seen[expr] = true
  if expr._extra and expr._extra.source == source then found[#found + 1] = expr end
  readers(expr._a, source, found, seen)
  readers(expr._b, source, found, seen)
  return readers(expr._c, source, found, seen)
end

---@param root Expr
---@param source FieldSource|Expr
---@param exact? boolean
---@return Expr[]? places the ids or cells at which the expression reads it; nil unless those are exactly known
local function places_read(root, source, exact)
  local places = {}
  for index, reader in ipairs(readers(root, source, {}, {})) do
    if exact and not (reader._op == "at" and reader._a._whole) then return nil end
    places[index] = reader._a
  end
  return places
end

---@param root Expr one result, or several joined by "pair" nodes
---@param shape Shape
---@return Plan
return function(root, shape)
  local whole, results, sources, fields = root, {}, nil, nil
  while root._op == "pair" do
    table.insert(results, 1, root._b)
    root = root._a --[[@as Expr]]
  end
  table.insert(results, 1, root)
  local program, inputs = core.compile(results, shape)
  for slot = 1, #inputs do
    local input = inputs[slot]
    if type(input) == "table" and rawget(input, "field") and not rawget(input, "_op") then
      fields = fields or {}
      fields[#fields + 1] = { source = input, slot = slot, ids = places_read(whole, input) }
    elseif type(input) == "table" then
      sources = sources or {}
      local radius = program:radius(slot)
      local at = not radius and places_read(whole, input, true)
      sources[#sources + 1] = { expr = input, slot = slot, radius = radius, at = at }
    end
  end
  return { shape = shape, program = program, inputs = inputs, sources = sources or false, fields = fields or false }
end
