-- Describes a few worlds in words. `make catalogue` writes the result to spec/catalogue.txt.
local stable = require("wgsim.util.stable")
local support = require("spec.support")

local WORLDS = {
  { seed = 1, size = "standard", turns = 200 },
  { seed = "Atlantis", size = "duel", turns = 100, set = { land = 60, wrap = false, resources = "abundant" } },
  { seed = 3, size = "small", turns = 100, mods = { "mods/classic" } },
}

local function place(world, cell)
  return ("(%d,%d)"):format(world:xy(cell))
end

local function describe(options, say)
  local world = support.world(options)
  say("== seed %s, %s, %d turns%s", options.seed, options.size, options.turns, options.mods and ", classic" or "")
  for y = 0, world.rows - 1, 2 do
    local row = {}
    for x = 0, world.columns - 1 do
      local cell = world:cell(x, y)
      row[x + 1] = world.surface[cell].water and " " or world.height[cell] >= 67 and "^" or world.river[cell] > 0
        and "~" or "."
    end
    say("|%s|", table.concat(row))
  end
  for _, layer in ipairs { "biome", "terrain", "feature", "resource", "tile", "disaster" } do
    for name, count in stable.pairs(world.all:tally(world[layer])) do say("%s %s: %d", layer, name, count) end
  end
  for _, culture in ipairs(world.cultures) do
    say("culture %s: %s from %s, %d hexes", culture.name, culture.type.name, place(world, culture.cell),
      world:count(world.culture:is(culture.id)))
  end
  for _, list in ipairs { "starts", "city_states", "wonders" } do
    for _, site in ipairs(world[list]) do say("%s %s: %s", list, site.name, place(world, site.cell)) end
  end
  for _, empire in ipairs(world.empires) do
    say("empire %s: founded %d, %s", empire.name, empire.founded,
      empire.fell and "fell " .. empire.fell or world:count(world.empire:is(empire.id)) .. " hexes")
  end
  say("villages: %d, with %d houses", world:count(world.houses:gt(0)), world.all:sum(world.houses))
  say("events: %d", #world.events)
end

return function()
  local lines = {}
  for _, options in ipairs(WORLDS) do
    describe(options, function(format, ...) lines[#lines + 1] = format:format(...) .. "\n" end)
  end
  return table.concat(lines)
end
