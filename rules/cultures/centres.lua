-- Where each culture begins, and of what type that makes it.
local by_priority = require("common.priority")
local names = require("cultures.names")

local CANDIDATES, CANDIDATES_PER_CULTURE = 3000, 20
local FAVOUR = 5 -- the power that skews a draw towards the best candidates: the better half gets 87% of them
local MAX_TRIES = 200

---@param world World
---@param centres integer[]
---@param cell integer
---@param spacing number
---@return boolean
local function is_clear(world, centres, cell, spacing)
  for _, centre in ipairs(centres) do
    if world:distance(centre, cell) < math.max(spacing, 1) then return false end
  end
  return true
end

---@param world World
---@param ranked Cells best first
---@param centres integer[]
---@param spacing number
---@param rng Rng
---@return integer?
local function draw_centre(world, ranked, centres, spacing, rng)
  for _ = 1, MAX_TRIES do
    local cell = ranked[1 + math.floor(rng:number() ^ FAVOUR * #ranked)]
    if cell and is_clear(world, centres, cell, spacing) then return cell end
    spacing = spacing * tuning.cultures.spacing_relief
  end
end

---@param world World
---@param populated Cells
---@param count integer
---@param rng Rng
---@return integer[]
local function choose_centres(world, populated, count, rng)
  local candidates = populated:sample((CANDIDATES + count * CANDIDATES_PER_CULTURE) / #populated, rng):shuffle(rng)
  local centres, rankings, spacing = {}, {}, (world.columns + world.rows) / 2 / count
  for _ = 1, count do
    local taste = rng:weighted(rules.culture_taste)
    local key = taste and taste.name or ""
    rankings[key] = rankings[key] or candidates:sort(-(taste and taste.likes(world) or world.population))
    centres[#centres + 1] = draw_centre(world, rankings[key], centres, spacing, rng)
  end
  return centres
end

---@param world World
---@param centres Cells
---@return fun(condition: any, index: integer): boolean
local function tester(world, centres)
  local answers = {}
  return function(condition, index)
    answers[condition] = answers[condition] or centres:values(world:matches(condition))
    return answers[condition][index]
  end
end

---@param types Rule[] in the order in which they are tried
---@param meets fun(condition: any, index: integer): boolean
---@param index integer the centre's
---@param rng Rng
---@return Rule
local function type_of(types, meets, index, rng)
  for _, kind in ipairs(types) do
    if meets(kind.on, index) then
      if #kind.rolls == 0 then return kind end
      local rolled = false
      for _, roll in ipairs(kind.rolls) do
        if meets(roll.on, index) then
          if rng:chance(roll.chance) then return kind end
          rolled = true
        end
      end
      if rolled and tuning.cultures.failed_roll_is_final then break end
    end
  end
  return types[#types]
end

---@param world World
---@param centres integer[]
local function found_cultures(world, centres)
  local types, meets = by_priority(rules.culture_type), tester(world, world:cells(centres))
  if #types == 0 then fail("there are no culture types: define one, or use --set cultures=0") end
  for index, cell in ipairs(centres) do
    local rng = world:rng("culture", index)
    local variety, language = rng:number() * world.settings.size_variety / 2 + 1, names.language(world, index)
    local name, kind = names.word(world, language, rng, "people"), type_of(types, meets, index, rng)
    world.cultures:add {
      name = name, type = kind, cell = cell, expansionism = round(variety * kind.expansionism * 10) / 10,
      _language = language,
    }
  end
end

define.stage "culture_centers" {
  doc = "Fills the list `cultures`.",
  after = "population",
  run = function(world, rng)
    local populated, wanted = world:cells(world.population:gt(0)), world.settings.cultures
    local count = math.min(wanted, #populated // tuning.cultures.least_hexes)
    if count > 0 then found_cultures(world, choose_centres(world, populated, count, rng)) end
    if #world.cultures < wanted then
      world:note(("%d cultures instead of %d: only %d hexes are populated"):format(#world.cultures, wanted, #populated))
    end
    world.settings.cultures = #world.cultures
  end,
}
