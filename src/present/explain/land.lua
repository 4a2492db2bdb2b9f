-- wgsim explain: the ground, the climate and the biome.
---@diagnostic disable-next-line: different-requires -- a plain name means a file of src/present
local by_priority = require("rules.common.priority")
local conditions = require("explain.conditions")

define.explanation "land" {
  doc = "The hex's height, climate and water.",
  lines = function(world, cell)
    local latitude, downstream, river = world.latitude[cell], world.downstream[cell], world.river[cell]
    local lines = {
      { "Ground", ("%s, one of %d joined hexes; height %d; coast_distance %d"):format(world.surface[cell].name,
        world.body_size[cell], world.height[cell], world.coast_distance[cell]) },
      { "Climate", ("latitude %.0f%s; temperature %d; rainfall %.1f; moisture %d"):format(math.abs(latitude),
        latitude < 0 and "S" or "N", world.temperature[cell], world.rainfall[cell], world.moisture[cell]) },
    }
    if downstream >= 0 then
      local flow = ("%s river; flux %d"):format(river > 0 and "a" or "no", math.floor(world.flux[cell]))
      lines[3] = { "Water", ("%s, draining to %s"):format(flow, conditions.hex(world, downstream)) }
    end
    return lines
  end,
}

---@param world World
---@param cell integer
---@return table[]
local function why_biome(world, cell)
  local biome, rivals = world.biome[cell], {}
  local verdict, fits = conditions.verdict(world, cell, biome.on)
  local ranked = by_priority(rules.biome)
  for _, other in ipairs(ranked) do
    if other ~= biome and conditions.hold(world, cell, other.on) then rivals[#rivals + 1] = other.name end
  end
  local lines = { { "Biome", biome.name, biome }, { "", "it " .. verdict } }
  if not fits then
    local last_resort = #rivals == 0 and biome == ranked[#ranked]
    lines[3] = { "", last_resort and "but none fits, and its priority is lowest" or "so another rule put it here" }
  elseif #rivals > 0 then
    lines[3] = { "", ("its priority is %g; these fit too: %s"):format(biome.priority, table.concat(rivals, ", ")) }
  end
  return lines
end

define.explanation "biome" {
  doc = "The tests that chose the biome. Name any other biome to see why it lost.",
  after = "land",
  lines = why_biome,
  about = function(world, cell, name)
    if not defined("biome", name) then return nil end
    local biome, winner = rules.biome[name], world.biome[cell]
    if biome == winner then return why_biome(world, cell) end
    local verdict, fits = conditions.verdict(world, cell, biome.on)
    if fits then
      verdict = ("fits, with priority %g, but %s has %g"):format(biome.priority, winner.name, winner.priority)
    end
    return { { "Biome", winner.name, winner }, { "Not " .. name, "it " .. verdict, biome } }
  end,
}
