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
  for _, entry in ipairs(entries) do
    if entry.weight > 0 then runners[#runners + 1] = entry end
  end
  if #runners < 2 then return runners end
  for _, entry in ipairs(runners) do
    times[entry] = -math.log(1 - world:rng(draw .. " " .. entry.rule.name, key):number()) / entry.weight
  end
  table.sort(runners, function(a, b) return times[a] < times[b] end)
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

---@param name string one of the keys of a resource's `uses`
---@param class? string
---@return Use[]
function choose.uses(name, class)
  local uses = {}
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

---@param rows table[] limits by name, and `due`
---@param figures table<string, number>
---@return integer due of the first row whose limits are all above the figures
function choose.due(rows, figures)
  for _, row in ipairs(rows) do
    local holds = true
    for name, limit in pairs(row) do holds = holds and (name == "due" or figures[name] < limit) end
    if holds then return row.due end
  end
  return 0
end

return choose
