-- A war ends by a decision, a death or weariness. Its peace moves whole provinces, and the armies go home.
local treaties = require "wars.treaty"
local wars = require "wars.war"

local peace = {}

---@class Peace
---@field war War
---@field winner Empire the leader of its side
---@field loser Empire
---@field score number the hexes that it has won, as on the default map
---@field terms string[] those that apply so far

---@alias Occupation { province: Entry.provinces, holder: Empire, hexes: integer, side: integer }

---@param world World
---@param war War
---@return Occupation[] occupations the goal first, and then the largest
local function occupations_of(world, war)
  local sides, found, owner = {}, {}, world.province:field("empire")
  for _, side in ipairs { 1, -1 } do
    for _, empire in ipairs(wars.members(world, war, side)) do sides[empire.id] = side end
  end
  local strangers = world:cells(lookup(sides, world.empire, 0):ne(0)):where(owner:ne(0, world.empire))
  for _, part in ipairs(strangers:transfers(-world.province, world.empire)) do
    local province, holder, side = world.provinces[-part.from], world.empires[part.to], sides[part.to]
    -- A realm that has its seat in another's province is at home there.
    if side and sides[province.empire] == -side and world.province[holder.cell] ~= province.id then
      found[#found + 1] = { province = province, holder = holder, hexes = part.hexes, side = side }
    end
  end
  local function rank(occupation) return occupation.province.id == war.goal and math.huge or occupation.hexes end
  table.sort(found, function(a, b) return rank(a) > rank(b) end)
  return found
end

---@param occupations Occupation[]
---@param side integer? the winner's
---@param most integer
---@return table<integer, Empire> takers by the province's id
---@return integer[] ceded
local function choose_cessions(occupations, side, most)
  local takers, ceded = {}, {}
  for _, occupation in ipairs(occupations) do
    local id = occupation.province.id
    if occupation.side == side and occupation.hexes >= tuning.wars.least_held and not takers[id]
      and #ceded < most then
      takers[id], ceded[#ceded + 1] = occupation.holder, id
    end
  end
  return takers, ceded
end

---Ceded provinces pass whole to their takers, and the other occupied hexes go back to their owners.
---@param world World
---@param occupations Occupation[]
---@param takers table<integer, Empire>
---@return table<integer, Cells> lands that each empire is to have, by its id
---@return integer hexes in the ceded provinces
local function settle_lands(world, occupations, takers)
  local rows, occupied = {}, {}
  for _, occupation in ipairs(occupations) do
    local province = occupation.province
    local keeper = takers[province.id] and takers[province.id].id or province.empire
    occupied[province.id] = true
    rows[#rows + 1] = { from = province.id, to = occupation.holder.id, value = keeper }
    rows[#rows + 1] = takers[province.id] and { from = province.id, to = province.empire, value = keeper }
  end
  if #rows == 0 then return {}, 0 end
  local keeper = world:_lookup_pairs("peace", rows):at(world.province, world.empire)
  local cells = world:cells(lookup(occupied, world.province, false)):where(world.empire:gt(0) & keeper:gt(0))
  return cells:group(keeper), cells:count(keeper:ne(world.province:field("empire")))
end

---@param world World
---@param empire Empire
---@param lands table<integer, Cells>
---@return boolean
local function keeps_land(world, empire, lands)
  local hexes = empire.size
  for _, cells in pairs(lands) do hexes = hexes - cells:count(world.empire:is(empire.id)) end
  return hexes > 0 or lands[empire.id] ~= nil
end

---@param world World
---@param war War
---@param cause string
---@param because? integer
---@return Treaty
function peace.make(world, war, cause, because)
  local t, rng = tuning.wars, world:rng("peace", war.id)
  local score = math.abs(war._score) / world:empire_scale()
  local side = score >= t.least_score and (war._score > 0 and 1 or -1) or nil
  local leaders = { [1] = world.empires[war.attackers[1]], [-1] = world.empires[war.defenders[1]] }
  local agreed = { war = war, winner = leaders[side or 1], loser = leaders[-(side or 1)], score = score, terms = {} }
  local occupations = war._last and occupations_of(world, war) or {}
  local takers, ceded = choose_cessions(occupations, side, math.ceil(score / t.hexes_per_province))
  local lands, hexes = settle_lands(world, occupations, takers)
  for _, term in ipairs(side and keeps_land(world, agreed.loser, lands) and rules.peace_term or {}) do
    agreed.terms[#agreed.terms + 1] = term.applies(agreed, world, rng) and term.name or nil
  end
  local seat = world.provinces[ceded[1] or war.goal]
  local treaty = treaties.add(world, "peace", agreed.winner, agreed.loser, {
    war = war.id, terms = agreed.terms, provinces = ceded, cell = seat and seat.cell,
    name = seat and ("Peace of %s of %d"):format(seat.name, world.turn),
    _named_after = seat and { "provinces", seat.id },
  })
  war.treaty = treaty.id
  wars.finish(world, war, not side and "draw" or side > 0 and "victory" or "defeat", side, {
    outcome = "peace", treaty = treaty.id, reason = cause, because = because, hexes = hexes, ceded = ceded,
    terms = agreed.terms, cell = treaty.cell,
  })
  for id, taker in pairs(takers) do world:give_province(id, taker) end
  -- The smallest first, or it might fall before it had its own back.
  local keepers = {}
  for id in pairs(lands) do keepers[#keepers + 1] = world.empires[id] end
  table.sort(keepers, function(a, b) return a.size < b.size end)
  for _, keeper in ipairs(keepers) do
    if not keeper.fell then world:give_land(lands[keeper.id], keeper, "treaty") end
  end
  for _, name in ipairs(agreed.terms) do
    local is_void = agreed.winner.fell or agreed.loser.fell or wars.between(world, agreed.winner, agreed.loser.id)
    if not is_void then rules.peace_term[name].impose(agreed, world) end
  end
  return treaty
end

---@param world World
---@param war War
---@return boolean whether the rules may end it: one between two players is theirs to end
local function can_end(world, war)
  return not (war.ended or world.empires[war.attackers[1]].passive and world.empires[war.defenders[1]].passive)
end

define.system "war_peace" {
  doc = "Wars end by a decision, or by weariness.",
  after = "empire_splits", before = "empire_census",
  run = function(world, rng)
    local t = tuning.wars
    for _, war in ipairs(wars.open(world)) do
      local years = world.turn - war.began
      if years > 0 and can_end(world, war) then
        if math.abs(war._score) >= t.decisive_score * world:empire_scale() and rng:chance(t.decisive_peace) then
          peace.make(world, war, "decision")
        elseif rng:chance(t.weariness * years) then
          peace.make(world, war, "weariness")
        end
      end
    end
  end,
}

if defined("event", "reign_ended") then
  define.hook "war_deaths" {
    doc = "A new ruler may end the wars that the last one led.",
    on = "reign_ended", after = "chronicle",
    run = function(world, event, rng)
      for _, war in ipairs(world.empires[event.empire]._enemies and wars.open(world) or {}) do
        local leads = war.attackers[1] == event.empire or war.defenders[1] == event.empire
        if leads and war.began < world.turn and can_end(world, war) and rng:chance(tuning.wars.succession_peace) then
          peace.make(world, war, "new_ruler", event.id)
        end
      end
    end,
  }
end

return peace
