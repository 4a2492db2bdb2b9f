-- What a reader finds in chronicle.md and gazetteer.md, held against the world's lists.
local cjson = require("cjson")
local empires = require("spec.support.empires")
local support = require("spec.support")

local function book_of(world)
  return support.read(support.export(world, "chronicle") .. "/chronicle.md")
end

-- An event's text loses its capital after a date.
local function place_in(text, event)
  return (text:find(event.text:sub(2), 1, true))
end

local function has(text, part)
  return text:find(part, 1, true) ~= nil
end

local histories = {}
local function history(seed)
  if not histories[seed] then
    local world = support.world { seed = seed, turns = 500 }
    histories[seed] = { world, book_of(world) }
  end
  return table.unpack(histories[seed])
end

local function weightiest_is_told(world, book)
  local top = { weight = 0 }
  for _, event in ipairs(world.events) do top = event.turn > 0 and event.weight > top.weight and event or top end
  assert.is_not_nil(place_in(book, top), top.text)
end

-- Returns how many pairs it saw. A peace names the new ruler itself, so it may come before the death.
local function causes_come_first(world, book)
  local pairs_seen, twins = 0, {}
  for _, event in ipairs(world.events) do twins[event.text] = (twins[event.text] or 0) + 1 end
  for _, event in ipairs(world.events) do
    local cause, place = world.events[event.because], place_in(book, event)
    if cause and place and event.kind ~= "war_ended" and twins[event.text] == 1 then
      local earlier = place_in(book, cause)
      assert.is_true(earlier ~= nil or event.cause ~= "famine", event.text)
      assert.is_true(not earlier or earlier < place, event.text)
      pairs_seen = pairs_seen + (earlier and 1 or 0)
    end
  end
  return pairs_seen
end

local function wars_are_whole(world, book)
  local told = 0
  for _, opening in ipairs(empires.events(world, "war_declared")) do
    local place, war = place_in(book, opening), world.wars[opening.war]
    if place and war.treaty then
      local rest, found = book:match("[^\n]*", place), {}
      for _, event in ipairs(world.events) do
        if event.war == war.id and place_in(rest, event) then found[event.kind] = (found[event.kind] or 0) + 1 end
      end
      assert.equal(1, found.war_ended, war.name)
      for _, side in ipairs { war.attackers, war.defenders } do
        for number = 1, math.min(#side, 5) do assert.is_true(has(rest, world.empires[side[number]].name), war.name) end
      end
      told = told + (found.battle and 1 or 0)
    end
  end
  return told
end

local function land_is_told(world, book)
  local causes = {}
  for _, event in ipairs(empires.events(world, "land_noted")) do
    causes[event.cause] = causes[event.cause] or place_in(book, event) ~= nil
  end
  assert.same({ wonder = true, ruin = true, resource = true, villages = true, wildfire = true, thunderstorm = true },
    causes)
end

-- Two realms on a plain, whose only history is what the test gives them.
local function two_realms(script)
  local world = empires.plain_at_peace("20x10", "fight_chance = 0", 'remove.system "war_councils"' .. (script or ""))
  local rome = world:found_empire { cells = world.x:lt(10), cell = 0, name = "Rome" }
  local veii = world:found_empire { cells = world.x:ge(10), cell = 199, name = "Veii" }
  support.advance(world, 1)
  return world, rome, veii
end

local function last_text(world)
  return world.events[#world.events].text
end

describe("a chronicle", function()
  it("tells a war in one paragraph, with its sides, a battle and its peace", function()
    assert.is_true(wars_are_whole(history(1)) >= 5)
  end)

  it("tells its weightiest event", function() weightiest_is_told(history(1)) end)

  it("tells the weightiest event even if its words have been used", function()
    local world = two_realms [[define.event "omen" {}
      define.tale "omen" { weight = function(event) return event.size end, wording = { "a {size}.", "b {size}." } }]]
    for size = 1, 40 do
      world:emit("omen", { size = 100 + size, because = #world.events })
      support.advance(world, 5)
    end
    weightiest_is_told(world, book_of(world))
  end)

  it("tells a cause before what came of it", function() assert.is_true(causes_come_first(history(1)) >= 5) end)

  it("tells of wonders, ruins, resources, villages, wildfires and storms", function() land_is_told(history(1)) end)

  it("does all that in other worlds #slow", function()
    for _, seed in ipairs { 2, 3, 4, 5, 7 } do
      for _, check in ipairs { weightiest_is_told, causes_come_first, wars_are_whole, land_is_told } do
        check(history(seed))
      end
    end
  end)

  it("shares under 15% of its sentences with four others, but for names and numbers #slow", function()
    local NUMBERS = " one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
      .. "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety "
    local function shapes(seed)
      local world, book = history(seed)
      local is_name, found = {}, {}
      for _, list in ipairs { "empires", "towns", "rulers", "faiths", "cultures", "places", "provinces", "wars" } do
        for _, entry in ipairs(world[list]) do
          for word in (entry.title or entry.name):gmatch("%u%a*") do is_name[word] = true end
        end
      end
      for line in book:gmatch("\n(%w[^\n]*)") do
        for sentence in line:gmatch("[^.]+") do
          local shape = sentence:gsub("%d[%d,]*", "#"):gsub("%a+", function(word)
            return is_name[word] and "#" or has(NUMBERS, " " .. word:lower() .. " ") and "#" or nil
          end)
          found[#found + 1] = shape:gsub("#[# ,-]*", "#"):gsub("^ ", "")
        end
      end
      return found
    end
    local heard, repeated, fifth = {}, 0, shapes(5)
    for seed = 1, 4 do
      for _, shape in ipairs(shapes(seed)) do heard[shape] = true end
    end
    for _, shape in ipairs(fifth) do repeated = repeated + (heard[shape] and 1 or 0) end
    assert.is_true(#fifth > 100 and repeated < 0.15 * #fifth, ("%d of %d"):format(repeated, #fifth))
  end)
end)

describe("the words", function()
  it("make no civil war of two hexes", function()
    local world, rome = two_realms()
    for column = 1, 4 do
      world:split_empire(rome, { world:cell(2 * column, 4), world:cell(2 * column, 5) })
      local entry = empires.events(world, "empire_split")[column]
      assert.is_true(has(entry.text, "slipped out") or has(entry.text, "corner of Rome, two shires"), entry.text)
    end
  end)

  it("credit luck only with a war that it won", function()
    local world = two_realms()
    local function told(cause, fortune)
      local texts = {}
      for place = 1, 4 do
        world:emit("war_ended", {
          empire = 1, rival = 2, hexes = 20, since = 1, outcome = "peace", cause = cause,
          margins = { fortune = fortune },
        })
        texts[place] = last_text(world):lower()
      end
      return has(table.concat(texts), "luck")
    end
    assert.same({ true, false, false }, { told("fortune", 3), told("fortune", -3), told("elephants", 1) })
  end)

  it("blame a revolt on a famine only while it is remembered", function()
    local world, env = empires.plain_at_peace("9x9")
    local empire = world:found_empire { cells = world.all }
    local town, famine = world:found_town(40, { population = 20000 }), env.rules.disaster.famine
    local event = world:emit("town_stricken", {
      town = town.id, cell = 40, empire = empire.id, disaster = famine, cause = "famine", population = 20000,
    })
    local function blamed() return select(2, env.rules.grievance.hardship.value(empire, world)) end
    assert.equal(assert(event.id), blamed())
    for _ = 1, env.tuning.coupling_details.hardship_turns + 1 do
      support.advance(world, 1)
      world:emit("village_destroyed", { cells = world:cells { 0 }, cause = "flood" })
    end
    assert.is_nil(blamed())
  end)

  it("name a mod's motive, term and treaty", function()
    local world, rome, veii = two_realms [[
      define.war_motive "stolen_relic" {}
      define.treaty_kind "open_roads" {}
      define.peace_term "royal_hostages" { applies = function() return true end, impose = function() end }]]
    world:make_treaty("open_roads", rome, veii)
    assert.matches("^Rome and Veii .* a treaty of open roads%.$", last_text(world))
    local war = world:declare_war(rome, veii, { motive = "stolen_relic" })
    assert.matches("of Rome .* Veii, %a+ stolen relic as the cause", last_text(world))
    rome.strength, veii.strength = 9, 0
    for row = 0, 9 do assert.is_true(world:attack(rome, world:cell(10, row))) end
    world:make_peace(war)
    assert.matches("had to accept royal hostages", book_of(world))
  end)

  it("fit any motive that a script gives, with nothing more to go on", function()
    local world, rome, veii = two_realms()
    for _, motive in ipairs {
      "kin", "faith", "lost_province", "deposit", "port", "claim", "famine", "enclave", "ambition", "revolt",
      "independence",
    } do
      local war = world:declare_war(rome, veii, { motive = motive })
      assert.is_true(has(last_text(world), war.name), motive)
      world:make_peace(war)
    end
  end)

  it("count hexes as shires, in a mod's {provinces} too", function()
    local world = two_realms 'define.event "grant" {} define.tale "grant" { wording = "{provinces}, or {land}." }'
    world:emit("grant", { hexes = 40 })
    assert.equal("Forty shires, or forty shires.", last_text(world))
  end)

  it("give a republic no throne, and calls an heir a child or a daughter only if so", function()
    local world, elections = history(1), 0
    for _, event in ipairs(empires.events(world, "reign_ended")) do
      local empire, heir = world.empires[event.actors[1]], nil
      for _, ruler in ipairs(world.rulers) do
        heir = ruler.empire == empire.id and ruler.began == event.turn and ruler or heir
      end
      if empire.government.succession == "election" then
        elections = elections + 1
        assert.is_nil(event.text:find("throne") or event.text:find("House of"), event.text)
      end
      assert.is_true(not has(event.text, "child") or event.turn - heir.born <= 12, event.text)
      assert.is_true(not (has(event.text, "daughter") or has(event.text, " her ")) or heir.sex == "female", event.text)
    end
    assert.is_true(elections > 0)
  end)
end)

describe("the gazetteer", function()
  local function run(more_exports, ...)
    local out = support.temp_dir()
    local result = support.cli(table.move({ "--out", out, "--export", "gazetteer,json" .. more_exports }, 1, 4,
      select("#", ...) + 1, { ... }))
    assert.equal(0, result.status, result.stderr)
    return support.read(out .. "/gazetteer.md"), cjson.decode(support.read(out .. "/world.json")), out
  end
  local made = support.once(function()
    return { run(",save", "standard", "--seed", "3", "--size", "small", "--turns", "220") }
  end)

  it("gives each realm its government, the count of its wars, its allies and its provinces", function()
    local text, world = table.unpack(made())
    local function section(id) return text:match(('<a id="empires%%-%d">(.-)\n#'):format(id)) end
    local fought, allies = {}, 0
    for _, war in ipairs(world.wars) do
      assert.is_true(has(text, ('<a id="wars-%d"></a>%s'):format(war.id, war.name)))
      for _, side in ipairs { war.attackers, war.defenders } do
        for _, id in ipairs(side) do fought[id] = (fought[id] or 0) + 1 end
      end
    end
    for _, empire in ipairs(world.empires) do
      local own, count = section(empire.id), 0
      for number in (own:match("Wars:%*%* ([^%[]*)") or ""):gmatch("%d+") do count = count + number end
      assert.equal(fought[empire.id] or 0, count)
      assert.is_true(not empire.government or has(own, "**Government:** " .. empire.government))
    end
    for _, treaty in ipairs(world.treaties) do
      if treaty.kind ~= "peace" and not treaty.ended then
        allies = allies + 1
        assert.matches(("(#empires-%d) (since %d)"):format(treaty.parties[2], treaty.signed),
          section(treaty.parties[1]), 1, true)
      end
    end
    for _, province in ipairs(world.provinces) do
      assert.is_true(has(text, ('<a id="provinces-%d"></a>%s'):format(province.id, province.name)))
      local owner = world.empires[province.empire]
      assert.is_true(not owner or owner.size == 0 or has(section(owner.id), ("(#provinces-%d)"):format(province.id)))
    end
    assert.is_true(allies > 0 and #world.wars > 10)
  end)

  it("tells a past year as a run that stopped there does", function()
    local function history_in(text)
      local lines = { text:match("\n## Wars.-\n## Peoples") }
      for label, line in text:gmatch("\n%- %*%*(%a+):%*%* ([^\n]*)") do lines[#lines + 1] = label .. line end
      return lines
    end
    local past = run("", "resume", made()[3] .. "/world.wgs", "--year", "150")
    local stopped = run("", "standard", "--seed", "3", "--size", "small", "--turns", "150")
    assert.is_true(has(past, "**Wars:**") and has(past, "**Dynasties:**"))
    assert.same(history_in(stopped), history_in(past))
  end)
end)
