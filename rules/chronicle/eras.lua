-- Cuts history into eras as it happens, so that a longer run keeps the eras of a shorter one.
local realms = require "chronicle.realms"

local eras = {}

---@class Standing how the world stood at the end of a turn
---@field turn integer
---@field leader integer? an id
---@field second integer?
---@field shares table<integer, number> of the land, for the largest empires
---@field names table<integer, string>? of the same, which may be all that is left of them
---@field living integer
---@field settled number the share of the land that has an owner

local MOST_SHARES = 12
local KEPT_PER_CHAPTER = 8 -- ends of eras, from which a long history's chapters are cut

---@param ends Standing[]
---@param most integer
---@return Standing[] some spread evenly through time, with the last
local function thinned(ends, most)
  if #ends <= most then return ends end
  local kept, span = {}, ends[#ends].turn / most
  for place, now in ipairs(ends) do
    if now.turn >= (#kept + 1) * span or place == #ends then kept[#kept + 1] = now end
  end
  return kept
end

---@param world World
---@return Standing
local function standing(world)
  local living, shares, names, settled = realms.by_size(world), {}, {}, 0
  for place, empire in ipairs(living) do
    local share = realms.percent(world, empire.size) / 100
    settled = settled + share
    if place <= MOST_SHARES then shares[empire.id], names[empire.id] = share, empire.name end
  end
  return {
    turn = world.turn, leader = living[1] and living[1].id, second = living[2] and living[2].id, shares = shares,
    names = names, living = #living, settled = settled,
  }
end

define.hook "_eras" {
  doc = "Ends an era that has grown long, or whose leading empire has been overtaken.",
  on = "turn", every = 10,
  run = function(world)
    world.state.eras = world.state.eras or {}
    local ends, t = world.state.eras, tuning.chronicle
    local before = ends[#ends]
    local length = world.turn - (before and before.turn or 0)
    if length < t.shortest_era then return end
    local now = standing(world)
    if length >= t.longest_era or before and before.leader ~= now.leader then ends[#ends + 1] = now end
    local most = t.most_eras * KEPT_PER_CHAPTER
    if #ends > 2 * most then world.state.eras = thinned(ends, most) end
  end,
}

---@class Era
---@field number integer
---@field first integer turn
---@field last integer
---@field events table[]
---@field counts table<string, integer> of its events, by kind
---@field leader Empire? the largest at its end
---@field _second Empire?
---@field share number the leader's, of the land
---@field riser Empire? the empire that gained most
---@field gain number
---@field loser Empire?
---@field loss number
---@field _hero integer? the id of the empire that its theme is about
---@field _theme Rule?
---@field _end Standing

---@param world World
---@param now Standing
---@return table<integer, Empire> empires the largest then, by id. One that is forgotten has only its name
local function largest(world, now)
  local empires = {}
  for id in pairs(now.shares) do
    empires[id] = realms.in_year(world, id, now.turn) or now.names and { name = now.names[id] }
  end
  return empires
end

---@param world World
---@param era Era
---@param before Standing
local function compare(world, era, before)
  local after = era._end
  local earlier, later = largest(world, before), largest(world, after)
  era.leader, era._second = later[after.leader], later[after.second]
  for id, share in pairs(after.shares) do
    local gain = share - (earlier[id] == later[id] and before.shares[id] or 0)
    if later[id] and gain > era.gain then era.riser, era.gain = later[id], gain end
  end
  for id, share in pairs(before.shares) do
    local loss = share - (earlier[id] == later[id] and after.shares[id] or 0)
    if earlier[id] and loss > era.loss then era.loser, era.loss = earlier[id], loss end
  end
end

---@param world World
---@param era Era
---@param earlier Era[] a theme counts for half if it was the last one's, and for little once its titles are used up
---@return Rule?
local function theme_of(world, era, earlier)
  local best, most = nil, 0
  for _, theme in ipairs(rules.era) do
    local score = theme.score(era, world) or 0
    if type(score) ~= "number" then fail(('era "%s": its score must be a number, not %s'):format(theme.name, score)) end
    local uses = 0
    for _, other in ipairs(earlier) do uses = uses + (other._theme == theme and 1 or 0) end
    if earlier[1] and earlier[#earlier]._theme == theme then score = score / 2 end
    if uses >= #theme.titles then score = score / 1000 end
    if score > most then best, most = theme, score end
  end
  return best
end

---A last stretch that is too short to stand alone joins the era before it.
---@param world World
---@return Era[]
function eras.all(world)
  local ends, list, events, place = {}, {}, {}, 1
  for _, closed in ipairs(world.state.eras or {}) do ends[#ends + 1] = closed.turn <= world.turn and closed or nil end
  for _, event in world.events:each() do events[#events + 1] = event end
  if #ends > 0 and world.turn - ends[#ends].turn < tuning.chronicle.shortest_era / 2 then ends[#ends] = nil end
  if world.turn > 0 then ends[#ends + 1] = standing(world) end
  ends = thinned(ends, tuning.chronicle.most_eras)
  for number, now in ipairs(ends) do
    local before = ends[number - 1] or { turn = 0, shares = {} }
    local era = {
      number = number, first = before.turn + 1, last = now.turn, events = {}, counts = {}, gain = 0, loss = 0,
      share = now.shares[now.leader] or 0, _end = now,
    }
    while events[place] and events[place].turn <= era.last do
      local event = events[place]
      if event.turn > 0 then
        era.events[#era.events + 1], era.counts[event.kind] = event, (era.counts[event.kind] or 0) + 1
      end
      place = place + 1
    end
    compare(world, era, before)
    local theme = theme_of(world, era, list)
    local hero = theme and theme.about and era[theme.about] ---@type any
    era._theme, era._hero, list[number] = theme, hero and hero.id, era
  end
  return list
end

return eras
