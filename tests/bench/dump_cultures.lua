-- A mod: exports what plain_spread.c reads.
define.export "cultures" { write = function(world, out)
  local file = out:file("cultures.txt")
  file:write(("%d %d %d %.17g\n"):format(world.columns, world.rows, #world.cultures, world.cell_count * 0.6))
  for _, layer in ipairs { world.biome - 1, world.height, world.surface - 1, world.coast_distance, world.river,
    world.culture } do
    file:numbers(layer, " ")
    file:write("\n")
  end
  for _, culture in ipairs(world.cultures) do
    file:write(("%d %d %.17g\n"):format(culture.type.id - 1, culture.cell, culture.expansionism))
  end
end }
