-- Drawing among resources and sites.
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

---@class Use one way of placing a resource
---@field rule table the resource
---@field weight number that of its first place
---@field places { on: any, weight: number }[] best first
---@field stage string the one that places it, for `wgsim explain`

---@param stage string
---@param resource table
---@param value number|table[] a weight for everywhere that it may lie, or places
---@return Use
function choose.use(stage, resource, value)
  local places = value
  if type(value) == "number" then
    places = {}
    for i, on in ipairs(resource.on) do places[i] = { on = on, weight = value } end
  end
  return { rule = resource, weight = places[1] and places[1].weight or 0, places = places, stage = stage }
end

---@param stage string
---@param name string one of the keys of a resource's `uses`
---@param class? string
---@return Use[]
function choose.uses(stage, name, class)
  local uses = {}
  for _, resource in ipairs(rules.resource) do
    local value = (not class or resource.class == class) and resource.uses[name]
    if value and value ~= 0 then uses[#uses + 1] = choose.use(stage, resource, value) end
  end
  return uses
end

---@return table[] luxuries those that say where they may lie
function choose.luxuries()
  local found = {}
  for _, resource in ipairs(rules.resource) do
    if resource.class == "luxury" and #resource.on > 0 then found[#found + 1] = resource end
  end
  return found
end

---@param list table[]
---@param key fun(item: table): number
---@return table[] copy in rising order
function choose.in_order(list, key)
  local sorted = table.move(list, 1, #list, 1, {})
  table.sort(sorted, function(a, b) return key(a) < key(b) end)
  return sorted
end

---@param cells Cells
---@param most integer
---@param rng Rng
---@return Cells about `most` of them, or all if there are no more
function choose.at_most(cells, most, rng)
  return #cells > most and cells:sample(most / #cells, rng) or cells
end

return choose
