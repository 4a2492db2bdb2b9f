-- Sets names beside marks, and chooses which of the ranked marks there is room for.

local Space = require("map.space")

local mark_names = {}

-- A mark's name is this share of its size, and is tried to the right, left, below, above and then at the corners.
local NAME_SIZE, RANKED_NAME_SIZE, LARGEST_NAME, CAPITAL_HEIGHT = 0.8, 1.5, 1.4, 0.66
local SIDES = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 }, { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 } }
local SOLID_SHARE = 0.7 -- of a symbol's size
local ELBOW_ROOM = 3 -- pixels that a name keeps clear at each end

-- For the viewer.
mark_names.MEASURES = {
  size = NAME_SIZE, ranked_size = RANKED_NAME_SIZE, largest = LARGEST_NAME, capital_height = CAPITAL_HEIGHT,
  solid_share = SOLID_SHARE,
}

---@param scene Scene
---@return PlacedMark[] ranked greatest first, and only the greatest in a hex. All are hidden until they find room
function mark_names.ranked(scene)
  local all, ranked, seen = {}, {}, {}
  for _, placed in ipairs(scene.marks) do
    if placed.rank then
      all[#all + 1], placed.hidden = placed, true
    else
      scene.space:take_square(placed.x, placed.y, placed.size * SOLID_SHARE / 2,
        placed.label and Space.FIRM or Space.LOOSE)
    end
  end
  table.sort(all, function(a, b) return a.rank > b.rank end)
  for _, placed in ipairs(all) do
    if not seen[placed.cell] then ranked[#ranked + 1], seen[placed.cell] = placed, true end
  end
  return ranked
end

---@param scene Scene
---@param placed PlacedMark
---@param over integer the hold that it may lie on
---@return boolean
local function show(scene, placed, over)
  local reach = placed.size * SOLID_SHARE / 2
  if scene.space:hold_within(placed.x, placed.y, reach) > over then return false end
  scene.space:take_square(placed.x, placed.y, reach, Space.FIRM)
  placed.hidden = false
  return true
end

---Keeps the names of territories off the greatest marks.
---@param scene Scene
---@param ranked PlacedMark[]
function mark_names.reserve(scene, ranked)
  for index = 1, math.min(#ranked, tuning.map_labels.marks // (scene.region.mask and 1 or 2)) do
    show(scene, ranked[index], Space.PEAK)
  end
end

---@param scene Scene
---@param placed PlacedMark
---@return boolean named
local function name_mark(scene, placed)
  local style = tuning.map_labels
  local text = { text = placed.label, align = "center", color = style.ink, halo = style.halo }
  local least = style.mark * scene.type_unit
  text.size = clamp(placed.size * (placed.rank and RANKED_NAME_SIZE or NAME_SIZE), least, least * LARGEST_NAME)
  local width, height = scene.canvas:text_width(text), text.size * CAPITAL_HEIGHT
  local gap = placed.size * SOLID_SHARE / 2 + scene.space.step + ELBOW_ROOM * scene.unit
  -- On a whole map there are other towns to name.
  for over = 0, placed.rank and not scene.region.mask and Space.LOOSE or Space.PEAK do
    for _, side in ipairs(SIDES) do
      local corner = side[1] ~= 0 and side[2] ~= 0
      local x = placed.x + side[1] * (width / 2 + (corner and 0 or gap))
      local y = placed.y + side[2] * (gap + height / 2)
      local place = { x = x, y = y, width = width + 2 * ELBOW_ROOM * scene.unit, height = text.size * 0.85 }
      if scene.space:claim(place, over) then
        text.x, text.y = x, y + height * 0.4
        table.insert(scene.labels, text)
        return true
      end
    end
  end
  return false
end

---@param scene Scene
---@param ranked PlacedMark[]
function mark_names.place(scene, ranked)
  for index = #scene.marks, 1, -1 do -- those on top matter most
    local placed = scene.marks[index]
    if placed.label and not placed.rank then name_mark(scene, placed) end
  end
  local left = scene.steady and 0 or tuning.map_labels.marks
  for _, placed in ipairs(ranked) do
    -- The name of one of the largest territories may have had nowhere else to go.
    if scene.space:hold(placed.x, placed.y) == Space.NAME then placed.hidden = true end
    local wanted = left > 0 and placed.label and (not placed.hidden or show(scene, placed, Space.PEAK))
    if wanted and name_mark(scene, placed) then left = left - 1 end
  end
end

---@param scene Scene
---@param ranked PlacedMark[]
function mark_names.thin(scene, ranked)
  for _, placed in ipairs(ranked) do
    if placed.hidden then show(scene, placed, Space.PEAK) end
  end
end

return mark_names
