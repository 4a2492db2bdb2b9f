-- The columns of a sweep that tell of towns.

define.measure "towns" { doc = "Those that stand.", value = function(world)
  return world:count(world.townsfolk:gt(0))
end }
define.measure "ruined_towns" { doc = "Those that lie abandoned.", value = function(world)
  return world:count { town_rank = "ruin" }
end }
define.measure "townsfolk" { doc = "The people of all towns.", value = function(world)
  return round(world.all:sum(world.townsfolk))
end }
define.measure "largest_town" { doc = "Its people.", value = function(world)
  return round(world.all:max(world.townsfolk))
end }
