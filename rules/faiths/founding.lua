-- A faith begins in a town: with a vision, after a catastrophe, or by breaking from another.
local with_name = require "common.with_name"

local founding = {}

local MOST_LIVING = 255
local MOST_TRIES = 8

---@param world World
---@return number steps within which a town's people live
function founding.reach(world)
  return tuning.faiths.reach * math.sqrt(math.max(world.cell_count / tuning.towns.spacing_hexes, 1))
end

---Gives a town and the country around it a faith.
---@param world World
---@param cell integer
---@param id integer
function founding.convert(world, cell, id)
  local reach, town = founding.reach(world), world:cells { cell }
  local ragged = noise("parishes", { hexes = reach }) * (reach / 2)
  local around = town:within(0, math.ceil(reach * 1.25)):where(world.surface.land & world.townsfolk:is(0))
  local near = (world.here:distance(cell) + ragged):le(reach) & world.landmass:is(world.landmass[cell])
  around:where(near):set(world.faith, id)
  town:set(world.faith, id)
end

---@param world World
---@return table[] faiths those that have not ended
function founding.living(world)
  local living = {}
  for _, faith in world.faiths:each() do living[#living + 1] = not faith.ended and faith or nil end
  return living
end

---@param world World
---@return number factor from 1 down, as the world fills with faiths
function founding.room(world)
  local count = #founding.living(world)
  return count < MOST_LIVING and 1 / (1 + (count / tuning.faiths.usual_number) ^ 4) or 0
end

---@param world World
---@param odds number in a world without faiths
---@param rng Rng
---@return boolean
function founding.begins(world, odds, rng)
  return rng:chance(odds) and rng:chance(founding.room(world))
end

---@param world World
---@param cell integer
---@param rng Rng
---@return string name of its prophet, which no other faith has
local function prophet(world, cell, rng)
  local taken, name = {}, "Prophet " .. #world.faiths + 1
  for _, faith in world.faiths:each() do taken[faith.name] = true end
  for _ = 1, defined("action", "coin_name") and MOST_TRIES or 0 do
    name = world:coin_name(cell, rng, "person")
    if not taken[name] then break end
  end
  return name
end

---@param world World
---@param cell integer of a town
---@param data table for the event
function founding.found(world, cell, data)
  local t, rng = tuning.faiths, world:rng("faith", cell)
  local name = prophet(world, cell, rng)
  local faith = world.faiths:add {
    name = name, title = with_name(rng:pick(t.titles) or "{name}", name), cell = cell,
    founded = world.turn, parent = data.parent, zeal = t.first_zeal, towns = 1, peak = 1,
  }
  founding.convert(world, cell, faith.id)
  data.faith, data.town, data.cell = faith.id, world.town[cell], cell
  data.empire = defined("layer", "empire") and world.empire[cell] > 0 and world.empire[cell] or nil
  world:emit("faith_founded", data)
end

define.hook "prophets" {
  doc = "A faith may begin where a famine or a plague has ended.",
  on = "town_relieved", after = "chronicle",
  run = function(world, event, rng)
    if event.disaster.towns.respite > 0 and founding.begins(world, tuning.faiths.after_catastrophe, rng) then
      founding.found(world, event.cell, { cause = "catastrophe", because = event.because })
    end
  end,
}

return founding
