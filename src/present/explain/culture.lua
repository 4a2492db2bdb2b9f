-- wgsim explain: which culture came first, at what cost, and which would have come next.
if not defined("list", "cultures") then return end

local conditions = require("explain.conditions")
local spread = require("rules.cultures.spread")

---@param world World
---@param term Rule
---@param hexes { source: table, from: integer, to: integer }
---@return number
local function step_cost(world, term, hexes)
  local arguments = {}
  for index, read in ipairs(term.reads) do
    local side, name = read:match("^(%a+)%.(.*)$")
    if side == "source" and hexes.source[name] ~= nil then
      arguments[index] = hexes.source[name]
    else
      arguments[index] = world[name][side == "source" and hexes.source.cell or hexes[side]]
    end
  end
  return term.cost(table.unpack(arguments, 1, #term.reads))
end

---@param world World
---@param cell integer
---@param culture table
---@param parent Expr
---@return table[] lines one for each term, summed along the way from the centre
local function term_lines(world, cell, culture, parent)
  local lines = {}
  for index, term in ipairs(rules.culture_cost) do
    local total, last, to = 0, nil, cell
    while parent[to] >= 0 do
      local cost = step_cost(world, term, { source = culture, from = parent[to], to = to }) / culture.expansionism
      total, last, to = total + cost, last or cost, parent[to]
    end
    lines[index] = { "", ("%9.1f  %s, %.1f of it in the last step"):format(total, term.name, last), term }
  end
  return lines
end

---@param world World
---@param cell integer
---@param except? table a culture to leave out
---@return table? culture the first to arrive with no budget to stop it
---@return number cost
local function next_comer(world, cell, except)
  local others = {}
  for _, culture in world.cultures:each() do others[#others + 1] = culture ~= except and culture or nil end
  if #others == 0 then return nil, 0 end
  local reach = world:spread { from = others, terms = rules.culture_cost, divide_by = "expansionism" }
  return others[reach.owner[cell]], reach.cost[cell]
end

---@param culture table
---@return string
local function title(culture)
  return ("%s (%s, expansionism %g)"):format(culture.name, culture.type.name, culture.expansionism)
end

define.explanation "culture" {
  doc = "The cost, term by term, at which a culture arrived, and who came second.",
  after = "biome",
  lines = function(world, cell)
    if #world.cultures == 0 then return { { "Culture", "none: this world has no cultures" } } end
    local held = world.cultures[world.culture[cell]]
    if world.state._zoomed_by then return { { "Culture", held and title(held) or "none", held and held.type } } end
    local reach, budget = spread.reach(world), spread.budget(world)
    local first = world.cultures[reach.owner[cell]]
    local lines = { held and { "Culture", title(held), held.type } or { "Culture", "none" } }
    local function add(text) lines[#lines + 1] = { "", text } end
    if held ~= first then
      local empty = first and not held and world.population[cell] == 0
      add(empty and ("nobody can live here, but %s passed through"):format(title(first))
        or ("another rule changed it: the spread gives %s"):format(first and title(first) or "none"))
    end
    if first and first.cell == cell then
      add("it began here, and its type " .. conditions.verdict(world, cell, first.type.on))
    elseif first then
      add(("it came from %s at a cost of %.1f, with a budget of %.0f:"):format(conditions.hex(world, first.cell),
        reach.cost[cell], budget))
      table.move(term_lines(world, cell, first, reach.parent), 1, #rules.culture_cost, #lines + 1, lines)
    end
    local second, cost = next_comer(world, cell, first)
    if second then
      add(("%s %s would have come at %.1f%s"):format(first and "second: without it," or "the nearest:", title(second),
        cost, cost > budget and (", over the budget of %.0f"):format(budget) or ""))
    end
    return lines
  end,
}
