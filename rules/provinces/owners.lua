-- A province belongs to the empire that holds most of it, and only that one settles the rest.
local arguments = require "common.arguments"
local divide = require "provinces.division"

local COUNT_TURNS = 10 -- between counts of who holds what
local SEAT_TURNS = 50  -- between looks for each province's chief town

---@param world World
---@param province Entry.provinces
---@param id integer? of an empire
local function hand_over(world, province, id)
  if province.empire == id then return end
  if province.empire then province.former, province.taken = province.empire, world.turn end
  -- A free city does not settle, so it keeps nobody out.
  province.empire = id --[[@as integer]]
  province._settler = id and not world.empires[id].city_state and id or nil
end

---@param world World
---@param province Entry.provinces
---@param holder integer
---@return boolean whether the owner is an enemy of the holder, and so keeps its title until the peace
local function is_occupied(world, province, holder)
  return defined("family", "wars") and province.empire ~= nil and world:at_war(province.empire, holder)
end

---Also gives each empire its `_provinces`, and each province its `_others`: those who hold a part of it.
---@param world World
local function count_holders(world)
  local provinces, owner = world.provinces, world.province:field("empire")
  local held = world:cells(world.empire:gt(0))
  local strangers, own = held:where(world.empire:ne(owner)), held:tally(world.province, world.empire:is(owner))
  local others, best, most, lands = {}, {}, {}, {}
  for _, part in ipairs(strangers:transfers(-world.province, world.empire)) do
    local id = -part.from
    others[id] = others[id] or {}
    table.insert(others[id], part.to)
    if part.hexes > (most[id] or own[id]) then best[id], most[id] = part.to, part.hexes end
  end
  for id, province in provinces:each() do
    local holder = best[id]
    if holder and not is_occupied(world, province, holder) then
      hand_over(world, province, holder)
    elseif not own[id] then
      hand_over(world, province, nil)
    end
    local empire = province.empire
    if others[id] or province._others then province._others = others[id] end
    if empire then
      lands[empire] = lands[empire] or {}
      table.insert(lands[empire], id)
    end
  end
  for _, empire in ipairs(world:empires_living()) do empire._provinces = lands[empire.id] end
end

---@param world World
local function move_seats(world)
  for cell in world:cells(world.townsfolk:gt(0)):each() do
    local province = world.provinces[world.province[cell]]
    if province and world.townsfolk[cell] > 2 * world.townsfolk[province.cell] then province.cell = cell end
  end
end

define.system "province_census" {
  doc = "Divides the land on the first turn, and finds who owns each province.",
  after = "empire_strength", before = "empire_advance",
  run = function(world)
    if divide(world) or world.turn % COUNT_TURNS == 1 then count_holders(world) end
    if world.turn % SEAT_TURNS == 0 and defined("family", "towns") then move_seats(world) end
  end,
}

define.hook "_late_provinces" {
  doc = "A history that began without provinces has them before a mod edits it.",
  on = "resumed",
  run = function(world)
    if world.turn > 0 and #world.provinces == 0 and divide(world) then count_holders(world) end
  end,
}

define.hook "_zoomed_provinces" {
  doc = "A province keeps its owner, unless none of that empire lies in the frame.",
  on = "zoomed",
  run = function(world)
    for _, province in world.provinces:each() do
      local owner = world.empires[province.empire]
      if owner and owner.forgotten then province.empire, province._settler = nil, nil end
      province._others = nil
    end
    for _, empire in ipairs(world:empires_living()) do
      empire._provinces = {}
      for place, province in ipairs(world:provinces_of(empire)) do empire._provinces[place] = province.id end
    end
  end,
}

define.hook "_split_provinces" {
  doc = "Rebels own the provinces of which they have taken the most.",
  on = "empire_split",
  run = function(world, event)
    local kept = world:cells(world.empire:is(event.rival)):tally(world.province)
    for id, hexes in pairs(world:cells(world.empire:is(event.empire)):tally(world.province)) do
      local province = world.provinces[id]
      if province and province.empire == event.rival and hexes > (kept[id] or 0) then
        world:give_province(province, event.empire)
      end
    end
  end,
}

define.action "provinces_of" {
  doc = "world:provinces_of(empire) returns a new array of its provinces.",
  run = function(world, given)
    local empire, found = arguments.entry(world, "empires", given), {}
    for _, province in world.provinces:each() do
      if province.empire == empire.id then found[#found + 1] = province end
    end
    return found
  end,
}

define.action "give_province" {
  doc = "world:give_province(province, empire) makes it the owner. No hex changes hands: `cede` does both.",
  run = function(world, which, to)
    local province, empire = arguments.entry(world, "provinces", which), arguments.entry(world, "empires", to)
    if empire.fell or empire.forgotten then return nil, "the empire has fallen" end
    if province.empire == empire.id then return true end
    empire._provinces = empire._provinces or {}
    table.insert(empire._provinces, province.id)
    hand_over(world, province, empire.id)
    return true
  end,
}
