define.view "empires" { title = "Empires", before = "terrain", territories = { layer = "empire", list = "empires" } }

-- The capital of a realm with this share of the map outranks any town; that of a smaller one, only the small towns.
local NOTABLE, NOTABLE_RANK, MINOR_RANK = 0.001, 400, 150

define.mark "capitals" {
  views = "empires", list = "empires", symbol = "star", size = 0.85, min_pixels = 16, legend = "Capital",
  style = function(empire, world)
    if empire.fell or world.empire[empire.cell] ~= empire.id then return false end
    local share = empire.size / world.cell_count
    return {
      rank = (share >= NOTABLE and NOTABLE_RANK or MINOR_RANK) + share, size = share < NOTABLE and 0.6 or nil,
      label = empire.capital ~= empire.name and empire.capital or nil,
    }
  end,
}
