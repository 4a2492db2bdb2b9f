-- Writes the events that have a tale into `events`.
local facts_of = require("chronicle.facts").of
local names = require "chronicle.names"
local realms = require "chronicle.realms"
local wording = require "chronicle.wording"

---@param tale Rule
---@return Rule[] events
local function events_of(tale)
  return tale.on or { tale }
end

---@param kind string of an event
---@param world World
---@return Rule[]? tales
local function tales_of(kind, world)
  return world:_rules_by(rules.tale, events_of)[kind]
end

---@param tale Rule
---@param event table
---@param world World
---@return boolean
local function fits(tale, event, world)
  local when = tale.when
  if not when then return true end
  if type(when) == "function" then return when(event, world) end
  if when.cause ~= nil and when.cause ~= event.cause then return false end -- most tales differ in this alone
  for field, value in pairs(when) do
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
---@return string? recalled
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
  return text --[[@as string]], tale.name .. told[key], tale.recalled and wording.fill(tale.recalled, facts, rng)
end

---@param world World
---@param event table
---@return integer[] ids
local function actors_of(world, event)
  local empires, actors = realms.all(world), {}
  if type(event.empire) == "number" and empires[event.empire] then actors[1] = event.empire end
  if type(event.rival) == "number" and empires[event.rival] then actors[#actors + 1] = event.rival end
  return actors
end

---@param world World
---@param list string
---@param id any
---@return integer? id if the list has such an entry
local function link(world, list, id)
  return id and math.type(id) == "integer" and defined("list", list) and world[list][id] and id or nil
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
  local actors, text, source, recalled = actors_of(world, event), phrase(world, tale, event, weight)
  local sentence, war = capitalize(text), link(world, "wars", event.war)
  local entry = world.events:add {
    turn = world.turn, kind = event.kind, cell = cell or actors[1] and world.empires[actors[1]].cell,
    text = names.plain(sentence), _marked = sentence, actors = actors, weight = math.ceil(math.min(weight, 1e6)),
    cause = type(event.cause) == "string" and event.cause or nil,
    because = link(world, "events", event.because),
    -- A war is told whole, even if another has had the same wording.
    _wording = #tale.wording > 1 and not war and source or nil, _recalled = recalled,
    _lower = sentence ~= text or nil, -- it loses its capital after "In 120"
    town = link(world, "towns", event.town), ruler = link(world, "rulers", event.ruler),
    faith = link(world, "faiths", event.faith), war = war, treaty = link(world, "treaties", event.treaty),
  }
  if event.kind == "war_ended" then
    entry._war = {
      empire = event.empire, rival = event.rival, since = event.since, last = event.last, hexes = event.hexes,
      cause = event.cause, margins = event.margins }
  end
  event.id = event.id or entry.id
end

define.hook "chronicle" {
  doc = "Records each event that has a tale, and gives the event its entry's `id`.",
  on = "any", _hears = tales_of,
  run = function(world, event)
    local tales = tales_of(event.kind, world) or {}
    for place = #tales, 1, -1 do
      if fits(tales[place], event, world) then return record(world, tales[place], event) end
    end
  end,
}
