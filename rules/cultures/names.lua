-- Coins names that are pronounceable, distinct within a world, and related within a culture.
local names = {}

---@class Language
---@field starts string[]
---@field vowels string[]
---@field middles string[]
---@field places string[]
---@field peoples string[]

local PARTS = { "starts", "vowels", "middles", "places", "peoples" }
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
---@return Language
function names.language(world, index)
  local families = world:rng("sound_families", 0):shuffle(table.move(rules.sound_family, 1, #rules.sound_family, 1, {}))
  local family = families[(index - 1) % math.max(#families, 1) + 1] or PLAIN
  local rng, language = world:rng("language", index), {}
  for _, part in ipairs(PARTS) do language[part] = some_of(family[part], rng) end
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

---@param word string
---@param longest integer
---@return boolean
local function sounds_right(word, longest)
  local t = tuning.names
  if #word < t.shortest or #word > longest or word:find("(..)%1") or word:find("([aiuy])%1") then return false end
  for _, avoided in ipairs(t.avoided) do
    if word:find(avoided, 1, true) then return false end
  end
  return true
end

---A name that this world has not used. Names grow longer as the short ones run out.
---@param world World
---@param language Language
---@param rng Rng
---@param use? "people"
---@return string
function names.word(world, language, rng, use)
  world.state.used_names = world.state.used_names or {}
  local used, word = world.state.used_names, ""
  for try = 0, MAX_TRIES do
    local extra = try // TRIES_PER_LENGTH
    local syllables = (rng:chance(0.3) and 2 or 1) + extra // 2
    word = compose(language, syllables, use == "people" and language.peoples or language.places, rng)
    if not used[word] and sounds_right(word, tuning.names.longest + extra * 2) then break end
  end
  used[word] = (used[word] or 0) + 1
  if used[word] > 1 then word = ("%s %d"):format(word, used[word]) end
  return (word:gsub("^%l", string.upper))
end

---@param world World
---@param cell integer
---@return table? culture the one that lives there, or else the one that began nearest
function names.culture_near(world, cell)
  local nearest, least = world.cultures[world.culture[cell]], math.huge
  if nearest then return nearest end
  for _, culture in ipairs(world.cultures) do
    local distance = world:distance(culture.cell, cell)
    if distance < least then nearest, least = culture, distance end
  end
  return nearest
end

---A new name in the language spoken at a cell.
---@param world World
---@param cell integer
---@param rng Rng
---@return string
function names.coin(world, cell, rng)
  local culture = names.culture_near(world, cell)
  return names.word(world, culture and culture._language or names.language(world, 1), rng)
end

define.action "coin_name" {
  doc = "`world:coin_name(cell, rng)` returns a new name in the language spoken there.",
  run = names.coin,
}

return names
