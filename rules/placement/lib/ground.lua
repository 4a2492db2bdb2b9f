-- A *ground* is one combination of plot, terrain, feature and the flags below. A world has about a hundred, so a
-- condition on those layers is decided once for each ground, instead of once for each hex.
local ground = {}

local FLAGS = { "fresh", "riverside", "coastal", "tropical" }
local READ = { plot = true, terrain = true, feature = true, fresh = true, riverside = true, coastal = true, tropical = true }

---@class Ground the names and flags that conditions read, and the rules behind the names
---@field id integer
---@field plot string
---@field terrain string
---@field feature string
---@field fresh boolean
---@field riverside boolean
---@field coastal boolean
---@field tropical boolean
---@field rules { plot: table, terrain: table, feature: table? }
---@field water boolean
---@field impassable boolean
---@field open boolean whether it may hold a resource

---@class Spot
---@field cell integer
---@field ground Ground

---@alias Plots table<integer, Cells> cells by the id of their ground

-- Caches for the world in hand, which `survey` makes anew.
local world, ids, grounds, by_key, verdicts, masks

---@param key integer
---@return Ground
local function decode(key)
  if by_key[key] then return by_key[key] end
  local found, rest = { id = #grounds + 1 }, key
  for i = #FLAGS, 1, -1 do found[FLAGS[i]], rest = rest % 2 == 1, rest // 2 end
  local features, terrains = #rules.feature + 1, #rules.terrain
  local feature = rest % features > 0 and rules.feature[rest % features] or nil
  local terrain, plot = rules.terrain[rest // features % terrains + 1], rules.plot[rest // features // terrains + 1]
  found.plot, found.terrain, found.feature = plot.name, terrain.name, feature and feature.name or "none"
  found.rules = { plot = plot, terrain = terrain, feature = feature }
  found.water = plot.name == "water"
  found.impassable = plot.impassable or terrain.impassable or feature ~= nil and feature.impassable
  found.open = not found.impassable and not (feature and feature.waters)
  grounds[found.id], by_key[key] = found, found
  return found
end

---Works on numbers and expressions alike.
---@param plot any the ids of the three rules
---@param terrain any
---@param feature any
---@param flag fun(name: string): any 0 or 1
---@return any
local function encode(plot, terrain, feature, flag)
  local key = ((plot - 1) * #rules.terrain + terrain - 1) * (#rules.feature + 1) + feature
  for _, name in ipairs(FLAGS) do key = key * 2 + flag(name) end
  return key
end

---Finds the ground of every hex. It must be called again after any change that was not made by `reshape`.
---@param surveyed World
function ground.survey(surveyed)
  world, grounds, by_key, verdicts, masks = surveyed, {}, {}, {}, {}
  ids = world:layer { type = "integer", min = 0, max = 65535 }
  local key = encode(world.plot.id, world.terrain.id, world.feature.id, function(name) return world[name] end)
  local id_of = {}
  world.all:set(ids, key)
  for occurring in pairs(world.all:tally(ids)) do id_of[occurring] = decode(occurring).id end
  world.all:set(ids, lookup(id_of, ids, 0))
end

function ground.forget()
  world, ids, grounds, by_key, verdicts, masks = nil, nil, nil, nil, nil, nil
end

---@param wanted any one layer's part of a condition
---@param value string|boolean
---@return boolean
local function allows(wanted, value)
  if type(wanted) ~= "table" then return wanted == value end
  if wanted.except ~= nil then return not allows(wanted.except, value) end
  for i = 1, #wanted do
    if wanted[i] == value then return true end
  end
  return false
end

---@param condition any
---@param clauses table[] gains one flat list of layer, test, layer, test... for each alternative
---@return boolean plain whether it reads only what a ground holds
local function flatten(condition, clauses)
  if type(condition) ~= "table" then return false end
  for i = 1, #condition do
    if not flatten(condition[i], clauses) then return false end
  end
  if #condition > 0 then return true end
  local clause = {}
  for layer, wanted in pairs(condition) do
    if not READ[layer] then return false end
    clause[#clause + 1] = layer
    clause[#clause + 1] = wanted
  end
  clauses[#clauses + 1] = clause
  return true
end

local Verdicts = {}

---@param verdict table
---@param subject Ground
---@return boolean
function Verdicts.__index(verdict, subject)
  local clauses, holds = verdict.clauses, false
  for c = 1, #clauses do
    local clause = clauses[c]
    holds = true
    for i = 1, #clause, 2 do
      if not allows(clause[i + 1], subject[clause[i]]) then
        holds = false
        break
      end
    end
    if holds then break end
  end
  verdict[subject] = holds
  return holds
end

---@param condition any
---@return table<Ground, boolean>|false false when it reads other layers, and must be asked of each hex
local function verdict_of(condition)
  local verdict = verdicts[condition]
  if verdict == nil then
    local clauses = {}
    verdict = flatten(condition, clauses) and setmetatable({ clauses = clauses }, Verdicts)
    verdicts[condition] = verdict
  end
  return verdict
end

---@param condition any
---@return boolean whether the ground alone decides it
function ground.decides(condition)
  return verdict_of(condition) ~= false
end

---For the conditions in tuning tables, which may read only what a ground holds.
---@param condition any
---@param subject Ground
---@return boolean
function ground.is(condition, subject)
  local verdict = verdicts[condition] or verdict_of(condition)
  if not verdict then error("this condition may read only plot, terrain, feature, " .. table.concat(FLAGS, ", "), 2) end
  return verdict[subject]
end

---@param fn fun(subject: Ground): number|boolean
---@return Expression
function ground.map(fn)
  local values = {}
  for id, subject in ipairs(grounds) do values[id] = fn(subject) end
  return lookup(values, ids, values[1])
end

---@param fn fun(subject: Ground, index: integer): number
---@param index Expression whole numbers from 0 to `last`
---@param last integer
---@return Expression
function ground.map_with(fn, index, last)
  local values, count = {}, #grounds
  for i = 0, last do
    for id = 1, count do values[i * count + id] = fn(grounds[id], i) end
  end
  return lookup(values, index * count + ids, 0)
end

---@param condition any
---@return Expression
function ground.mask(condition)
  local verdict = verdict_of(condition)
  if verdict then return ground.map(function(subject) return verdict[subject] end) end
  masks[condition] = masks[condition] or world:matches(condition)
  return masks[condition]
end

---@param cell integer
---@return Ground
function ground.at(cell)
  return grounds[ids[cell]]
end

---@param cells integer[]
---@return Spot[]
function ground.spots(cells)
  local spots = {}
  for i = 1, #cells do spots[i] = { cell = cells[i], ground = grounds[ids[cells[i]]] } end
  return spots
end

---@param condition any
---@param spot Spot
---@return boolean
function ground.fits(condition, spot)
  local verdict = verdicts[condition] or verdict_of(condition)
  if verdict then return verdict[spot.ground] end
  return world:cells({ spot.cell }):count(ground.mask(condition)) > 0
end

---@param cells Cells
---@return Plots
function ground.group(cells)
  return cells:group(ids)
end

---@param plots Plots
---@param condition any
---@param any_ground? boolean take grounds that can hold no resource too
---@return Cells[] lists
---@return integer count
function ground.select(plots, condition, any_ground)
  local verdict, lists, count = verdict_of(condition), {}, 0
  for id = 1, #grounds do
    local cells, subject = plots[id], grounds[id]
    if cells and (subject.open or any_ground) and (not verdict or verdict[subject]) then
      if not verdict then cells = cells:where(ground.mask(condition)) end
      lists[#lists + 1], count = cells, count + #cells
    end
  end
  return lists, count
end

---@param plots Plots
---@return fun(): Ground?, Cells
function ground.each(plots)
  local id = 0
  return function()
    repeat id = id + 1 until id > #grounds or plots[id]
    return grounds[id], plots[id]
  end
end

---@param spot Spot
---@param fresh boolean
local function renew(spot, fresh)
  local cell, old = spot.cell, spot.ground
  local feature = world.feature[cell]
  world.fresh[cell] = fresh
  spot.ground = decode(encode(world.plot[cell].id, world.terrain[cell].id, feature and feature.id or 0, function(name)
    return (name == "fresh" and fresh or old[name]) and 1 or 0
  end))
  ids[cell] = spot.ground.id
end

---Changes a hex, and keeps its ground true.
---@param spot Spot
---@param change { plot: any, terrain: any, feature: any } rules or their names
function ground.reshape(spot, change)
  local cell = spot.cell
  if change.plot then world.plot[cell] = change.plot end
  if change.terrain then world.terrain[cell] = change.terrain end
  if change.feature then world.feature[cell] = change.feature end
  renew(spot, spot.ground.fresh)
  local feature = spot.ground.rules.feature
  if change.feature and feature and feature.waters then
    for _, near in ipairs(ground.spots(world:disk(cell, 1))) do renew(near, not near.ground.water) end
  end
end

---@param spot Spot
---@param changes table[] each is made if its `on` holds by then
function ground.apply(spot, changes)
  for _, change in ipairs(changes) do
    if not change.on or ground.fits(change.on, spot) then ground.reshape(spot, change) end
  end
end

return ground
