-- The stages that run only with --import. Their work is in lazy/, which other worlds never load.

---@param name string of the stage, and of its function in the file
---@param file string in lazy/
---@param before string|string[] the stage that builds on it
local function step(name, file, before)
  define.stage("_imported_" .. name) {
    before = before,
    run = function(world)
      if world._import then require("import.lazy." .. file)[name](world, world._import) end
    end,
  }
end

step("land", "land", "water_bodies")
step("drainage", "land", "coasts")
step("climate", "land", "rivers")
step("rivers", "land", "moisture")
step("biomes", "land", "population")
step("names", "names", "first_villages")
step("cultures", "peoples", { "places", "map_names", "game_view" })
step("realms", "peoples", "first_empires")

define.hook "_zoomed_upkeep" {
  on = "zoomed",
  run = function(world, zoom)
    for houses, cells in pairs(world.state._imported_upkeep or {}) do
      local kept = {}
      for _, cell in ipairs(cells) do kept[#kept + 1] = select(2, zoom.site(cell)) and zoom.site(cell) or nil end
      world.state._imported_upkeep[houses] = kept
    end
  end,
}

define.system "_imported_upkeep" {
  doc = "Imported towns on poor ground gain the houses that it costs them, and one more.",
  after = "villages", before = "town_census",
  run = function(world)
    for houses, cells in pairs(world.state._imported_upkeep or {}) do world:add_houses(cells, houses, "land") end
  end,
}
