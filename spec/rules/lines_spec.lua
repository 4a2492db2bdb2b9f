local support = require("spec.support")

-- The strokes of a line rule over `paths`, on a map of 40x24 hexes with no frame: each one's attributes and points.
local function strokes(paths, fields)
  local world = support.world { size = "40x24", generate = false, set = { picture_size = 790, view = "test" },
    script = ([[
      define.view "test" { title = "Test" }
      define.list "tracks" {}
      define.line "tracks" { views = "test", list = "tracks", %s }]]):format(fields or "") }
  for _, path in ipairs(paths) do world.tracks:add(path) end
  local found = {}
  local svg = support.read(support.export(world, "svg") .. "/map.svg")
  for attributes, data in (svg:match('<g id="tracks".-</g>') or ""):gmatch('<path (.-) d="(.-)"') do
    local stroke = { attributes = attributes, data = data }
    for x, y in data:gmatch("([-%d.]+) ([-%d.]+)") do table.insert(stroke, { x = x / 790 * 40.5, y = tonumber(y) }) end
    table.insert(found, stroke)
  end
  return found
end

local function row(from, to)
  local cells = {}
  for x = from, to, from < to and 1 or -1 do cells[#cells + 1] = 10 * 40 + x % 40 end
  return cells
end

describe("a line", function()
  it("runs from the first cell to the last, whether or not they are neighbours", function()
    for _, path in ipairs { row(5, 15), { 405, 415 } } do
      local stroke = strokes({ { path = path } })[1]
      assert.near(5.5, stroke[1].x, 0.3)
      assert.near(15.5, stroke[#stroke].x, 0.3)
    end
  end)

  it("goes the short way across the seam", function()
    local west, east = false, false
    for _, point in ipairs(strokes({ { path = row(37, 42) } })[1]) do
      assert.is_true(point.x < 3 or point.x > 37)
      west, east = west or point.x <= 0.3, east or point.x >= 40.2
    end
    assert.is_true(west and east)
  end)

  it("draws a shared stretch once, so that dashes stay dashes", function()
    local one = strokes({ { path = row(5, 15) } }, "dashes = { 4, 6 }")
    assert.matches("stroke%-dasharray", one[1].attributes)
    assert.same(one, strokes({ { path = row(5, 15) }, { path = row(15, 5) } }, "dashes = { 4, 6 }"))
  end)

  it("leaves out what is closed, skipped or has no path, and takes its look from `style`", function()
    local tracks = { { way = row(1, 3), closed = 0 }, { way = row(5, 7), skip = true }, {}, { way = row(9, 11) } }
    local found = strokes(tracks,
      'path = "way", style = function(track) return not track.skip and { color = "#123456" } end')
    assert.equal(1, #found)
    assert.matches("#123456", found[1].attributes)
    for _, point in ipairs(found[1]) do assert.is_true(point.x > 9) end
  end)

  it("names the entry or the rule that cannot be drawn", function()
    for _, path in ipairs { { 1, 960 }, { 1, "2" }, 7 } do
      assert.error_matches(function() strokes { { path = path } } end, "tracks%[1%].path: .* from 0 to 959")
    end
    local style = "style = function() return { width = -1 } end"
    assert.error_matches(function() strokes({ { path = row(1, 3) } }, style) end, "style of line 'tracks'")
    assert.matches(":1:.*tracs", support.failure { script = 'define.line "l" { list = "tracs" }' })
  end)
end)
