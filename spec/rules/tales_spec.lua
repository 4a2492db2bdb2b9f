-- Replays histories, and holds what each tale says against the world at that moment.
local empires = require("spec.support.empires")
local support = require("spec.support")

local function says(entry, name)
  return entry.text:lower():find(name:lower(), 1, true) ~= nil
end

local function touch(world, a, b)
  for cell in world:cells(world.empire:is(a)):each() do
    for _, neighbor in ipairs(world:neighbors(cell)) do
      if world.empire[neighbor] == b then return true end
    end
  end
  return false
end

local function town_stands(world, event, entry)
  local town = world.towns[event.town]
  assert(town.cell == entry.cell and not town.abandoned and world.houses[town.cell] > 0)
  return town
end

-- By the kind of event. chronicle_spec.lua checks the empires' against each year's map too.
local TRUE_OF = {
  empire_founded = function(world, event) assert(world.empire[event.cell] == event.empire) end,
  empire_split = function(world, event)
    assert(world:count(world.empire:is(event.empire)) == event.hexes)
    local old, new = world.empires[event.rival], world.empires[event.empire]
    assert(event.cause ~= "culture" or old.culture ~= new.culture)
    assert(event.cause ~= "faith" or world.faith[old.cell] ~= world.faith[new.cell])
    assert(event.cause ~= "hardship" or not event.because or world.events[event.because].actors[1] == event.rival)
  end,
  empire_great = function(world, event) assert(world:count(world.empire:is(event.empire)) == event.hexes) end,
  empire_fell = function(world, event) assert(world:count(world.empire:is(event.empire)) == 0) end,
  colony_founded = function(world, event) assert(world.empire[event.cell] == event.empire) end,
  capital_lost = function(world, event)
    assert(world.empire[event.cell] == event.rival and world.empire[world.empires[event.empire].cell] == event.empire)
  end,
  capital_destroyed = function(world, event) assert(world.houses[event.cell] == 0) end,
  war_declared = function(world, event, entry)
    local war = world.wars[entry.war]
    assert(war.began == world.turn and war.attackers[1] == event.empire and war.defenders[1] == event.rival)
    assert(says(entry, war.name) and says(entry, world:ruler_of(event.empire).name) and entry.cause == war.motive)
    assert(not event.resource or says(entry, event.resource.name) and world:count(world.province:is(event.province)
      & world.resource:is(event.resource) & world.empire:is(event.rival)) > 0)
  end,
  battle = function(world, event, entry)
    assert(not world.wars[entry.war].ended and world:at_war(event.empire, event.rival))
    assert(event.cause ~= "town" or says(entry, world.towns[world.town[event.cell]].name))
    assert(world.empire[event.cell] == event.empire)
  end,
  treaty_signed = function(world, event, entry)
    local treaty = world.treaties[entry.treaty]
    assert(treaty.signed == world.turn and treaty.kind == event.cause)
    for _, id in ipairs(treaty.parties) do assert(says(entry, world.empires[id].name)) end
  end,
  land_noted = function(world, event, entry)
    local cell, cause, is_theirs = entry.cell, event.cause, world.empire:is(event.empire)
    assert(world:cells(world:disk(cell, cause == "wonder" and 2 or 0)):count(is_theirs) > 0)
    assert(cause ~= "wonder" and cause ~= "ruin" or world.site[cell] == cause)
    assert(cause ~= "wildfire" and cause ~= "thunderstorm" or world.disaster[cell].name == cause)
    assert(not event.town or world:distance(world.towns[event.town].cell, cell) <= 2)
    local counted = cause == "villages" and world.houses:gt(0) or event.resource and world.resource:is(event.resource)
    for _, other in ipairs(counted and world:empires_living() or {}) do
      assert(world:count(counted & world.empire:is(other.id)) <= world:count(counted & is_theirs))
    end
    assert(cause ~= "villages" or event.count == world:count(counted & is_theirs))
  end,
  war_ended = function(world, event, entry)
    if event.war then
      local peace = world.treaties[entry.treaty] or { provinces = {}, terms = {} }
      assert(world.wars[entry.war].ended == world.turn)
      assert(not peace.provinces[1] or says(entry, world.provinces[peace.provinces[1]].name))
      return assert(says(entry, "tribute") == (peace.terms[1] == "tribute"))
    end
    assert(not says(entry, "luck") or event.cause == "fortune" and event.margins.fortune > 0)
    assert(event.outcome ~= "peace" or event.apart == not touch(world, event.empire, event.rival))
    assert(not (event.apart and entry.text:find("border of")) and not entry.text:find("treaty"))
    for _, margin in pairs(event.margins) do assert(margin <= math.max(event.margins[event.cause], 0)) end
  end,
  great_disaster = function(world, event)
    local theirs = world:cells(world:disk(event.cell, 3)):count(world.surface.land & world.empire:is(event.empire))
    assert(event.hexes <= theirs)
  end,
  town_grew = function(world, event, entry)
    local town = town_stands(world, event, entry)
    assert(town.population >= 10000 and town.population == event.population)
    assert(event.cause ~= "capital" or world.empires[world.empire[town.cell]].cell == town.cell)
    assert(event.cause ~= "water" or world.by_sea[town.cell] or world.river[town.cell] > 0)
  end,
  harvest_failed = function(world, event, entry) assert(town_stands(world, event, entry) and event.share >= 0.25) end,
  town_stricken = function(world, event)
    assert(world.towns[event.town].suffered.cause == event.cause)
    assert(not event.source or world.towns[event.source].suffered.cause == event.cause)
  end,
  outbreak_ended = function(_, event) assert(event.towns > 1 and event.dead > 0) end,
  town_abandoned = function(world, event) assert(world.houses[event.cell] == 0) end,
  route_opened = function(world, event, entry)
    local route = world.routes[event.route]
    assert(says(entry, world.towns[route.from].name) and says(entry, world.towns[route.to].name) and not route.closed)
  end,
  reign_ended = function(world, event, entry)
    local ruler, heir = world.rulers[event.ruler], world.rulers[event.heir]
    assert(ruler.ended == world.turn and heir.began == world.turn and ruler.empire == heir.empire
      and says(entry, ruler.name))
    assert((ruler.dynasty == heir.dynasty) == (event.cause == "death") or ruler.dynasty == "House of " .. heir.name)
  end,
  faith_founded = function(world, event)
    assert(world.faith[event.cell] == event.faith and world.townsfolk[event.cell] > 0)
  end,
  empire_converted = function(world, event) assert(world.faith[world.empires[event.empire].cell] == event.faith) end,
  faith_ended = function(world, event) assert(world:count(world.faith:is(event.faith)) == 0) end,
}

local function check_places(world, entry)
  for _, place in ipairs(world.places) do
    if place.title:find(" ") and entry.text:find(place.title .. "%f[%W]") then
      assert(world:cells(world:disk(entry.cell, 1)):count(world.place:is(place.id) | world.landmark:is(place.id)) > 0)
    end
  end
end

local function replay(options, seen)
  options.script = (options.script or "") .. [[
    local later = { "_last_rulers", "prophets", defined("family", "wars") and "war_revolts" or nil }
    define.hook "check" { on = "any", after = "chronicle", before = later,
    run = function(world, event) if world.state.check then world.state.check(event) end end }]]
  local world = support.world(options)
  function world.state.check(event)
    local entry = event.id and world.events[event.id]
    if not entry then return end
    local ok, problem = pcall(function()
      TRUE_OF[event.kind](world, event, entry)
      check_places(world, entry)
      assert(not entry.because or world.events[entry.because].turn <= entry.turn)
      assert(not entry.text:find("[{}|]") and not entry.text:find(" the the ") and not entry.text:find("  "))
    end)
    if not ok then error(("%d %s: %s"):format(world.turn, entry.text, problem)) end
    seen[event.kind] = true
  end
  support.advance(world, 500)
  world.state.check = nil
  return world
end

local replayed = support.once(function() return replay({ size = "standard", seed = "b" }, {}) end)

describe("every tale", function()
  it("is true in its year, and some follow from others #slow", function()
    local world, chained = replayed(), 0
    for _, entry in ipairs(world.events) do chained = chained + (entry.because and 1 or 0) end
    assert.is_true(chained > 10)
  end)

  it("is so in several histories, which hold every kind #slow", function()
    local seen = {}
    for _, seed in ipairs { "b", "c", 1, 2 } do replay({ seed = seed }, seen) end
    replay({ seed = 3, script = 'remove.family "wars"' }, seen)
    for kind in pairs(TRUE_OF) do assert.is_true(seen[kind], kind) end
  end)
end)

describe("the prose", function()
  it("counts only land as shires", function()
    local world, env = empires.plain("40x20")
    local disk = world:cells(world:disk(world:cell(20, 10), 2))
    disk:slice(6):set(world.surface, "lake")
    world:found_empire { cells = world.all }
    support.advance(world, 40)
    local heard = world:emit("disaster_struck", {
      disaster = env.rules.disaster.flood, cells = disk, hexes = #disk, houses = 0,
    })
    assert.same({ 19, 16 + math.ceil(5 / 4) }, { heard.hexes, empires.events(world, "great_disaster")[1].weight })
  end)

  it("gives an article only to a title that needs one", function()
    local world = empires.plain("9x9", nil, 'patch.tale "founding" { wording = "hail {empire_title}!" }')
    local texts = {}
    for cell, title in ipairs { "Carthage", "New Carthage", "The Hansa", "Roman Empire", "Kingdom of Ur" } do
      world:found_empire { cell = cell, title = title }
      texts[cell] = world.events[#world.events].text:sub(6, -2)
    end
    assert.same({ "Carthage", "New Carthage", "The Hansa", "the Roman Empire", "the Kingdom of Ur" }, texts)
  end)

  it("does not call a free city its own capital", function()
    local world, env = empires.plain("9x9")
    local city = world:found_empire { cells = world.all, name = "Tyre", capital = "Tyre", city_state = true }
    for _ = 1, 4 do
      world:emit("capital_destroyed", {
        disaster = env.rules.disaster.blaze, cause = "blaze", cell = 1, empire = 1, city = city.name,
      })
      assert.is_nil(world.events[#world.events].text:find("capital"))
    end
  end)

  it("uses no wording twice in 500 years, outside the stories of wars", function()
    local world, told = replayed(), {}
    local book = support.read(support.export(world, "chronicle") .. "/chronicle.md")
    book = book:gsub("[^\n]+", function(paragraph)
      for _, war in ipairs(world.wars) do
        if paragraph:find(war.name, 1, true) then return "" end
      end
    end)
    local twins = {}
    for _, entry in ipairs(world.events) do twins[entry.text] = (twins[entry.text] or 0) + 1 end
    for _, entry in ipairs(world.events) do
      if entry._wording and twins[entry.text] == 1 and book:find(entry.text:sub(2), 1, true) then
        assert.is_nil(told[entry._wording], entry.text)
        told[entry._wording] = true
      end
    end
    assert.is_not_nil(next(told))
  end)

  it("makes a short book of a very long run", function()
    local world = support.world { size = "duel", turns = 600, script = [[
      patch.tuning "chronicle" { shortest_era = 5, longest_era = 10, most_eras = 2 }]] }
    local _, chapters = support.read(support.export(world, "chronicle") .. "/chronicle.md"):gsub("%*Years ", "")
    assert.is_true(chapters == 2 and #world.state.eras <= 32)
  end)

  it("coins nothing obscene", function()
    local world = support.world { size = "standard" }
    for key = 1, 3000 do
      local name = world:coin_name(key * 37 % world.cell_count, world:rng("n", key), key % 2 == 0 and "person"
        or "place")
      for _, word in ipairs { "kunt", "cunt", "fuk", "fuck", "shit", "nig", "rape" } do
        assert.is_nil(name:lower():find(word), name)
      end
    end
  end)
end)
