-- If all cultures wanted the best land, few types would ever appear.
define.culture_taste "plenty" { weight = 3, likes = function(world) return world.population end }
define.culture_taste "cold" { likes = function(world) return world.population - (world.temperature - 2):abs() * 3 end }
define.culture_taste "warm" { likes = function(world) return world.population + world.temperature end }
define.culture_taste "dry" { weight = 1.5, likes = function(world) return world.population / 4 - world.moisture end }
define.culture_taste "high" { weight = 1.5, likes = function(world) return world.population + world.height:min(64) end }
define.culture_taste "wild" { likes = function(world) return world.moisture + world.coast_distance:min(4) * 5 end }
define.culture_taste "coast" { weight = 3, likes = function(world) return world.population + world.by_sea * 30 end }
define.culture_taste "lakeside" {
  weight = 0.3, likes = function(world) return world.population + world.by_large_lake * 30 end,
}
