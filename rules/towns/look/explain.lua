-- wgsim explain: why a town is as large as it is.

---@param world World
---@param town Town
---@return string[] lines one for each factor of its natural size
local function factor_lines(world, town)
  local factors, cell, around = town.factors or {}, town.cell, {}
  for name, hexes in pairs(world:cells(world:disk(cell, 1)):tally(world.tile)) do
    around[#around + 1] = ("%d %s"):format(hexes, name)
  end
  local water = { world.river[cell] > 0 and ("a river of flux %d"):format(world.river[cell]) or nil }
  water[#water + 1] = world.by_sea[cell] and "the coast" or nil
  local empire = factors.capital > 1 and world.empires[town.empire]
  return {
    ("x %.2f for food, from %s"):format(factors.food, table.concat(around, ", ")),
    ("x %.2f for water: %s"):format(factors.water, #water > 0 and table.concat(water, " and ") or "no river or coast"),
    ("x %.2f for trade"):format(factors.trade),
    ("x %.2f for %s"):format(factors.capital,
      empire and "being the capital of " .. empire.name or "not being a capital"),
  }
end

define.explanation "town" {
  doc = "The houses, food, water, trade and rule that give a town its size.",
  after = "resource", before = "history",
  lines = function(world, cell, asked)
    local town = world.towns[world.town[cell]]
    if not town then return asked and { { "Town", "none" } } or {} end
    local state = town.abandoned and ("abandoned in %d"):format(town.abandoned) or ("%d people"):format(town.population)
    local lines = {
      { "Town", ("%s, %s; founded in %d, and %d at its peak"):format(town.name, state, town.founded, town.peak) },
    }
    local function add(text) lines[#lines + 1] = { "", text } end
    if town.factors then
      add(("at the last census it was heading for %d:"):format(town._natural))
      add(("%d houses of %g people"):format(town._houses, tuning.towns.people_per_house))
      for _, text in ipairs(factor_lines(world, town)) do add(text) end
      if town._imported then add(("scaled to the %d people it was imported with"):format(town._imported.people)) end
    end
    local suffered = town.suffered
    if suffered then add(("the %s that began in %d killed %d"):format(suffered.cause, suffered.turn, suffered.dead)) end
    return lines
  end,
}
