-- Needs no outside data: the spec draws its picture, with one pixel for each hex.
local support = require("spec.support")

local GREYS = { 0, 50, 51, 52, 60, 255 }
local BAND = 8

describe("a heightmap", function()
  it("keeps low land dry, from the sea level itself up", function()
    local painter = support.world { rules = false, size = "1x1", script = ([[
      define.export "bands" { write = function(_, out)
        out:picture("bands.png", %d, 24, function(canvas)
          for place, grey in ipairs { %s } do
            local x = (place - 1) * %d
            canvas:path { path = "M" .. x .. " 0L99 0L99 24L" .. x .. " 24Z", fill = grey * 0x010101 }
          end
        end)
      end }]]):format(#GREYS * BAND, table.concat(GREYS, ", "), BAND) }
    local world = support.world { size = "48x24", heightmap = support.export(painter, "bands") .. "/bands.png" }
    for place, grey in ipairs(GREYS) do
      local band = world:cells(world.x:between((place - 1) * BAND + 1, place * BAND - 2))
      assert.are.equal(grey >= 255 * 0.2 and #band or 0, band:count(world.surface.land), "grey " .. grey)
    end
  end)
end)
