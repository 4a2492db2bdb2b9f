-- Cuts history into eras as it happens, so that a longer run keeps the eras of a shorter one.
local realms = require "chronicle.realms"

local eras = {}

---@class Standing how the world stood at the end of a turn
---@field turn integer
---@field leader integer? an id
---@field second integer?
---@field shares table<integer, number> of the land, for the largest empires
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
  local living, shares, settled = realms.by_size(world), {}, 0
  for place, empire in ipairs(living) do
    local share = realms.percent(world, empire.size) / 100
    settled, shares[empire.id] = settled + share, place <= MOST_SHARES and share or nil
  end
  return {
    turn = world.turn, leader = living[1] and living[1].id, second = living[2] and living[2].id, shares = shares,
    living = #living, settled = settled,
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
---@field share number the leader's, of the land
---@field riser Empire? the empire that gained most
---@field gain number
---@field loser Empire?
---@field loss number
---@field _hero integer? the id of the empire that its theme is about
---@field _theme Rule?
---@field _end Standing

---@param world World
---@param era Era
---@param before table<integer, number>
local function compare(world, era, before)
  local after = era._end.shares
  for id, share in pairs(after) do
    if share - (before[id] or 0) > era.gain then era.riser, era.gain = world.empires[id], share - (before[id] or 0) end
  end
  for id, share in pairs(before) do
    if share - (after[id] or 0) > era.loss then era.loser, era.loss = world.empires[id], share - (after[id] or 0) end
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
  local closed, list, place = world.state.eras or {}, {}, 1
  local ends = table.move(closed, 1, #closed, 1, {})
  if #ends > 0 and world.turn - ends[#ends].turn < tuning.chronicle.shortest_era / 2 then ends[#ends] = nil end
  if world.turn > 0 then ends[#ends + 1] = standing(world) end
  ends = thinned(ends, tuning.chronicle.most_eras)
  for number, now in ipairs(ends) do
    local before = ends[number - 1] or { turn = 0, shares = {} }
    local era = {
      number = number, first = before.turn + 1, last = now.turn, events = {}, counts = {}, gain = 0, loss = 0,
      leader = realms.all(world)[now.leader], share = now.shares[now.leader] or 0, _end = now,
    }
    while world.events[place] and world.events[place].turn <= era.last do
      local event = world.events[place]
      if event.turn > 0 then
        era.events[#era.events + 1], era.counts[event.kind] = event, (era.counts[event.kind] or 0) + 1
      end
      place = place + 1
    end
    compare(world, era, before.shares)
    local theme = theme_of(world, era, list)
    local hero = theme and theme.about and era[theme.about]
    era._theme, era._hero, list[number] = theme, hero and hero.id, era
  end
  return list
end

return eras
