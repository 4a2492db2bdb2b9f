-- The verbs of war and peace. They refuse only the impossible: truces and goodwill bind the rulers, and not a script.
local arguments = require "common.arguments"
local peace = require "wars.peace"
local treaties = require "wars.treaty"
local wars = require "wars.war"

---@param world World
---@param first any
---@param second any
---@return Empire a, Empire b, string? problem
local function two_empires(world, first, second)
  local a, b = arguments.entry(world, "empires", first), arguments.entry(world, "empires", second)
  for _, empire in ipairs { a, b } do
    if empire.fell or empire.forgotten then return a, b, (empire.name or "that empire") .. " has fallen" end
  end
  return a, b, a == b and "those are one empire" or nil
end

local WAR_FIELDS = { motive = "string", province = "number" }

define.action "declare_war" {
  doc = "world:declare_war(a, b, { motive, province }) returns the war, or nil and why not. It ends their treaties.",
  run = function(world, first, second, given)
    if type(given) == "table" and type(given.province) == "table" then
      local own = { province = arguments.entry(world, "provinces", given.province).id }
      for field, value in pairs(given) do own[field] = own[field] or value end
      given = own
    end
    local fields = arguments.fields("declare_war", given, WAR_FIELDS)
    local motive = fields.motive and arguments.rule("war_motive", fields.motive)
    local province = fields.province and arguments.entry(world, "provinces", fields.province)
    local a, b, problem = two_empires(world, first, second)
    if problem or wars.between(world, a, b.id) then return nil, problem or "they are at war already" end
    local data = { cause = motive and motive.name or "script", province = province and province.id }
    return wars.declare(world, a, b, data)
  end,
}

define.action "make_peace" {
  doc = "world:make_peace(war) ends it on the terms that its score earns. It returns the treaty, or nil and why not.",
  run = function(world, given)
    local war = arguments.entry(world, "wars", given)
    if war.ended or war.forgotten then return nil, "that war is over" end
    return peace.make(world, war, "script")
  end,
}

define.action "make_treaty" {
  doc = "world:make_treaty(kind, a, b) returns the treaty, or nil and why not. Of a vassalage, `a` is the lord.",
  run = function(world, name, first, second)
    local kind, a, b, problem = arguments.rule("treaty_kind", name), two_empires(world, first, second)
    if problem or not kind then return nil, problem or "there is no such kind of treaty" end
    local war = wars.between(world, a, b.id)
    if war and kind.name == "peace" and wars.side_of(war, a.id) then return world:make_peace(war) end
    if war then return nil, "they are at war" end
    if kind.name == "cession" then return nil, "a cession needs its province: use world:cede" end
    for _, party in ipairs(kind.name == "vassalage" and { b, a } or {}) do
      local lord = treaties.lord_of(world, party)
      if lord and (party == b or lord == b) then return nil, ("%s is a vassal of %s"):format(party.name, lord.name) end
    end
    if treaties.between(world, a, b, kind.name) then return nil, "they have such a treaty already" end
    local treaty = treaties.sign(world, kind.name, a, b, { reason = "script" })
    if kind.name == "union" then world:annex(a, b) end
    return treaty
  end,
}

define.action "end_treaty" {
  doc = "world:end_treaty(treaty) returns true, or nil and why not.",
  run = function(world, given)
    local treaty = arguments.entry(world, "treaties", given)
    if treaty.ended or treaty.forgotten then return nil, "that treaty has ended" end
    treaties.finish(world, treaty, "script")
    return true
  end,
}

---Owners are counted only now and then, so the listed one may be out of date. An occupied one keeps its title.
---@param world World
---@param province Entry.provinces
---@param held table<integer, integer> its hexes, by their holder's id
---@return integer? id
local function owner_now(world, province, held)
  local listed, most = province.empire, nil
  for id, hexes in pairs(held) do most = id > 0 and hexes > (held[most] or 0) and id or most end
  return listed and (held[listed] or most and world:at_war(listed, most)) and listed or most
end

define.action "cede" {
  doc = "world:cede(province, empire) gives it the owner's hexes there, and the empty ones. It returns the treaty if "
    .. "there was an owner, or else true; or nil and why not.",
  run = function(world, which, to)
    local province, empire = arguments.entry(world, "provinces", which), arguments.entry(world, "empires", to)
    if empire.fell or empire.forgotten then return nil, "the empire has fallen" end
    if province.empire == empire.id then return nil, "the empire owns it already" end
    local land = world:cells(world.province:is(province.id))
    if #land == 0 then return nil, "the province has no land left" end
    local held = land:tally(world.empire)
    local owner = owner_now(world, province, held)
    local cells = land:where(world.empire:is(0, owner or 0))
    if #cells == 0 and not held[empire.id] then return nil, "its owner holds none of it" end
    local treaty = owner and owner ~= empire.id and treaties.sign(world, "cession", empire, world.empires[owner],
      { province = province.id }, { provinces = { province.id }, cell = province.cell })
    world:give_province(province, empire)
    world:give_land(cells, empire, "treaty")
    return treaty or true
  end,
}

define.action "annex" {
  doc = "world:annex(empire, other) gives it all of the other's land, as a union or a peace may.",
  run = function(world, first, second)
    local empire, other, problem = two_empires(world, first, second)
    if problem then return nil, problem end
    for _, province in ipairs(world:provinces_of(other)) do world:give_province(province, empire) end
    world:give_land(world:cells(world.empire:is(other.id)), empire, "treaty")
    return true
  end,
}

patch.action "at_war" { run = function(world, a, b)
  local enemies = arguments.entry(world, "empires", a)._enemies
  return enemies ~= nil and enemies[type(b) == "table" and b.id or b] ~= nil
end }

patch.action "empire_wars" { run = function(world, given)
  local empire, winning = arguments.entry(world, "empires", given), {}
  for enemy, id in pairs(empire._enemies or winning) do
    local war = world.wars[id]
    local side = wars.side_of(war, empire.id)
    if war._score * side > 0 then
      local margins, cause = wars.margins(war, side --[[@as integer]])
      winning[enemy] = {
        war = id, empire = empire.id, rival = enemy, since = war.began, last = war._last, hexes = war._score * side,
        cell = war.cell, cause = cause, margins = margins,
      }
    end
  end
  return winning
end }
