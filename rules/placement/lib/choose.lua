-- Choosing resources and sites.
local choose = {}

---Orders rules as draws by weight without repeats would. Each one's luck comes from its own name, so that a rule
---which is added but not drawn leaves the order of the others as it was.
---@param world World
---@param draw string names the draw
---@param key integer tells draws of one name apart
---@param entries { rule: table, weight: number }[] those of weight 0 are left out
---@return table[] entries
function choose.race(world, draw, key, entries)
  local runners, times = {}, {}
  for i = 1, #entries do runners[#runners + 1] = entries[i].weight > 0 and entries[i] or nil end
  if #runners < 2 then return runners end
  for last = 1, #runners do
    local entry, place = runners[last], last
    local time = -math.log(1 - world:rng(draw .. " " .. entry.rule.name, key):number()) / entry.weight
    while place > 1 and times[place - 1] > time do
      runners[place], times[place], place = runners[place - 1], times[place - 1], place - 1
    end
    runners[place], times[place] = entry, time
  end
  return runners
end

---@class Use
---@field rule table the resource
---@field weight number that of its first place
---@field places { on: any, weight: number }[] best first

---@param resource table
---@param value number|table[] a weight for everywhere that it may lie, or places
---@return Use
function choose.use(resource, value)
  local places = value
  if type(value) == "number" then
    places = {}
    for i, on in ipairs(resource.on) do places[i] = { on = on, weight = value } end
  end
  return { rule = resource, weight = places[1] and places[1].weight or 0, places = places }
end

local known_uses = {}

---@param name string one of the keys of a resource's `uses`
---@param class? string
---@return Use[] which the caller must not change
function choose.uses(name, class)
  local key, uses = name .. (class or ""), {}
  if known_uses[key] then return known_uses[key] end
  known_uses[key] = uses
  for _, resource in ipairs(rules.resource) do
    local value = resource.uses[name]
    if value and value ~= 0 and (not class or resource.class == class) then
      uses[#uses + 1] = choose.use(resource, value)
    end
  end
  return uses
end

---@param cells Cells
---@param most integer
---@param rng Rng
---@return Cells about `most` of them, or all if there are no more
function choose.at_most(cells, most, rng)
  return #cells > most and cells:sample(most / #cells, rng) or cells
end

local FOOD_FIGURES = { "total", "inner", "natural", "inner_natural" }

---@param rows table[] limits by name, and `due`
---@param figures table<string, number>
---@return integer due of the first row whose limits are all above the figures
function choose.due(rows, figures)
  for _, row in ipairs(rows) do
    local holds = true
    for _, name in ipairs(FOOD_FIGURES) do holds = holds and (not row[name] or figures[name] < row[name]) end
    if holds then return row.due end
  end
  return 0
end

return choose
