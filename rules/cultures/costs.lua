-- What it costs a culture to enter a hex. The terms are added, and the sum is divided by its expansionism.
define.culture_cost "biome" {
  reads = { "source.type", "source.biome", "to.biome" },
  cost = function(kind, native, biome)
    if biome == native then return tuning.cultures.native_biome_cost end
    return biome.cost * (biome.forest and kind.forest_factor or kind.biome_factor)
  end,
}

define.culture_cost "biome_change" {
  reads = { "from.biome", "to.biome" },
  cost = function(from, to) return from == to and 0 or tuning.cultures.biome_change_cost end,
}

define.culture_cost "height" {
  reads = { "source.type", "to.surface", "to.height" },
  cost = function(kind, surface, height)
    if surface.lake and kind.lake_cost then return kind.lake_cost end
    if surface.water then return kind.water_cost * tuning.cultures.cell_area end
    local cost = 0
    for _, band in ipairs(kind.height_costs) do
      if height >= band.from then cost = band.cost end
    end
    return cost
  end,
}

define.layer "_costly_flux" {
  doc = "`river`, up to where more flux costs no more. It keeps the table of costs short.", export = false,
  value = function(world)
    local t = tuning.cultures
    return world.river:min(math.ceil(t.most_river_cost * t.flux_per_cost))
  end,
}

define.culture_cost "river" {
  reads = { "source.type", "to._costly_flux" },
  cost = function(kind, flux)
    if flux == 0 then return kind.no_river_cost end
    local t = tuning.cultures
    return kind.river_cost or clamp(flux / t.flux_per_cost, t.least_river_cost, t.most_river_cost)
  end,
}

define.culture_cost "coast" {
  reads = { "source.type", "to.coast_distance" },
  cost = function(kind, distance)
    if distance == 1 then return kind.coast_cost end
    if distance == 2 then return kind.near_coast_cost end
    return distance == -1 and 0 or kind.far_cost
  end,
}
