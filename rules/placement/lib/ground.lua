-- A *ground* is one combination of plot, terrain, feature and the flags below. A world has about a hundred, so a
-- condition on those layers is decided once for each ground, instead of once for each hex.
local bits = require "placement.lib.bits"

local ground = {}

local FLAGS, forbidden = bits.FLAGS, bits.forbidden

---@class Ground the names and flags that conditions read, and the rules behind the names
---@field id integer
---@field bits integer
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
---@field support? table kept here by whoever first works them out
---@field worth? integer

---@class Hex
---@field cell integer
---@field ground Ground

---@class Plots cells by their ground, in arrays that run side by side
---@field bits integer[]
---@field open boolean[]
---@field cells Cells[]
---@field counts integer[]

-- Caches for the world in hand, which `survey` makes anew.
local world, ids, grounds, by_key, masks, hexes

local HEXES = { __index = function(known, cell)
  local hex = { cell = cell, ground = grounds[ids[cell]] }
  known[cell] = hex
  return hex
end }

---@param key integer
---@return Ground
local function decode(key)
  if by_key[key] then return by_key[key] end
  local rest, features, terrains = key >> #FLAGS, #rules.feature + 1, #rules.terrain
  local feature = rest % features > 0 and rules.feature[rest % features] or nil
  local terrain, plot = rules.terrain[rest // features % terrains + 1], rules.plot[rest // features // terrains + 1]
  local impassable = plot.impassable or terrain.impassable or feature ~= nil and feature.impassable
  local found = {
    id = #grounds + 1, plot = plot.name, terrain = terrain.name, feature = feature and feature.name or "none",
    rules = { plot = plot, terrain = terrain, feature = feature }, water = plot.name == "water",
    impassable = impassable, open = not impassable and not (feature and feature.waters),
  }
  for i = 1, #FLAGS do found[FLAGS[i]] = key >> #FLAGS - i & 1 == 1 end
  found.bits = bits.of(found)
  grounds[found.id], by_key[key] = found, found
  return found
end

---Works on numbers and expressions alike.
---@param plot any the ids of the three rules
---@param terrain any
---@param feature any
---@return any
local function cover(plot, terrain, feature)
  return ((plot - 1) * #rules.terrain + terrain - 1) * (#rules.feature + 1) + feature
end

---Finds the ground of every hex. It must be called again after any change that was not made by `reshape`.
---@param surveyed World
function ground.survey(surveyed)
  world, grounds, by_key, masks = surveyed, {}, {}, {}
  hexes = setmetatable({}, HEXES)
  ids = world:layer { type = "integer", min = 0, max = 65535 }
  local key, id_of = cover(world.plot.id, world.terrain.id, world.feature.id), {}
  for _, flag in ipairs(FLAGS) do key = key * 2 + world[flag] end
  world.all:set(ids, key)
  for occurring in pairs(world.all:tally(ids)) do id_of[occurring] = decode(occurring).id end
  world.all:set(ids, lookup(id_of, ids, 0))
end

function ground.forget()
  world, ids, grounds, by_key, masks, hexes = nil, nil, nil, nil, nil, nil
end

---@param words integer[]
---@param word integer
---@return boolean
local function allows(words, word)
  for i = 1, #words do
    if words[i] & word == 0 then return true end
  end
  return false
end

---@param condition any
---@return boolean whether the ground alone decides it
function ground.decides(condition)
  return forbidden[condition] ~= false
end

---For the conditions in tuning tables, which may read only what a ground holds.
---@param condition any
---@param subject Ground
---@return boolean
function ground.is(condition, subject)
  local words = forbidden[condition]
  if not words then
    error("a tuning's condition may read only plot, terrain, feature, " .. table.concat(FLAGS, ", "), 2)
  end
  return words[1] & subject.bits == 0 or words[2] ~= nil and allows(words, subject.bits)
end

---@param fn fun(subject: Ground): number|boolean
---@return Expr
function ground.map(fn)
  local values = {}
  for id, subject in ipairs(grounds) do values[id] = fn(subject) end
  return lookup(values, ids, values[1])
end

---@param fn fun(subject: Ground): number[] a value for each of `index`, from 0
---@param index Expr
---@return Expr
function ground.map_with(fn, index)
  local values, count = {}, #grounds
  for id = 1, count do
    local row = fn(grounds[id])
    for i = 0, #row do values[i * count + id] = row[i] end
  end
  return lookup(values, index * count + ids, 0)
end

---@param condition any
---@return Expr
function ground.mask(condition)
  local words, known = forbidden[condition], masks[condition]
  if known and known.grounds == #grounds then return known.mask end
  local mask = words and ground.map(function(subject) return allows(words, subject.bits) end)
    or world:matches(condition)
  masks[condition] = { mask = mask, grounds = #grounds }
  return mask
end

---@param cell integer
---@return Ground
function ground.at(cell)
  return hexes[cell].ground
end

---@param cells integer[]
---@return Hex[]
function ground.spots(cells)
  local spots = {}
  for i = 1, #cells do spots[i] = hexes[cells[i]] end
  return spots
end

---@param condition any
---@param spot Hex
---@return boolean
function ground.fits(condition, spot)
  local words = forbidden[condition]
  if not words then return world:cells({ spot.cell }):count(ground.mask(condition)) > 0 end
  return words[1] & spot.ground.bits == 0 or words[2] ~= nil and allows(words, spot.ground.bits)
end

---@param condition any
---@param spots Hex[]
---@return Hex[] those that fit
function ground.filter(condition, spots)
  local words, fitting = forbidden[condition], {}
  local only = words and not words[2] and words[1]
  for i = 1, #spots do
    local spot = spots[i]
    if only and only & spot.ground.bits == 0 or not only and ground.fits(condition, spot) then
      fitting[#fitting + 1] = spot
    end
  end
  return fitting
end

---@param cells Cells
---@return Plots
function ground.group(cells)
  local groups, words, open, lists, counts, last = cells:group(ids), {}, {}, {}, {}, 0
  for id = 1, #grounds do
    local group, subject = groups[id], grounds[id]
    if group then
      last = last + 1
      words[last], open[last], lists[last], counts[last] = subject.bits, subject.open, group, #group
    end
  end
  return { bits = words, open = open, cells = lists, counts = counts }
end

---@param plots Plots
---@param condition any
---@param any_ground? boolean take grounds that can hold no resource too
---@return Cells[] lists
---@return integer count
function ground.select(plots, condition, any_ground)
  local words, lists, count = forbidden[condition], {}, 0
  local first, more = words and words[1] or 0, words and words[2] and words
  local present, open = plots.bits, plots.open
  for i = 1, #present do
    if (first & present[i] == 0 or more and allows(more, present[i])) and (any_ground or open[i]) then
      local cells = words and plots.cells[i] or plots.cells[i]:where(ground.mask(condition))
      lists[#lists + 1], count = cells, count + (words and plots.counts[i] or #cells)
    end
  end
  return lists, count
end

---@param plots Plots
---@param condition any
---@return integer
function ground.count(plots, condition)
  return (select(2, ground.select(plots, condition, true)))
end

---@param spot Hex
---@param fresh boolean whether it has just been watered
local function renew(spot, fresh)
  local cell, old = spot.cell, spot.ground
  local feature = world.feature[cell]
  local key = cover(world.plot[cell].id, world.terrain[cell].id, feature and feature.id or 0)
  for _, flag in ipairs(FLAGS) do key = key * 2 + ((old[flag] or fresh and flag == "fresh") and 1 or 0) end
  if fresh then world.fresh[cell] = true end
  spot.ground = decode(key)
  ids[cell] = spot.ground.id
end

---Changes a hex, and keeps its ground true.
---@param spot Hex
---@param change { plot: any, terrain: any, feature: any } rules or their names
function ground.reshape(spot, change)
  local cell, old, plot, terrain, cover_with = spot.cell, spot.ground.rules, change.plot, change.terrain, change.feature
  if not (plot and plot ~= old.plot or terrain or cover_with and cover_with ~= (old.feature or "none")) then return end
  if plot then world.plot[cell] = plot end
  if terrain then world.terrain[cell] = terrain end
  if cover_with then world.feature[cell] = cover_with end
  renew(spot, false)
  local feature = spot.ground.rules.feature
  if change.feature and feature and feature.waters then
    for _, near in ipairs(ground.spots(world:disk(cell, 1))) do renew(near, not near.ground.water) end
  end
end

---@param spot Hex
---@param changes table[] each is made if its `on` holds by then
function ground.apply(spot, changes)
  for _, change in ipairs(changes) do
    if not change.on or ground.fits(change.on, spot) then ground.reshape(spot, change) end
  end
end

return ground
