-- What the culture types ask of a site, besides the land's own layers.
define.layer "by_large_lake" {
  doc = "Whether a neighbour is a lake of more than 5 hexes.", type = "boolean", export = false,
  value = function(world)
    return (world.surface.lake & world.body_size:ge(tuning.cultures.large_lake)):neighbor_sum():gt(0)
  end,
}

define.layer "on_isle" {
  doc = "Whether the landmass is at most a thousandth of the map.", type = "boolean", export = false,
  value = function(world)
    return world.surface.land & world.body_size:le(math.floor(world.cell_count * tuning.cultures.isle_share + 1e-9))
  end,
}
