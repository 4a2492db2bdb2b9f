local empires = require("spec.support.empires")
local support = require("spec.support")

local function chronicle(world)
  return support.read(support.export(world, "chronicle") .. "/chronicle.md")
end

local function contains(text, part)
  return text:find(part, 1, true) ~= nil
end

-- Runs a world where neighbours always fight, and keeps each turn's owners, and the events that were emitted.
local function watched(options, turns)
  options.script = [[
    remove.family "wars"
    define.list "heard" { export = false }
    define.hook "hear" { on = { "war_ended", "empire_split" }, run = function(world, event)
      world.heard:add(event)
    end }
  ]]
  local world = support.world(options)
  local maps = { [0] = world.all:values(world.empire) }
  for turn = 1, turns do
    local first = #world.events + 1
    support.advance(world, 1)
    maps[turn] = world.all:values(world.empire)
    for place = first, #world.events do
      assert.equal(turn, world.events[place].turn)
      if world.events[place].kind == "empire_great" then
        assert.equal(world.empire[world.events[place].cell], world.events[place].actors[1])
      end
    end
  end
  return world, maps
end

local function count(map, id)
  return map and empires.sizes(map)[id] or 0
end

-- The hexes that one empire held at the end of a turn, and another at the end of the turn before; and that count
-- with those that it may have lost to a split in the turn that it took them.
local function taken(world, maps, winner, loser, first, last)
  local hexes, handed_on = 0, 0
  for turn = first, last do
    local before = maps[turn - 1]
    for place, id in ipairs(maps[turn]) do
      if id ~= loser and before[place] == loser then
        local owner = world.empires[id]
        hexes = hexes + (id == winner and 1 or 0)
        handed_on = handed_on + (owner.parent == winner and owner.founded == turn and 1 or 0)
      end
    end
  end
  return hexes, hexes + handed_on
end

-- The others may name only a town, a ruler or a faith.
local NAMES_ITS_EMPIRE = {
  empire_founded = true, empire_split = true, empire_great = true, empire_fell = true, capital_lost = true,
  colony_founded = true, war_ended = true, capital_destroyed = true,
}

local function check_against_maps(world, maps)
  local seen, births, falls = {}, {}, {}
  for _, event in ipairs(world.events) do
    local subject, rival, place = event.actors[1], event.actors[2], event.cell + 1
    local before, now, kind = maps[event.turn - 1], maps[event.turn], event.kind
    local label = ("%d %s"):format(event.turn, event.text)
    -- A split later in the same turn may hand the hex on to a new empire.
    local function holds(id)
      local owner = world.empires[now[place]]
      return owner.id == id or owner.parent == id and owner.founded == event.turn
    end
    seen[kind] = true
    assert.is_true(not NAMES_ITS_EMPIRE[kind] or contains(event.text, world.empires[subject].name), label)
    assert.is_nil(event.text:find("[{}%[%]|]"), label)
    assert.is_string(event.cause, label)
    if kind == "empire_founded" or kind == "empire_split" then
      assert.is_true(count(before, subject) == 0 and now[place] == subject, label)
      assert.same({ world.empires[subject].parent }, { rival or 0 }, label)
      births[subject] = event.turn
    elseif kind == "empire_fell" then
      assert.is_true(before[place] == subject and count(now, subject) == 0 and holds(rival), label)
      falls[subject] = event.turn
    elseif kind == "capital_lost" then
      assert.is_true(holds(rival) and count(now, subject) > 0, label)
      assert.is_true(before[place] == subject or event.cause == "split", label)
    elseif kind == "colony_founded" then
      assert.is_true(holds(subject) and before[place] == (rival or 0), label)
    elseif kind == "great_disaster" or kind == "capital_destroyed" then
      assert.equal(subject, before[place], label)
    end
  end
  for id, empire in ipairs(world.empires) do assert.same({ empire.founded, empire.fell }, { births[id], falls[id] }) end

  local last_war = {}
  for _, event in ipairs(world.heard) do
    if event.kind == "war_ended" then
      local pair = event.empire .. " " .. event.rival
      local least, most = taken(world, maps, event.empire, event.rival, event.since, event.last)
      assert.is_true(event.hexes >= least and event.hexes <= most, ("%s: %d, not %d"):format(pair, event.hexes, least))
      assert.is_true(event.since > (last_war[pair] or 0), "a war was told twice")
      assert.equal(0, (taken(world, maps, event.empire, event.rival, event.last + 1, event.turn)))
      last_war[pair] = event.last
    elseif event.kind == "empire_split" then
      assert.equal(event.hexes, count(maps[event.turn], event.empire))
    end
  end
  return seen
end

describe("the events", function()
  it("agree with the map", function()
    local seen = check_against_maps(watched({ size = "small", seed = 5 }, 500))
    for _, kind in ipairs {
      "empire_founded", "empire_split", "empire_fell", "capital_lost", "colony_founded", "war_ended",
    } do
      assert.is_true(seen[kind], kind)
    end
  end)

  it("agree with the map on the default size #slow", function()
    for seed = 1, 3 do check_against_maps(watched({ seed = seed }, 500)) end
  end)

  it("of a shorter run are the first of a longer one, even if it was exported", function()
    local short, long = support.world { size = "duel", turns = 200 }, support.world { size = "duel", turns = 260 }
    local function upto(world, turn)
      local events = {}
      for _, event in ipairs(world.events) do events[#events + 1] = event.turn <= turn and event or nil end
      return events
    end
    assert.same(upto(short, 999), upto(long, 200))
    assert.equal(chronicle(short), chronicle(short))
    support.advance(short, 60)
    assert.equal(chronicle(long), chronicle(short))
  end)

  it("change nothing else in the world", function()
    local told = support.world { size = "duel", turns = 150 }
    local untold = support.world { size = "duel", turns = 150, script = 'remove.hook "chronicle"' }
    assert.same(told.all:values(told.empire), untold.all:values(untold.empire))
    assert.same({ 0, told.empires[#told.empires].name }, { #untold.events, untold.empires[#told.empires].name })
    assert.matches("The World in 150", chronicle(untold))
  end)

  it("tell a run of fights as one war", function()
    local world = empires.plain("40x10", "spread_chance = 0.3", 'remove.family "wars"' .. empires.strengths("1, 0"))
    local winner = world:found_empire { cells = world.x:lt(20), name = "Rome" }
    world:found_empire { cell = 399, cells = world.x:ge(20), name = "Veii" }
    world.resistance = world.x:ge(23) * 100
    support.advance(world, 150)
    local wars = empires.events(world, "war_ended")
    assert.same({ 1, { 1, 2 }, 230 }, { #wars, wars[1].actors, winner.size })
    assert.matches("thirty shires", wars[1].text)
  end)

  it("include a disaster far beyond the usual, once", function()
    local world = support.world { size = "standard", turns = 250 }
    local fertile = world:matches { tile = { "grassland", "forest" } } & world.empire:gt(0)
    local centre, before = world.all:best(fertile:disk_sum(3)), #empires.events(world, "great_disaster")
    world:start_disaster("drought", world:disk(centre, 4))
    support.advance(world, 4)
    local disasters = empires.events(world, "great_disaster")
    assert.same({ before + 1, "drought" }, { #disasters, disasters[#disasters].cause })
    assert.is_true(world:distance(centre, disasters[#disasters].cell) <= 3)
  end)

  it("tell a disaster that goes on growing once", function()
    local world, env = empires.plain("40x20")
    world:found_empire { cells = world.all }
    support.advance(world, 39)
    local function strike(radius)
      support.advance(world, 5 - world.turn % 5)
      local cells = world:cells(world:disk(world:cell(20, 10), radius))
      world:emit("disaster_struck", { disaster = env.rules.disaster.flood, cells = cells, hexes = #cells, houses = 0 })
      return #empires.events(world, "great_disaster")
    end
    assert.same({ 1, 1 }, { strike(2), strike(3) })
  end)
end)

describe("a mod's tale", function()
  local function comet(tale, data)
    return { size = "duel", turns = 20, script = ([[
      define.event "comet" {}
      define.tale "comet" { %s }
      define.hook "sky" { on = "turn", turn = 12, run = function(world) world:emit("comet", { %s }) end }
    ]]):format(tale, data or "") }
  end

  it("is recorded and told", function()
    local tale = 'wording = "a {color} comet [hung|hung] over {empire}."'
    local world = support.world(comet(tale, 'color = "green", empire = 2'))
    local event, sentence = empires.events(world, "comet")[1], "green comet hung over " .. world.empires[2].name .. "."
    assert.same({ 12, "A " .. sentence, { 2 }, world.empires[2].cell },
      { event.turn, event.text, event.actors, event.cell })
    assert.is_true(contains(chronicle(world), " a " .. sentence))
  end)

  it("passes over wordings that the event cannot fill", function()
    local world = support.world(comet('wording = { "{rival} wept.", "{empire} wept.", "the sky burned." }'))
    assert.equal("The sky burned.", empires.events(world, "comet")[1].text)
  end)

  it("can reword a base event", function()
    local world = support.world { size = "duel", script = 'patch.tale "first_realm" { wording = "hail {empire}!" }' }
    assert.equal("Hail " .. world.empires[1].name .. "!", world.events[1].text)
  end)

  it("is warned of, and fails the check, for a misspelt name, unless a mod's own event may have it", function()
    local script = 'patch.tale "colony" { wording = { "{empyre} sailed.", "{empire} sailed." } }'
    local mod = support.write(support.temp_dir() .. "/typo.lua", script)
    for status, result in pairs { [0] = support.cli { "rules", "--mod", mod }, support.cli { "check", mod } } do
      assert.equal(status, result.status)
      assert.matches("typo.lua:1: .*nothing fills in {empyre}. Did you mean {empire}?", result.stderr)
    end
    support.world { size = "duel", turns = 0, script = 'define.event "x" {} define.tale "x" { wording = "{rider}" }' }
  end)

  for words, script in pairs {
    ["red prairie"] = 'define.biome "red_prairie" { color = "#e6475a", on = { surface = "land" } }',
    ["blue moss"] = 'for _, name in ipairs(defined "biome") do patch.biome(name) { title = "Blue moss" } end',
    ["ash field"] = 'define.tile "ash" { title = "Ash field", starts = { surface = "land" } }',
  } do
    it("calls a mod's land by its title: " .. words, function()
      local world = support.world { size = "duel", turns = 0, script = script .. [[
        define.event "seen" {} define.tale "seen" { wording = "{where}" }]] }
      local texts = {}
      for cell in world:cells(world.surface.land):each() do
        texts[#texts + 1] = world.events[world:emit("seen", { cell = cell }).id].text
      end
      local text = table.concat(texts, "\n")
      assert.matches(words, text, 1, true)
      assert.is_nil(text:find("forests") or text:find("grasslands"))
    end)
  end

  it("falls silent when its event is removed", function()
    local world = support.world { size = "duel", turns = 100, script = 'remove.event "empire_founded"' }
    assert.same({}, empires.events(world, "empire_founded"))
    assert.matches("The World in 100", chronicle(world))
  end)

  it("gets a clear error for a mistake", function()
    assert.matches('tale "comet": its wording needs {colour}', support.failure(comet('wording = "a {colour} comet."')))
    assert.matches("its cell must be from 0 to 959", support.failure(comet('wording = "x"', "cell = 5000")))
    assert.matches("weight must be a number", support.failure(comet('wording = "x", weight = function() end')))
    assert.matches('no event "commet"', support.failure { script = 'define.tale "commet" { wording = "x" }' })
  end)
end)

describe("chronicle.md", function()
  local default_history = support.once(function()
    local world = support.world { seed = 1, turns = 500 }
    return world, chronicle(world)
  end)

  it("tells 500 turns in a few pages, by eras, in varied words", function()
    local world, text = default_history()
    local next_year, eras = 1, 0
    local _, words = text:gsub("%S+", "")
    assert.is_true(words > 1000 and words < 3000, words .. " words")
    for first, last in text:gmatch("%*Years (%d+) to (%d+)%*") do
      assert.equal(next_year, tonumber(first))
      next_year, eras = last + 1, eras + 1
    end
    assert.is_true(next_year == 501 and eras >= 4 and eras <= 7)
    local sentences = {}
    for sentence in text:gmatch("%u[^.\n|]+%.") do
      assert.is_nil(sentences[sentence], sentence)
      sentences[sentence] = true
    end
    for _, empire in ipairs(world.empires) do
      assert.is_true(empire.size < 200 or contains(text, "| " .. empire.title .. " |"))
    end
  end)

  it("tells great disasters of several kinds", function()
    local world, text = default_history()
    local kinds = {}
    for _, event in ipairs(empires.events(world, "great_disaster")) do
      if contains(text, event.text:sub(2)) then kinds[event.cause] = true end
    end
    assert.is_true(kinds.flood and (kinds.drought or kinds.wildfire))
  end)

  it("gives examples of the free cities only when it cannot name them all", function()
    local function sentence(city_states)
      local world = support.world { size = "small", set = { city_states = city_states } }
      return chronicle(world):match("Apart from these stood [^.]*"), world.city_states[1].name
    end
    local one, name = sentence(1)
    assert.equal("Apart from these stood one free city: " .. name, one)
    assert.matches("eight free cities, ", (sentence(8)))
  end)

  it("keeps names as text", function()
    local world = support.world { size = "duel", turns = 60, script = [==[
      define.stage "rename" { after = "starts", before = "first_empires", run = function(world)
        world.starts[1].name = '<script>alert("x")</script> *a* [b](c) `d` {rival} [e|f] %1 &amp;\n# g'
      end }
    ]==] }
    local name, text = world.empires[1].name, chronicle(world)
    assert.is_true(contains(world.events[1].text, name))
    assert.is_true(contains(text, [[&lt;script&gt;alert("x")&lt;/script&gt; \*a\* \[b\](c) \`d\` \{rival\} \[e\|f\] %1]]
      .. [[ &amp;amp; \# g]]))
    assert.is_nil(text:gsub("<!%-%- wgsim [^<>]* %-%->\n$", ""):find("[<>]"))
    assert.is_nil(text:find("\n# "))
  end)

  it("is written for a world with no history", function()
    local ocean = support.world { size = "12x8", turns = 90, set = { land = 0, players = 0 } }
    assert.matches("No realm was ever founded", chronicle(ocean))
    local text = chronicle(support.world { size = "duel" })
    assert.matches("In the Beginning", text)
    assert.is_nil(text:find("Years"))
  end)
end)
