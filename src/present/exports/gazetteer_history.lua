-- The gazetteer's history: a few lines for each realm, and the table of wars. All of it comes from the lists, so it
-- holds for a past year.
local links = require "exports.gazetteer_links"
local markdown = require "exports.markdown"

local plain, link = markdown.plain, links.link

local history = {}

local MOST_WARS, MOST_HOUSES, MOST_TREATIES = 4, 4, 6

---How a treaty reads for its first party, and for its second. Other kinds are given by their names.
local RELATIONS = {
  alliance = { "allied with", "allied with" }, marriage = { "joined by marriage to", "joined by marriage to" },
  vassalage = { "lord of", "vassal of" }, tribute = { "paid tribute by", "paying tribute to" },
  union = { "took in", "became part of" }, cession = { "was ceded land by", "ceded land to" },
}

---@param first integer
---@param last integer?
---@return string
local function years(first, last)
  return not last and "since " .. first or last == first and tostring(first) or ("%d to %d"):format(first, last)
end

---@param name any
---@return string
local function in_words(name)
  return plain((tostring(name):gsub("_", " ")))
end

---@param world World
---@param id integer
---@return string
local function realm(world, id)
  local text = link("empires", world.empires[id], "name")
  return text ~= "" and text or "a forgotten realm"
end

---@generic T
---@param items T[] in order of time
---@param most integer
---@param worth fun(item: T): number
---@return T[] best still in that order
local function best_of(items, most, worth)
  local ranked, places = table.move(items, 1, #items, 1, {}), {}
  for place, item in ipairs(items) do places[item] = place end
  table.sort(ranked, function(a, b) return worth(a) > worth(b) end)
  local best = table.move(ranked, 1, math.min(#ranked, most), 1, {})
  table.sort(best, function(a, b) return places[a] < places[b] end)
  return best
end

---@param texts string[]
---@param count integer of which those are some
---@return string
local function some(texts, count)
  return table.concat(texts, "; ") .. (count > #texts and ("; and %d more"):format(count - #texts) or "")
end

---@param world World
---@param empire table
---@param rulers table[] in order
---@return string
local function dynasties(world, empire, rulers)
  if empire.government and empire.government.succession == "election" then return "" end
  local houses, texts = {}, {}
  for _, ruler in ipairs(rulers) do
    local house = houses[#houses]
    if not house or house.name ~= ruler.dynasty or house.founder ~= ruler._founder then
      house = { name = ruler.dynasty, founder = ruler._founder, began = ruler.began, rulers = 0 }
      houses[#houses + 1] = house
    end
    house.ended, house.rulers = ruler.ended, house.rulers + 1
  end
  local function span(house) return (house.ended or world.turn) - house.began end
  for place, house in ipairs(best_of(houses, MOST_HOUSES, span)) do
    texts[place] = ("the %s (%s, %d %s)"):format(plain(house.name), years(house.began, house.ended), house.rulers,
      house.rulers == 1 and "ruler" or "rulers")
  end
  return some(texts, #houses)
end

---@param war table
---@param id integer of one who fought in it
---@return boolean attacked, string result for that one's side
local function part_in(war, id)
  local attacked = false
  for _, other in ipairs(war.attackers) do attacked = attacked or other == id end
  if not war.winner then return attacked, war.ended and "undecided" or "still fought" end
  return attacked, (war.winner == war.attackers[1]) == attacked and "won" or "lost"
end

---@param world World
---@param empire table
---@param wars table[]
---@return string
local function wars_fought(world, empire, wars)
  if not wars[1] then return "" end
  local counts, tally, texts = {}, {}, {}
  for _, war in ipairs(wars) do
    local _, result = part_in(war, empire.id)
    counts[result] = (counts[result] or 0) + 1
  end
  for _, result in ipairs { "won", "lost", "undecided", "still fought" } do
    tally[#tally + 1] = counts[result] and counts[result] .. " " .. result
  end
  local function stakes(war)
    local peace = world.treaties[war.treaty] or {}
    local leads = war.attackers[1] == empire.id or war.defenders[1] == empire.id
    local gains = #(peace.provinces or {}) + #(peace.terms or {}) + (war.outcome == "conquest" and 2 or 0.5)
    return leads and 2 * gains or gains
  end
  for place, war in ipairs(best_of(wars, MOST_WARS, stakes)) do
    local attacked, result = part_in(war, empire.id)
    texts[place] = ("the %s against %s (%s, %s)"):format(link("wars", war),
      realm(world, attacked and war.defenders[1] or war.attackers[1]), years(war.began, war.ended), result)
  end
  return ("%s%s %s"):format(table.concat(tally, ", "), #wars > #texts and ", chiefly" or ":", table.concat(texts, "; "))
end

---@param world World
---@param empire table
---@param treaties table[]
---@return string
local function friends(world, empire, treaties)
  local texts = {}
  local function span(treaty) return treaty.ended and treaty.ended - treaty.signed or math.huge end
  for place, treaty in ipairs(best_of(treaties, MOST_TREATIES, span)) do
    local side = treaty.parties[1] == empire.id and 1 or 2
    local relation = RELATIONS[treaty.kind] and RELATIONS[treaty.kind][side] or in_words(treaty.kind) .. " with"
    texts[place] = ("%s %s (%s)"):format(relation, realm(world, treaty.parties[3 - side]),
      years(treaty.signed, treaty.ended))
  end
  return some(texts, #treaties)
end

---@param entries table[]
---@param parties fun(entry: table): integer[]?, integer[]?
---@return table<integer, table[]> entries by the id of each party
local function by_party(entries, parties)
  local found = {}
  for _, entry in ipairs(entries) do
    for _, side in ipairs { parties(entry) } do
      for _, id in ipairs(side) do
        found[id] = found[id] or {}
        table.insert(found[id], entry)
      end
    end
  end
  return found
end

---@param world World
---@return fun(empire: table, rulers: table[]): string[][] facts each a label and Markdown, which may be empty
function history.of_realms(world)
  local wars = by_party(links.entries(world, "wars"), function(war) return war.attackers, war.defenders end)
  local treaties = by_party(links.entries(world, "treaties"), function(treaty)
    return treaty.kind ~= "peace" and treaty.parties or nil
  end)
  return function(empire, rulers)
    local government = empire.government
    local succession = government and (government.succession == "election" and "elected" or "hereditary")
    return {
      { "Government", government and ("%s, with %s rulers"):format(in_words(government.name), succession) or "" },
      { "Dynasties", dynasties(world, empire, rulers) }, { "Wars", wars_fought(world, empire, wars[empire.id] or {}) },
      { "Treaties", friends(world, empire, treaties[empire.id] or {}) },
    }
  end
end

---@param world World
---@param war table
---@return string
local function ending_of(world, war)
  if not war.ended then return "" end
  local peace, ceded = world.treaties[war.treaty] or {}, {}
  local texts = { war.winner and realm(world, war.winner) .. (war.outcome == "conquest" and " conquered" or " won")
    or war.outcome == "fall" and "a leader fell" or war.outcome == "lapsed" and "decided beyond the map" or "a draw" }
  for place, id in ipairs(peace.provinces or {}) do ceded[place] = link("provinces", world.provinces[id]) end
  texts[#texts + 1] = ceded[1] and table.concat(ceded, ", ") .. " ceded"
  for _, term in ipairs(peace.terms or {}) do texts[#texts + 1] = in_words(term) end
  return table.concat(texts, "; ")
end

---@param world World
---@return string[][]
function history.war_rows(world)
  local rows = { { "War", "Years", "Attackers", "Defenders", "Motive", "End" } }
  local function side(ids)
    local texts = {}
    for place, id in ipairs(ids) do texts[place] = realm(world, id) end
    return table.concat(texts, ", ")
  end
  for _, war in ipairs(links.entries(world, "wars")) do
    rows[#rows + 1] = {
      links.anchored("wars", war), years(war.began, war.ended), side(war.attackers), side(war.defenders),
      war.motive and war.motive ~= "script" and in_words(war.motive) or "", ending_of(world, war),
    }
  end
  return rows
end

return history
