-- Empires spread from their capitals and fight by Perlin strength.
define.list "empires" { doc = "Each has an id, name, title, culture, cell, founded, size, parent and, later, fell." }
define.layer "empire" { doc = "An id from `empires`, or 0.", type = "integer", min = 0, changes = true }
define.tuning "empires" { spread_chance = 0.15 }

define.stage "first_empires" { after = "culture_spread", run = function(world, rng)
  local seats = defined("list", "starts") and #world.starts > 0 and world.starts or world.cultures
  for _, seat in ipairs(seats) do
    local name = world:coin_name(seat.cell, rng)
    world.empire[seat.cell] = world.empires:add {
      name = name, title = "Kingdom of " .. name, culture = world.culture[seat.cell], cell = seat.cell, founded = 0,
      size = 1, parent = 0,
    }.id
  end
end }

define.system "empire_strength" { run = function(world)
  for id, empire in ipairs(world.empires) do
    empire.strength = world:perlin("strength", 7.31 * id + 0.5, world.turn / 200 + 0.618 * id)
  end
end }

define.system "empire_advance" { run = function(world)
  local strengths = { [0] = -9 }
  for id, empire in ipairs(world.empires) do strengths[id] = empire.strength end
  local owner, strength = world.empire, lookup(strengths, world.empire)
  local way = roll("advance_way", 6)
  local taken = world.surface.land & chance("advance", tuning.empires.spread_chance) & strength:neighbor(way):gt(strength)
  world.empire = where(taken, owner:neighbor(way), owner)
end }

define.system "empire_splits" { run = function() end }

define.system "empire_census" { run = function(world)
  local sizes = world.all:tally(world.empire)
  for id, empire in ipairs(world.empires) do
    empire.size = sizes[id] or 0
    empire.fell = empire.size == 0 and (empire.fell or world.turn) or nil
  end
end }
