-- Where each culture begins, and of what type that makes it.
local arguments = require "common.arguments"
local by_priority = require("common.priority")
local names = require("cultures.names")

local FEWEST_LOOKS, MOST_LOOKS = 3, 1500
local MAX_TRIES = 200

---@param world World
---@param cell integer
---@param spacing number
---@return boolean
local function is_clear(world, cell, spacing)
  for _, culture in world.cultures:each() do
    if world:distance(culture.cell, cell) < math.max(spacing, 1) then return false end
  end
  return true
end

---A culture looks at some hexes and takes the one that it likes best. They are drawn from the whole map, whatever lies
---there, so that a change to the land in one place moves no culture in another.
---@param world World
---@param spacing number
---@param rng Rng
---@return integer? cell
local function choose_centre(world, spacing, rng)
  local taste = rng:weighted(rules.culture_taste)
  local likes = taste and taste.likes(world) or world.population
  local looks = FEWEST_LOOKS * (MOST_LOOKS / FEWEST_LOOKS) ^ rng:number()
  for _ = 1, MAX_TRIES do
    local seen = world.all:sample(math.min(looks / world.cell_count, 1), rng):shuffle(rng):where(world.population:gt(0))
    for cell in seen:sort(-likes):each() do
      if is_clear(world, cell, spacing) then return cell end
    end
    looks, spacing = looks * 2, spacing * (#seen > 0 and tuning.cultures.spacing_relief or 1)
  end
end

---@param world World
---@param cell integer
---@param rng Rng
---@return Rule type the first that fits, or else the last
local function type_at(world, cell, rng)
  local types, here = by_priority(rules.culture_type), world:cells { cell }
  for _, kind in ipairs(types) do
    if here:count(world:matches(kind.on)) > 0 then
      if #kind.rolls == 0 then return kind end
      local rolled = false
      for _, roll in ipairs(kind.rolls) do
        if here:count(world:matches(roll.on)) > 0 then
          if rng:chance(roll.chance) then return kind end
          rolled = true
        end
      end
      if rolled and tuning.cultures.failed_roll_is_final then break end
    end
  end
  return types[#types] or fail("there are no culture types: define one, or use --set cultures=0")
end

---@param world World
---@param index integer
---@param cell integer
---@return table culture
local function found_culture(world, index, cell)
  local rng = world:rng("culture", index)
  local variety, kind = rng:number() * world.settings.size_variety / 2 + 1, type_at(world, cell, rng)
  local expansionism, language = variety * kind.expansionism, names.language(world, index, kind.language)
  if tuning.cultures.round_expansionism then expansionism = round(expansionism * 10) / 10 end
  return world.cultures:add {
    name = names.word(world, language, world:rng("culture name", index), "people"), _language = language,
    type = kind, cell = cell, expansionism = expansionism,
  }
end

define.action "found_culture" {
  doc = "world:found_culture(cell) returns a new culture with a language, centred there, or nil and why not.",
  run = function(world, given)
    local cell = arguments.cell(world, given)
    if #world.cultures >= rules.layer.culture.max then return nil, "the world has no room for another culture" end
    return found_culture(world, #world.cultures + 1, cell)
  end,
}

define.stage "culture_centers" {
  doc = "Fills the list `cultures`.",
  after = "population",
  run = function(world)
    if world._import then return end
    local populated, wanted = world:count(world.population:gt(0)), world.settings.cultures
    local count = math.min(wanted, populated // tuning.cultures.least_hexes)
    for index = 1, count do
      local cell = choose_centre(world, (world.columns + world.rows) / 2 / count, world:rng("culture centre", index))
      if cell then found_culture(world, index, cell) end
    end
    if #world.cultures < wanted then
      world:note(("%d cultures instead of %d: only %d hexes are populated"):format(#world.cultures, wanted, populated))
    end
    world.settings.cultures = #world.cultures
  end,
}
