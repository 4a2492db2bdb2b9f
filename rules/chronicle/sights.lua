-- Every few years, finds one thing to tell of the land itself: its wonders, ruins, resources, villages or weather.
if not defined("family", "empires") then return end

define.event "land_noted" {
  doc = "Something was at `cell`, in or beside an `empire`. `cause` is wonder, ruin, resource, villages, wildfire "
    .. "or thunderstorm.",
}

local SIGHT = 2          -- steps within which a wonder is seen, and a town uses a resource or a ruin
local LEAST_VILLAGES = 5 -- of a realm whose villages are worth counting

---@alias Sight fun(world: World, noted: table<string, boolean>): string?, table? a key for it, and the event

---@type Sight
local function wonder(world, noted)
  for id, entry in ipairs(defined("family", "placement") and world.wonders or {}) do
    local key = "wonder " .. entry.cell
    local near = entry.name and not noted[key] and world:cells(world:disk(entry.cell, SIGHT)):first(world.empire:gt(0))
    if near then return key, { cause = "wonder", cell = entry.cell, empire = world.empire[near], wonder = id } end
  end
end

---@param world World
---@param cell integer
---@return integer? town the id of one that stands near
local function town_near(world, cell)
  local near = defined("family", "towns") and world:cells(world:disk(cell, SIGHT)):first(world.townsfolk:gt(0))
  return near and world.town[near] or nil
end

---@type Sight
local function ruin(world, noted)
  for _, entry in ipairs(defined("family", "placement") and world.ruins or {}) do
    local empire = world.empire[entry.cell]
    if empire > 0 and not noted["ruin " .. entry.cell] then
      local town = town_near(world, entry.cell)
      return "ruin " .. entry.cell, { cause = "ruin", cell = entry.cell, empire = empire, town = town }
    end
  end
end

---@param resource Rule?
---@return boolean
local function is_prized(resource)
  return resource ~= nil and resource.historical and resource.class ~= "bonus"
end

---@type Sight
local function resource(world, noted)
  if not defined("family", "placement") then return end
  local held = world:cells(tabulate(is_prized, world.resource)):where(world.empire:gt(0))
  for name, hexes in pairs(held:tally(world.resource)) do
    if hexes > 1 and not noted[name] then
      local deposits, owner, most = held:where(world.resource:is(name)), nil, 0
      for id, count in pairs(deposits:tally(world.empire)) do
        if count > most then owner, most = id, count end
      end
      local cell = deposits:first(world.empire:is(owner)) --[[@as integer]]
      return name, { cause = "resource", cell = cell, empire = owner, resource = rules.resource[name] }
    end
  end
end

---@type Sight
local function villages(world, noted)
  if not defined("family", "villages") then return end
  local all, owner, most = world:cells(world.houses:gt(0)), nil, LEAST_VILLAGES - 1
  for id, count in pairs(all:tally(world.empire)) do
    if id > 0 and count > most then owner, most = id, count end
  end
  if not owner or noted["villages " .. owner] then return end
  return "villages " .. owner, { cause = "villages", empire = owner, count = most, share = most / #all }
end

---Fires and storms are too small to be great disasters. The one told is that nearest to people.
---@param name string
---@return Sight
local function weather(name)
  return function(world, noted)
    if not (defined("family", "disasters") and defined("disaster", name)) then return end
    local struck = world:cells(world.disaster:is(name)):where(world.empire:gt(0))
    local cell = struck:best(defined("family", "villages") and world.houses:disk_sum(SIGHT) or world.population)
    local key = cell and name .. world.empire[cell]
    if not cell or noted[key] then return end
    return key, { cause = name, cell = cell, empire = world.empire[cell], town = town_near(world, cell) }
  end
end

local SIGHTS, EVERY = { wonder, ruin, weather "wildfire", resource, weather "thunderstorm", villages }, 17

define.hook "_sights" {
  on = "turn", every = EVERY,
  run = function(world)
    world.state._noted = world.state._noted or {}
    local key, event = SIGHTS[world.turn // EVERY % #SIGHTS + 1](world, world.state._noted)
    if not key then return end
    world.state._noted[key] = true
    world:emit("land_noted", event)
  end,
}
