-- The names on a map page. They lie in the band between a row's symbols and the next row's numbers.
local ground = require "hexcrawl.lazy.ground"
local page = require "hexcrawl.lazy.page"
local signs = require "hexcrawl.lazy.signs"
local words = require "hexcrawl.lazy.words"

local BASELINE, GAP = 0.41, 2.5 -- in hex widths, and in points
local LEAST_HEXES, MOST_TRIES = 4, 30

local LOOKS = {
  title = { size = 7.5, color = signs.INK },
  note = { size = 6.5, color = "#444444", italic = true },
  realm = { size = 8.5, color = "#6e1f1a", capitals = true, spacing = 0.14 },
  water = { size = 8, color = "#1f4a73", italic = true },
  range = { size = 8, color = "#3e362e", italic = true },
}
local PLACE_LOOKS = { sea = LOOKS.water, lake = LOOKS.water, river = LOOKS.water, range = LOOKS.range }

---@param spots PageHex[]
---@param entry_of fun(cell: integer): table?
---@return { entry: table, spots: PageHex[] }[] areas each with its middlemost hexes first
local function areas_of(spots, entry_of)
  local areas, by_id = {}, {}
  for _, spot in ipairs(spots) do
    local entry = entry_of(spot.cell)
    if entry and not by_id[entry.id] then
      by_id[entry.id] = { entry = entry, spots = {}, x = 0, y = 0 }
      table.insert(areas, by_id[entry.id])
    end
    local area = entry and by_id[entry.id]
    if area then area.spots[#area.spots + 1], area.x, area.y = spot, area.x + spot.x, area.y + spot.y end
  end
  for _, area in ipairs(areas) do
    local x, y = area.x / #area.spots, area.y / #area.spots
    ---@param spot PageHex
    ---@return number
    local function distance(spot) return (spot.x - x) * (spot.x - x) + (spot.y - y) * (spot.y - y) end
    table.sort(area.spots, function(a, b) return distance(a) < distance(b) end)
  end
  return areas
end

---@param canvas table
---@param crawl Crawl
---@param spots PageHex[] the page's own hexes
---@param frame CanvasBox
return function(canvas, crawl, spots, frame)
  local world, taken = crawl.world, {}

  ---@param text string
  ---@param spot PageHex
  ---@param look table
  ---@return boolean placed
  local function place(text, spot, look)
    local label = {
      text = text, y = spot.y + spot.width * BASELINE, size = look.size, color = look.color, italic = look.italic,
      capitals = look.capitals, spacing = look.spacing, font = page.SMALL_FONT,
      halo = select(2, signs.of_ground(crawl.grounds[spot.cell])) or signs.PAPER,
    }
    local width, row = canvas:text_width(label), spot.cell // world.columns
    if width > frame.width - 2 * GAP then return false end
    taken[row] = taken[row] or {}
    local slack = math.max(0, width / 2 - spot.width / 4)
    for _, shift in ipairs { 0, slack, -slack } do
      local left = math.min(math.max(spot.x + shift - width / 2, frame.x + GAP), frame.x + frame.width - GAP - width)
      local is_free = true
      for _, span in ipairs(taken[row]) do is_free = is_free and (left > span[2] or left + width < span[1]) end
      if is_free then
        label.x = left
        table.insert(taken[row], { left - GAP, left + width + GAP })
        canvas:text(label)
        return true
      end
    end
    return false
  end

  ---@param layer string
  ---@param list string
  ---@param look_of fun(entry: table): table?
  local function name_areas(layer, list, look_of)
    for _, area in ipairs(areas_of(spots, function(cell) return ground.entry_at(world, layer, list, cell) end)) do
      local look = #area.spots >= LEAST_HEXES and look_of(area.entry)
      for try = 1, look and math.min(#area.spots, MOST_TRIES) or 0 do
        local spot = area.spots[try]
        if not crawl.titled[spot.cell] and place(words.title(area.entry), spot, look or {}) then break end
      end
    end
  end

  for _, spot in ipairs(spots) do
    if crawl.titled[spot.cell] then place(crawl.titled[spot.cell], spot, LOOKS.title) end
  end
  for _, spot in ipairs(spots) do
    local note = not crawl.titled[spot.cell] and crawl.noted[spot.cell]
    if note then place(note, spot, LOOKS.note) end
  end
  name_areas("empire", "empires", function() return LOOKS.realm end)
  for _, layer in ipairs { "landmark", "place" } do
    name_areas(layer, "places", function(entry) return PLACE_LOOKS[entry.kind] end)
  end
end
