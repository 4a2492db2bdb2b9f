-- Hears every event, and writes those that have a tale into `events`.
local facts_of = require "chronicle.facts"
local remember = require "common.remember"
local wording = require "chronicle.wording"

local tales_by_event = remember(function()
  local found = {}
  for _, tale in ipairs(rules.tale) do
    for _, event in ipairs(tale.on or { tale }) do
      found[event.name] = found[event.name] or {}
      table.insert(found[event.name], 1, tale)
    end
  end
  return found
end)

---@param tale Rule
---@param event table
---@param world World
---@return boolean
local function fits(tale, event, world)
  if type(tale.when) == "function" then return tale.when(event, world) end
  for field, value in pairs(tale.when or {}) do
    if event[field] ~= value then return false end
  end
  return true
end

---Wordings are used in turn, and minor events keep their own turn, so that the ones that are told seldom sound alike.
---@param world World
---@param tale Rule
---@param event table
---@param weight number
---@return string text, string which wording it came from
local function phrase(world, tale, event, weight)
  world.state.tales_told = world.state.tales_told or {}
  local told, rng = world.state.tales_told, world:rng("tale", #world.events)
  local key = weight >= 2 * tuning.chronicle.least_weight and tale.name or tale.name .. " minor"
  local facts = facts_of(world, event, tale.details and tale.details(event, world), rng)
  local text, place = wording.first_fit(tale.wording, told[key] or rng:integer(1, #tale.wording), facts, rng)
  if not text then
    fail(('tale "%s": its wording needs {%s}, which the event "%s" does not have'):format(tale.name, place, event.kind))
  end
  told[key] = (place + 1) % #tale.wording
  return text --[[@as string]], tale.name .. told[key]
end

---@param world World
---@param event table
---@return integer[] ids
local function actors_of(world, event)
  local actors = {}
  for _, field in ipairs { "empire", "rival" } do
    if world.empires[event[field]] and type(event[field]) == "number" then actors[#actors + 1] = event[field] end
  end
  return actors
end

---@param world World
---@param tale Rule
---@param event table
local function record(world, tale, event)
  local weight, cell = tale.weight, event.cell
  if type(weight) == "function" then weight = weight(event, world) end
  if type(weight) ~= "number" or weight ~= weight then
    fail(('tale "%s": its weight must be a number, not %s'):format(tale.name, weight))
  end
  if weight <= 0 then return end
  if cell ~= nil and not (type(cell) == "number" and cell % 1 == 0 and cell >= 0 and cell < world.cell_count) then
    fail(('event "%s": its cell must be from 0 to %d, not %s'):format(event.kind, world.cell_count - 1, cell))
  end
  local actors, text, source = actors_of(world, event), phrase(world, tale, event, weight)
  world.events:add {
    turn = world.turn, kind = event.kind, cell = cell or actors[1] and world.empires[actors[1]].cell,
    text = wording.capital(text), actors = actors, weight = math.ceil(math.min(weight, 1e6)),
    cause = type(event.cause) == "string" and event.cause or nil,
    _wording = source,
    _lower = text:find("^%l") and true, -- it loses its capital after "In 120"
  }
end

define.hook "chronicle" {
  doc = "Records each event that has a tale.",
  on = "any",
  run = function(world, event)
    local tales = tales_by_event(world)[event.kind]
    for place = 1, tales and #tales or 0 do
      if fits(tales[place], event, world) then return record(world, tales[place], event) end
    end
  end,
}
