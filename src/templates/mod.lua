-- A wgsim mod. Every .lua file in this folder is loaded, in sorted order, except the specs.
-- `wgsim rules` lists what there is to change, and `wgsim rules kind biome` the fields of a biome.

-- Add a rule. This biome takes cool, damp uplands.
define.biome "NAME_heath" {
  title = "Heath", color = "#a07fae", habitability = 20,
  on = { temperature = { min = 0, max = 14 }, moisture = { min = 7 }, height = { min = 32, max = 55 } },
}

-- Change one, building on whatever earlier mods made of it.
patch.culture_type "nomadic" (function(old) return { expansionism = old.expansionism * 1.5 } end)

-- Add a line to the summary of a run.
define.summary "NAME_heath" {
  lines = function(world)
    return { { "Heath", world:count { biome = "NAME_heath" } .. " hexes" } }
  end,
}
