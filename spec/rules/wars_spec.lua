-- The verbs of war and peace, and the kinds that mods add to, on a plain where rulers choose nothing.
local cjson = require("cjson")
local empires = require("spec.support.empires")
local support = require("spec.support")

local QUIET = [[patch.tuning "wars" {
  quarrels = 0, alliances = 0, weariness = 0, decisive_peace = 0, succession_peace = 0, marriages = 0, risings = 0,
  annexation = 0, ally_defends = 1, ally_attacks = 1,
}
]]

-- Three realms side by side, from the strongest to the weakest.
local function three(script)
  local world = empires.plain_at_peace("45x14", "spread_chance = 0.15",
    QUIET .. empires.strengths("3, 2, 1") .. (script or ""))
  for place, name in ipairs { "Ur", "Tyre", "Kish" } do
    world:found_empire { name = name, cell = world:cell(15 * place - 8, 7), cells = (world.x // 15):is(place - 1) }
  end
  support.advance(world, 1)
  return world, world.empires[1], world.empires[2], world.empires[3]
end

local function state_of(world) return support.read(support.export(world, "json") .. "/world.json") end

describe("a war", function()
  it("is the only time that neighbours fight, and only its enemies do", function()
    local world, ur, tyre, kish = three()
    support.advance(world, 10)
    assert.same({ 210, 210, 210 }, { ur.size, tyre.size, kish.size })
    local war = world:declare_war(ur, tyre)
    support.advance(world, 6)
    assert.same({ { 1 }, { 2 }, "script", 11 }, { war.attackers, war.defenders, war.motive, war.began })
    assert.is_true(ur.size > 225 and ur.size + tyre.size == 420 and kish.size == 210)
    assert.same({ true, false }, { world:at_war(tyre, ur), world:at_war(tyre, kish) })
  end)

  it("ends in a peace that cedes whole provinces, gives back the rest, and holds", function()
    local world, ur, tyre = three()
    local before, war = world:snapshot(world.empire), world:declare_war(ur, tyre)
    local owners = {}
    for id, province in ipairs(world.provinces) do owners[id] = province.empire end
    support.advance(world, 8)
    local treaty = world:make_peace(war)
    assert.same({ "peace", war.id, { 1, 2 }, "victory" }, { treaty.kind, treaty.war, treaty.parties, war.outcome })
    assert.is_true(#treaty.provinces > 0)
    for _, id in ipairs(treaty.provinces) do owners[id] = "ceded" end
    for cell = 0, world.cell_count - 1 do
      local owner, now = owners[world.province[cell]], world.empire[cell]
      if before[cell] == 2 and owner ~= 1 then assert.equal(owner == "ceded" and 1 or 2, now) end
    end
    local size = ur.size
    support.advance(world, 10)
    assert.equal(size, ur.size)
  end)

  it("brings in allies and vassals, and tears up the treaties of the two", function()
    local world, ur, tyre, kish = three()
    local pact = world:make_treaty("alliance", ur, tyre)
    world:make_treaty("vassalage", tyre, kish)
    local war = world:declare_war(ur, tyre)
    assert.same({ { 1 }, { 2, 3 }, 1 }, { war.attackers, war.defenders, pact.ended })
  end)

  it("ends with the fall of a leader, as do its treaties", function()
    local world, ur, tyre, kish = three()
    local war, pact = world:declare_war(tyre, kish), world:make_treaty("marriage", ur, kish)
    for _ = 1, 200 do support.advance(world, kish.fell and 0 or 1) end
    assert.same({ "conquest", 2, kish.fell, kish.fell }, { war.outcome, war.winner, war.ended, pact.ended })
  end)

  it("is numbered after its namesakes, and follows a rename", function()
    local world, ur, tyre = three()
    local first = world:declare_war(ur, tyre)
    world:make_peace(first)
    local second = world:declare_war(ur, tyre)
    world:rename(tyre, "Sidon")
    assert.same({ "Sidon War", "Second Sidon War" }, { first.name, second.name })
  end)
end)

describe("a verb", function()
  it("refuses the impossible with its reason, and changes nothing", function()
    local world, ur, tyre, kish = three()
    local over = world:declare_war(ur, kish)
    local truce = world:make_peace(over)
    world:end_treaty(truce)
    world:annex(tyre, kish)
    world:declare_war(ur, tyre)
    local home, before = world.provinces[world.province[ur.cell]], state_of(world)
    for _, case in ipairs {
      { "Kish has fallen", "declare_war", ur, kish }, { "one empire", "declare_war", ur, ur },
      { "at war already", "declare_war", tyre, ur }, { "war is over", "make_peace", over },
      { "at war", "make_treaty", "alliance", ur, tyre }, { "Kish has fallen", "make_treaty", "alliance", kish, ur },
      { "has ended", "end_treaty", truce }, { "has fallen", "cede", home, kish }, { "already", "cede", home, ur },
      { "has fallen", "attack", kish, ur.cell }, { "already", "attack", ur, ur.cell }, { "fallen", "annex", ur, kish },
    } do
      local result, reason = world[case[2]](world, table.unpack(case, 3))
      assert.is_nil(result, case[2])
      assert.matches(case[1], reason)
    end
    assert(before == state_of(world))
  end)

  it("is not bound by a truce", function()
    local world, ur, tyre = three()
    local truce = world:make_peace(world:declare_war(ur, tyre))
    assert.equal(2, world:declare_war(tyre, ur).id)
    assert.equal(world.turn, truce.ended)
  end)

  it("cedes a province whole, by a treaty", function()
    local world, ur, _, kish = three()
    local province = world.provinces[world.province[world:cell(44, 0)]]
    local hexes, treaty = world:count(world.province:is(province.id)), world:cede(province, ur)
    assert.same({ "cession", { 1, 3 }, { province.id } }, { treaty.kind, treaty.parties, treaty.provinces })
    assert.same({ 210 + hexes, 210 - hexes, 1, 3 }, { ur.size, kish.size, province.empire, province.former })
  end)

  it("attacks a hex, and declares war if need be", function()
    local world, ur, tyre = three()
    assert.is_false(world:attack(tyre, world:cell(14, 3)))
    assert.is_true(world:at_war(ur, tyre) and world:attack(ur, world:cell(15, 3)))
    assert.same({ 211, 1 }, { ur.size, #world.wars })
  end)

  it("takes an entry or its id", function()
    local world, ur, tyre = three()
    assert.equal(3, world:declare_war(1, tyre, { province = world.provinces[3], motive = "kin" }).goal)
    assert.equal(world:empire_advantages(ur), world:empire_advantages(1))
    world:move_capital(1, 0)
    assert.equal(0, ur.cell)
  end)

  it("gives nothing to a forgotten empire", function()
    local world, ur, tyre, kish = three 'remove.system "fixed" patch.tuning "empires" { most_listed = 1 }'
    world:annex(tyre, kish)
    assert.is_nil(world:give_province(1, kish))
    support.advance(world, 2)
    world:split_empire(ur)
    support.advance(world, 2)
    assert.is_true(world.empires[3].forgotten)
    local before = state_of(world)
    assert.matches("forgotten", select(2, world:give_land({ 0 }, 3)))
    assert.matches("fallen", select(2, world:give_province(1, 3)))
    assert.matches("fallen", select(2, world:split_empire(3)))
    assert(before == state_of(world))
  end)

  it("cedes a province that is new, or that the taker occupies whole", function()
    local world, ur, tyre, kish = three()
    local old = world.provinces[world.province[world:cell(37, 7)]]
    local new = world:found_province { old.cell }
    assert.equal(old.id, world.province[old.cell])
    assert.same({ 1, 3 }, world:cede(new, ur).parties)
    assert.equal(1, world.empire[new.cell])

    world:declare_war(tyre, kish)
    world:give_land(world.province:is(old.id), tyre)
    assert.matches("holds none", select(2, world:cede(old, ur)))
    assert.same({ { 2, 3 }, 2 }, { world:cede(old, tyre).parties, old.empire })
  end)

  it("takes no hex if a hook ends the war that it declares", function()
    local world, ur = three [[define.hook "veto" {
      on = "war_declared", run = function(world, event) world:make_peace(event.war) end,
    }]]
    assert.is_false(world:attack(ur, world:cell(15, 3)))
    assert.equal(210, ur.size)
  end)

  it("imposes no terms if a hook takes the war up again", function()
    local world, ur, tyre = three [[
      define.peace_term "hostages" {
        applies = function() return true end, impose = function(peace) peace.loser.hostages = true end,
      }
      define.hook "feud" { on = "war_ended", run = function(world) world:declare_war(2, 1) end }]]
    local war = world:declare_war(ur, tyre)
    support.advance(world, 4)
    world:make_peace(war)
    assert.same({ "victory", true }, { war.outcome, world:at_war(ur, tyre) })
    assert.is_nil(tyre.hostages)
  end)

  it("finds an entry by its name, or gives the nearest", function()
    local world, _, tyre = three()
    assert.equal(tyre, world:find("empires", "Tyre"))
    assert.matches('"Tire".*Tyre', tostring(select(2, pcall(world.find, world, "empires", "Tire"))))
  end)
end)

describe("a realm with no hex for a town", function()
  it("joins its largest neighbour", function()
    local world, _, tyre, kish = three()
    world:give_land(world.x:is(30), tyre)
    kish._named = nil
    world:emit("_court_unseated", { empire = kish.id })
    assert.same({ 420, "union", world.turn }, { tyre.size, world.treaties[1].kind, kish.fell })
  end)
end)

describe("a passive empire", function()
  local EAGER = 'patch.tuning "wars" { quarrels = 1, misjudgement = 0 }\n'
  local PLAYER = [[define.hook "player" {
    on = "empire_founded", run = function(world) world.empires[1].passive = true end,
  }]]

  it("starts no war, and takes no hex even when attacked", function()
    local world, ur = three(EAGER)
    support.advance(world, 30)
    assert.is_true(ur.size > 210)

    world, ur = three(EAGER .. PLAYER)
    support.advance(world, 30)
    assert.is_true(#world.wars > 0)
    for _, war in ipairs(world.wars) do assert.same({ 2 }, war.attackers) end
    world:declare_war(2, ur)
    support.advance(world, 10)
    assert.equal(210, ur.size)
  end)

  it("makes no landing", function()
    local world, ur, _, kish = three('patch.tuning "wars" { landing = 1 }')
    world:cells(world.x:is(44)):set(world.surface, "sea")
    local war = world:declare_war(ur, kish, { province = world.province[world:cell(43, 7)] })
    war._is_overseas, ur.passive = true, true
    support.advance(world, 3)
    assert.equal(210, ur.size)
    ur.passive = false
    support.advance(world, 1)
    assert.is_true(ur.size > 210)
  end)

  it("makes no alliance", function()
    local FRIENDLY = 'patch.tuning "wars" { alliances = 1 }\n'
    for script, parties in pairs { [FRIENDLY] = 2, [FRIENDLY .. PLAYER] = 1 } do
      local world = three(script)
      support.advance(world, 20)
      assert.equal(parties, #world.treaties)
    end
  end)
end)

describe("a mod", function()
  it("forbids conquest by its odds, with wars or without", function()
    local HOLY = [[define.conquest_odds "holy" { factor = function(_, loser) return loser.id == 2 and 0 or 1 end }]]
    local world, ur, tyre, kish = three(HOLY)
    world:declare_war(ur, tyre)
    world:declare_war(tyre, kish)
    support.advance(world, 6)
    assert.is_true(ur.size == 210 and kish.size < 210)
    assert.same({ nil, "a rule forbids that conquest" }, { world:attack(ur, tyre.cell) })

    world = empires.plain("45x14", "spread_chance = 0.15", empires.strengths("3, 2, 1") .. HOLY)
    for place = 0, 2 do world:found_empire { cells = (world.x // 15):is(place) } end
    support.advance(world, 10)
    assert.is_true(world.empires[1].size == 210 and world.empires[3].size < 210)
  end)

  it("adds a motive and a term of peace", function()
    local world = three [[
      patch.tuning "wars" { quarrels = 1, misjudgement = 0 }
      for _, name in ipairs { "enclave", "ambition", "lost_province" } do remove.war_motive(name) end
      define.war_motive "insult" { chance = 1, names = "War of the Ear", holds = function() return true end }
      define.peace_term "hostages" {
        applies = function() return true end, impose = function(peace) peace.loser.hostages = peace.winner.id end,
      }]]
    support.advance(world, 8)
    local war = world.wars[1]
    assert.same({ "insult", "War of the Ear" }, { war.motive, war.name })
    world:make_peace(war)
    assert.equal(war.attackers[1], world.empires[war.defenders[1]].hostages)
  end)

  it("makes elves in one declaration", function()
    local world = support.world { size = "duel", turns = 400, script = [[
      define.government "council" {
        titles = { "Glade of {name}", "Wood of {name}", "Forest of {name}" }, succession = "election",
      }
      define.culture_type "elves" { priority = 99, on = {}, government = "council", lifespan = 700 }]] }
    local oldest = 0
    for _, ruler in ipairs(world.rulers) do
      local empire = world.empires[ruler.empire]
      if not empire.city_state then
        assert.same({ "council" }, { empire.government.name, ruler.parent })
        assert.is_truthy(empire.great or empire.title:find("^Glade") or empire.title:find("^Wood")
          or empire.title:find("^Forest"))
        oldest = math.max(oldest, (ruler.ended or world.turn) - ruler.born)
      end
    end
    assert.is_true(oldest > 500)
  end)
end)

describe("the standard world", function()
  local usual = support.once(function() return support.world { seed = 2, turns = 300 } end)

  it("seats every realm in a standing town, and gives it a title that fits its size #slow", function()
    local world = usual()
    for _, empire in ipairs(world:empires_living()) do
      assert.is_true(empire.size < 10 or world.townsfolk[empire.cell] > 0 and world.houses[empire.cell] > 0)
      assert.is_false(empire.peak < 10 and empire.title:find("Kingdom") ~= nil)
    end
  end)

  it("elects in a republic, crowns children in a monarchy, and numbers namesakes", function()
    local world, names, children, heirs = usual(), {}, 0, 0
    for _, ruler in ipairs(world.rulers) do
      local key = ruler.empire .. ruler.name
      assert.is_nil(names[key], key)
      names[key] = true
      assert.is_true(not ruler.parent or world.empires[ruler.empire].government.succession == "birth")
      heirs = heirs + (ruler.parent and 1 or 0)
      children = children + (ruler.parent and ruler.began - ruler.born < 14 and 1 or 0)
    end
    assert.is_true(children > 0 and children < heirs / 3)
  end)

  it("trades no resource that history does not know", function()
    local goods = 0
    for _, route in ipairs(usual().routes) do
      for _, name in ipairs(route.goods) do
        goods = goods + 1
        assert.is_false(name == "uranium" or name == "oil" or name == "aluminum" or name == "coal")
      end
    end
    assert.is_true(goods > 50)
  end)

  it("runs with one empire or none", function()
    for count = 0, 1 do
      local world = empires.plain_at_peace("20x10", "spread_chance = 0.15")
      if count > 0 then world:found_empire { cell = 50 } end
      support.advance(world, 30)
      assert.same({ 0, 0 }, { #world.wars, #world.treaties })
      assert.matches("Chronicle", support.read(support.export(world, "chronicle,gazetteer") .. "/chronicle.md"))
    end
  end)

  it("leaves Earth's ice and great deserts mostly empty #slow", function()
    local earth = support.shared("data/earth/earth.png")
    if not earth then return pending("../shared is absent") end
    local world = support.world { heightmap = earth, turns = 500 }
    for _, town in ipairs(world.towns) do
      assert.is_true(town.abandoned ~= nil or town.population < 10000 or world.temperature[town.cell] > -5, town.name)
    end
    assert.is_true(world:cells { biome = { "hot_desert", "glacier" } }:mean(world.empire:gt(0)) < 0.5)
  end)

  it("passes the independent checkers #slow", function()
    local files = {}
    if not support.shared("tools/check_wars.py") then return pending("../shared is absent") end
    for seed = 101, 108 do
      files[#files + 1] = support.export(support.world { seed = seed, turns = 500 }, "json") .. "/world.json"
    end
    for _, checker in ipairs { "wars", "peoples", "world" } do
      local result = support.shell { support.shared("tools/check_" .. checker .. ".py"), table.unpack(files) }
      assert.equal(0, result.status, result.stdout)
    end
  end)
end)

it("says that there is no province to cede before the first turn", function()
  local world = empires.plain_at_peace("45x14", "", "")
  assert.error_matches(function() world:cede(world.provinces[3], 1) end, "`provinces`.*still empty on turn 0")
end)

describe("a save of 1.1.0", function()
  local function resumed(...)
    local out = support.temp_dir()
    local run = support.cli { "resume", "spec/saves/1.1.0.wgs", "--turns=150", "--export=json", "--out", out, ... }
    assert.equal(0, run.status, run.stderr)
    return cjson.decode(support.read(out .. "/world.json"))
  end

  it("goes on without the new families, and with them", function()
    assert.is_nil(resumed().wars)
    local world = resumed("--current-rules")
    assert.is_true(#world.wars > 0 and #world.provinces > 0 and #world.treaties > 0)
    for _, empire in ipairs(world.empires) do assert.is_truthy(empire.fell or empire.government) end
  end)
end)
