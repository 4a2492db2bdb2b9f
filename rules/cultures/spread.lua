-- Cultures grow from their centres, cheapest hex first, until their budget is spent.
local spread = {}

local MAX_LISTED = 6

---@param world World
---@return number
function spread.budget(world)
  return world.cell_count * tuning.cultures.budget_per_hex * world.settings.growth_rate
end

---@param world World
---@return { owner: Expr, cost: Expr, parent: Expr }
---@return table[] sources the cultures, without those that a zoom has left behind
function spread.reach(world)
  local sources = {}
  for _, culture in world.cultures:each() do sources[#sources + 1] = culture end
  return world:spread {
    from = sources, terms = rules.culture_cost, divide_by = "expansionism", budget = spread.budget(world),
  }, sources
end

define.stage "culture_spread" {
  doc = "Fills the layer `culture`. Empty hexes are crossed, but show none.",
  after = "culture_centers",
  run = function(world)
    if #world.cultures > 0 then world.culture = where(world.population:gt(0), spread.reach(world).owner, 0) end
  end,
}

define.hook "_changed_cultures" {
  doc = "After an edit, empty hexes have no culture, and new land has that which would have spread there.",
  on = "land_changed",
  run = function(world, event)
    local cells, peopled = world:cells(event.cells), world.population:gt(0)
    cells:where(~peopled):set(world.culture, 0)
    local new = cells:where(peopled & world.culture:is(0))
    if #new == 0 then return end
    local reach, living = spread.reach(world)
    for place, culture in ipairs(living) do living[place] = culture.id end
    new:set(world.culture, lookup(living, reach.owner, 0))
  end,
}

define.json_key "culture_rules" {
  value = function(world) return { budget = spread.budget(world), cell_area = tuning.cultures.cell_area } end,
}

define.summary "cultures" {
  lines = function(world)
    local sizes, cultures = world.all:tally(world.culture), {}
    for _, culture in world.cultures:each() do cultures[#cultures + 1] = culture end
    table.sort(cultures, function(a, b) return (sizes[a.id] or 0) > (sizes[b.id] or 0) end)
    local shown = {}
    for index = 1, math.min(#cultures, MAX_LISTED) do
      shown[index] = ("%s (%s)"):format(cultures[index].name, cultures[index].type.name)
    end
    local more = #cultures > #shown and (" and %d more"):format(#cultures - #shown) or ""
    return { { "Cultures", #shown > 0 and table.concat(shown, ", ") .. more or "none" } }
  end,
}

return spread
