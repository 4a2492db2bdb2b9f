-- Makes sentences of events: dates them, and tells a war from its beginning to its end.
local choose = require "chronicle.look.choose"
local names = require "chronicle.names"
local with_name = require "common.with_name"
local wording = require "chronicle.wording"

local prose = {}

local MOST_ALLIES = 4

---@param texts string|string[]
---@param facts table|Facts
---@param rng Rng
---@return string
function prose.say(texts, facts, rng)
  return capitalize(names.plain(wording.any(type(texts) == "table" and texts or { texts }, facts, rng)))
end

---@param texts string[]
---@param facts table
---@param used table<any, integer> how often each list has been drawn from
---@param rng Rng
---@return string
function prose.say_in_turn(texts, facts, used, rng)
  if #texts == 0 then return "" end
  local key, start = table.concat(texts, "\n") .. "\n", rng:integer(1, #texts)
  local text, place = wording.first_fit(texts, used[key] or start, function(name) return facts[name] end, rng)
  used[key] = text and place + 1 or used[key]
  return capitalize(text or "")
end

---@param event table
---@param previous table? in the same paragraph
---@return string[] wordings for the date
local function leads_for(event, previous)
  local words = tuning.chronicle_words
  if not previous or previous.turn > event.turn then return words.dated end
  local gap, leads = event.turn - previous.turn, words.dated
  if gap > 1 and not choose.share_an_actor(event, previous) then return words.elsewhere end
  for _, band in ipairs(words.later) do
    if gap >= band[1] then leads = band[2] end
  end
  return leads
end

---@param event table
---@param previous table?
---@param used table<string, integer>
---@param rng Rng
---@return string
function prose.dated(event, previous, used, rng)
  local years = previous and wording.counted(event.turn - previous.turn, tuning.chronicle_words.years)
  local lead = prose.say_in_turn(leads_for(event, previous), { year = event.turn, years = years }, used, rng)
  local text = tostring(event.text)
  if lead:find("%d$") and text:find("^%d") then lead = lead .. "," end -- not "In 264 122 shires"
  return lead .. " " .. (event._lower and uncapitalize(text) or text)
end

---@param world World
---@param side integer[]
---@return string? names of all but its leader
local function allies_of(world, side)
  local found = {}
  for place = 2, math.min(#side, MOST_ALLIES + 1) do found[#found + 1] = world.empires[side[place]].name end
  return found[1] and wording.listed(found)
end

---A war that looked too small to record may have turned out to matter.
---@param world World
---@param story Story
---@param rng Rng
---@return table event
local function unrecorded_opening(world, story, rng)
  local war, words = story._war_entry, tuning.chronicle_war_words
  local leader = world.empires[story.actors[1]].name
  for _, ruler in ipairs(defined("family", "rulers") and world.rulers or {}) do
    if ruler.empire == story.actors[1] and ruler.began < war.began and war.began <= (ruler.ended or war.began) then
      leader = tuning.chronicle_words.ruler_of:gsub("{(%l+)}", { ruler = ruler.name, realm = leader })
      break
    end
  end
  local facts = {
    leader = leader, rival = world.empires[story.actors[2]].name, motive = words.motives[war.motive],
    war = with_name(tuning.chronicle_words.titled, war.name),
  }
  local texts = facts.motive and words.unrecorded or words.unexplained
  return { turn = war.began, actors = story.actors, text = prose.say(texts, facts, rng) }
end

---An advantage is given as the reason only if it outweighed the winner's others together.
---@param world World
---@param ending table a `war_ended` entry
---@return string[] wordings, table facts
local function verdict(world, ending)
  local lead = 0
  for name, margin in pairs(ending._war and ending._war.margins or {}) do
    lead = lead + math.max(margin, 0) * (name == ending.cause and 1 or -1)
  end
  local texts = lead > 0 and tuning.chronicle_war_words.causes[ending.cause] or {}
  return texts, { winner = world.empires[ending.actors[1]].name, loser = world.empires[ending.actors[2]].name }
end

---@param world World
---@param story Story
---@param previous table?
---@param used table<string, integer>
---@param rng Rng
---@return string sentences
function prose.war(world, story, previous, used, rng)
  local war, words, parts = story._war_entry, tuning.chronicle_war_words, story._parts
  local opening = parts[1].kind == "war_declared" and parts[1] or unrecorded_opening(world, story, rng)
  local sentences = { prose.dated(opening, previous, used, rng) }
  local function add(texts, facts)
    local text = prose.say_in_turn(texts, facts, used, rng)
    sentences[#sentences + 1] = text ~= "" and text or nil
  end
  for _, side in ipairs { "attackers", "defenders" } do
    local facts = { empire = world.empires[story.actors[1]].name, rival = world.empires[story.actors[2]].name }
    facts.allies = allies_of(world, war[side])
    add(facts.allies and words[side] or {}, facts)
  end
  previous = opening
  for _, part in ipairs(parts) do
    if part ~= opening then
      sentences[#sentences + 1] = prose.dated(part, { turn = previous.turn, actors = part.actors }, used, rng)
      previous = part
    end
    if part.kind == "war_ended" and war.winner then add(verdict(world, part)) end
  end
  if not war.ended then add(words.open, {}) end
  return table.concat(sentences, " ")
end

return prose
