define.view "empires" { title = "Empires", before = "terrain", territories = { layer = "empire", list = "empires" } }

-- The capital of a realm of this magnitude, a thousandth of the map, outranks any town; that of a smaller one, only the
-- small towns.
local NOTABLE, NOTABLE_RANK, MINOR_RANK = -10, 400, 150

define.mark "capitals" {
  views = { "empires", "wars" }, list = "empires", symbol = "star", size = 0.85, min_pixels = 16, legend = "Capital",
  style = function(empire)
    if empire.fell or empire._exiled then return false end
    local magnitude = empire._magnitude or NOTABLE
    return {
      rank = (magnitude >= NOTABLE and NOTABLE_RANK or MINOR_RANK) + magnitude - empire.id / 1e8,
      size = magnitude < NOTABLE and 0.6 or nil,
      label = empire.capital ~= empire.name and empire.capital or nil,
    }
  end,
}
