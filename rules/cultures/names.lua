-- Coins names that are pronounceable, distinct within a world, and related within a culture.
local arguments = require "common.arguments"

local names = {}

---@class Language
---@field starts string[]
---@field vowels string[]
---@field middles string[]
---@field places string[]
---@field peoples string[]
---@field persons string[]?

local PARTS = { "starts", "vowels", "middles", "places", "peoples", "persons" }
local ENDINGS = { place = "places", people = "peoples", person = "persons" }
local TRIES_PER_LENGTH, MAX_TRIES = 8, 64
local PLAIN = {
  starts = "b d k l m n r s t", vowels = "a e i o", middles = "l m n r", places = "a or en", peoples = "i",
}

---@param sounds string
---@param rng Rng
---@return string[]
local function some_of(sounds, rng)
  local all = {}
  for sound in sounds:gmatch("%S+") do all[#all + 1] = sound == "-" and "" or sound end
  rng:shuffle(all)
  return table.move(all, 1, math.max(1, math.ceil(#all * tuning.names.kept_share)), 1, { "" })
end

---Families are dealt out in turn, so that two cultures share one only when all are taken.
---@param world World
---@param index integer
---@param chosen? Rule a family of sounds
---@return Language
function names.language(world, index, chosen)
  local families = world:rng("sound_families", 0):shuffle(table.move(rules.sound_family, 1, #rules.sound_family, 1, {}))
  local family = chosen or families[(index - 1) % math.max(#families, 1) + 1] or PLAIN
  local rng, language = world:rng("language", index), {}
  for _, part in ipairs(PARTS) do language[part] = some_of(family[part] or family.places, rng) end
  return language
end

---The first sounds of a list are the commonest.
---@param sounds string[]
---@param rng Rng
---@return string
local function draw(sounds, rng)
  local unit = rng:number()
  return sounds[1 + math.floor(unit * (unit + 1) / 2 * #sounds)]
end

---@param language Language
---@param syllables integer before the ending
---@param endings string[]
---@param rng Rng
---@return string
local function compose(language, syllables, endings, rng)
  local word, ending = draw(language.starts, rng), draw(endings, rng)
  for syllable = 1, syllables do
    local middle = draw(language.middles, rng)
    -- An ending that begins with a consonant can follow only a soft one.
    if syllable == syllables and not ending:find("^[aeiouy]") then middle = middle:match("^[lnr]") or "" end
    word = word .. draw(language.vowels, rng) .. middle
  end
  return word .. ending
end

---@param avoided string
---@return { name: integer }[] opening its first two bytes as one number, or 0 if it has fewer
local function opening_of(avoided)
  local first, second = avoided:byte(1, 2)
  return { { name = second and first * 256 + second or 0 } }
end

---@param world World
---@param word string
---@return boolean
local function is_decent(world, word)
  local heard = word
  if word:find("[chqy]") then
    heard = heard:gsub("ck", "k"):gsub("kh", "k"):gsub("c([^h])", "k%1"):gsub("c$", "k")
    heard = heard:gsub("q", "k"):gsub("ph", "f"):gsub("y", "i")
  end
  local both = heard == word and word or word .. " " .. heard
  local by_opening = world:_rules_by(tuning.names.avoided, opening_of) --[[@as table<integer, string[]>]]
  local bytes = { both:byte(1, -1) }
  for place = 1, #bytes do
    local avoided = by_opening[place < #bytes and bytes[place] * 256 + bytes[place + 1] or 0]
    for index = 1, avoided and #avoided or 0 do
      if both:find(avoided[index], 1, true) then return false end
    end
  end
  return true
end

---@param word string
---@param longest integer
---@return boolean
local function is_easy(word, longest)
  local letters = utf8.len(word) or #word
  if letters < tuning.names.shortest or letters > longest then return false end
  return not word:find("(..)%1") and not word:find("([aiuy])%1")
end

---Keeps the store of used names from growing for ever.
---@param world World
local function forget_unborne_names(world)
  local kept = {}
  for _, list in ipairs(rules.list) do
    for _, entry in world[list.name]:each() do
      local stands = type(entry) == "table" and not (entry.fell or entry.ended)
      if stands and type(entry.name) == "string" then kept[uncapitalize(entry.name:lower())] = 1 end
    end
  end
  for _, name in pairs(world.state.settlement_names or {}) do kept[uncapitalize(name:lower())] = 1 end
  world.state.used_names, world.state.names_coined = kept, 0
end

---Names grow longer as the short ones run out. Only persons share theirs.
---@param world World
---@param language Language
---@param rng Rng
---@param sort "place"|"people"|"person"
---@return string
function names.word(world, language, rng, sort)
  local state, word = world.state, "nameless"
  state.used_names = state.used_names or {}
  if world._draft then -- what an export coins is forgotten when it ends
    state = world._draft --[[@as table]]
    state.used_names = state.used_names or setmetatable({}, { __index = world.state.used_names })
  end
  for try = 0, MAX_TRIES do
    local extra = try // TRIES_PER_LENGTH
    local syllables = (rng:chance(0.3) and 2 or 1) + extra // 2
    local drawn = compose(language, syllables, language[ENDINGS[sort]] or language.places, rng)
    local good = not state.used_names[drawn] and is_easy(drawn, tuning.names.longest + extra * 2)
    if (good or try == MAX_TRIES) and is_decent(world, drawn) then
      word = drawn
      break
    end
  end
  if sort ~= "person" then
    state.names_coined = (state.names_coined or 0) + 1
    if state.names_coined > tuning.names.most_remembered and not world._draft then forget_unborne_names(world) end
    local uses = (state.used_names[word] or 0) + 1
    state.used_names[word] = uses
    if uses > 1 then word = ("%s %d"):format(word, uses) end
  end
  return capitalize(word)
end

---@param world World
---@param cell integer
---@return table? culture the one that lives there, or else the one that began nearest
local function culture_near(world, cell)
  local nearest, least = world.cultures[world.culture[cell]], math.huge
  if nearest then return nearest end
  for _, culture in world.cultures:each() do
    local distance = world:distance(culture.cell, cell)
    if distance < least then nearest, least = culture, distance end
  end
  return nearest
end

---@param world World
---@param cell integer
---@param rng Rng
---@param sort? "place"|"people"|"person"
---@return string
local function coin(world, cell, rng, sort)
  if not ENDINGS[sort or "place"] then error(('a name is for a "place" or a "person", not %s'):format(sort), 0) end
  local culture = culture_near(world, cell)
  return names.word(world, culture and culture._language or names.language(world, 1), rng, sort or "place")
end

define.action "coin_name" {
  doc = '`world:coin_name(cell, rng, sort)` returns a name in the language spoken there, for a "place" or a "person".',
  run = coin,
}

define.action "name_settlement" {
  doc = "world:name_settlement(cell, name) returns the name kept for a village, town or capital there, and may set it.",
  run = function(world, where, given)
    local cell = arguments.cell(world, where)
    if given ~= nil and type(given) ~= "string" then error(("a name must be text, not %s"):format(given), 0) end
    world.state.settlement_names = world.state.settlement_names or {}
    local known = world.state.settlement_names
    known[cell] = given or known[cell] or world:coin_name(cell, world:rng("settlement name", cell))
    return known[cell]
  end,
}

define.hook "_zoomed_names" {
  on = "zoomed",
  run = function(world, zoom)
    local kept = {}
    for theirs, name in pairs(world.state.settlement_names or {}) do
      local cell, inside = zoom.site(theirs)
      if inside then kept[cell] = name end
    end
    world.state.settlement_names = kept
  end,
}

return names
