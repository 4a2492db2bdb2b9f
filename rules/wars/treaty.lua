-- Signs and ends treaties. Each living empire has the ids of its own in `_treaties`, and a vassal's is `_homage`.
local treaties = {}

define.treaty_kind "peace" { doc = "A truce after a war.", years = { 12, 24 } }
define.treaty_kind "alliance" { doc = "Each may join the other's wars.", years = { 25, 90 } }
define.treaty_kind "vassalage" { doc = "The second party starts no war, and joins those of the first." }
define.treaty_kind "tribute" { doc = "The second party pays the first.", years = { 10, 20 } }
define.treaty_kind "marriage" { doc = "If the line of one ends, the other has a claim.", years = { 30, 60 } }
define.treaty_kind "cession" { doc = "The second party gave the first a province.", years = { 0, 0 } }
define.treaty_kind "union" { doc = "The second party became part of the first.", years = { 0, 0 } }

---@alias Treaty Entry.treaties

---@param treaty Treaty
---@param id integer of one party
---@return integer id of the other
function treaties.other(treaty, id)
  local parties = treaty.parties
  return parties[1] == id and parties[2] or parties[1]
end

---@param world World
---@param empire Empire
---@param kind? string
---@return Treaty[] standing
function treaties.of(world, empire, kind)
  local found = {}
  for _, id in ipairs(empire._treaties or found) do
    local treaty = world.treaties[id]
    found[#found + 1] = (not kind or treaty.kind == kind) and treaty or nil
  end
  return found
end

---@param world World
---@param a Empire
---@param b Empire
---@param kind? string by default, any that keeps them from war
---@return Treaty?
function treaties.between(world, a, b, kind)
  for _, id in ipairs(a._treaties or {}) do
    local treaty = world.treaties[id]
    local fits = treaties.other(treaty, a.id) == b.id and (treaty.kind == kind or not kind)
    if fits and (kind or rules.treaty_kind[treaty.kind].forbids_war) then return treaty end
  end
end

---@param world World
---@param empire Empire
---@return Empire? lord
---@return Treaty?
function treaties.lord_of(world, empire)
  local treaty = world.treaties[empire._homage]
  if treaty then return world.empires[treaty.parties[1]], treaty end
end

---Lists a treaty, and tells nobody.
---@param world World
---@param kind string
---@param a Empire
---@param b Empire
---@param fields table
---@return Treaty
function treaties.add(world, kind, a, b, fields)
  local years = rules.treaty_kind[kind].years
  years = years and world:rng("treaty", #world.treaties):integer(years[1], math.max(years[1], years[2]))
  fields.kind, fields.parties, fields.signed, fields.cell = kind, { a.id, b.id }, world.turn, fields.cell or b.cell
  local treaty = world.treaties:add(fields)
  if years == 0 then
    treaty.ended = world.turn
    return treaty
  end
  if kind == "vassalage" then b._homage = treaty.id end
  for _, party in ipairs { a, b } do
    party._treaties = party._treaties or {}
    table.insert(party._treaties, treaty.id)
  end
  if years then world:schedule(world.turn + years, "_treaty_expired", { treaty = treaty.id }) end
  return treaty
end

---@param world World
---@param kind string
---@param a Empire
---@param b Empire
---@param data? table for the event
---@param fields? table for the entry
---@return Treaty
function treaties.sign(world, kind, a, b, data, fields)
  local treaty = treaties.add(world, kind, a, b, fields or {})
  data = data or {}
  data.treaty, data.empire, data.rival, data.cell, data.cause = treaty.id, a.id, b.id, treaty.cell, kind
  treaty._event = world:emit("treaty_signed", data).id
  return treaty
end

---@param world World
---@param treaty Treaty
---@param cause string
function treaties.finish(world, treaty, cause)
  if treaty.ended or treaty.forgotten then return end
  treaty.ended = world.turn
  -- One with an empire outside a zoom has bound nobody here.
  if world.empires[treaty.parties[1]].forgotten or world.empires[treaty.parties[2]].forgotten then return end
  if treaty.kind == "vassalage" then world.empires[treaty.parties[2]]._homage = nil end
  for _, id in ipairs(treaty.parties) do
    local ids = world.empires[id]._treaties
    for place = #ids, 1, -1 do
      if ids[place] == treaty.id then table.remove(ids, place) end
    end
  end
  world:emit("treaty_ended", {
    treaty = treaty.id, empire = treaty.parties[1], rival = treaty.parties[2], cell = treaty.cell, cause = cause,
    since = treaty.signed,
  })
end

define.event "_treaty_expired" {}
define.hook "_expired_treaties" {
  on = "_treaty_expired",
  run = function(world, event) treaties.finish(world, world.treaties[event.treaty], "time") end,
}

define.advantage "war_tribute" { doc = "The tribute that it is paid, or pays.", value = function(empire, world)
  local sum = 0
  for _, treaty in ipairs(empire._treaties and treaties.of(world, empire, "tribute") or {}) do
    sum = sum + (treaty.parties[1] == empire.id and 1 or -1)
  end
  return clamp(sum, -1, 1) * tuning.wars.tribute
end }

return treaties
