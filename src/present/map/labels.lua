-- Chooses the place, size and slant of the names of territories, seas and marks.

local naming = require("map.naming")
local Survey = require("map.survey")

local labels = {}

-- The open sea begins this many pixels out, so that no islet slips between the survey's samples.
local SEA, OFFSHORE = -1, 12

-- Each slant that is tried, and how much it is liked.
local SLANTS = { { 0, 1 }, { -14, 0.95 }, { 14, 0.95 }, { -30, 0.86 }, { 30, 0.86 }, { -50, 0.74 }, { 50, 0.74 },
  { -72, 0.6 }, { 72, 0.6 } }
local SPOTS_TRIED, SPOTS_APART, OFF_CENTRE_COST = 9, 0.6, 0.7

-- In ems.
local CAPITAL_HEIGHT, LINE_HEIGHT, NAME_SPACING, SEA_SPACING = 0.66, 1.15, 0.13, 0.22
local FORM_SIZE, FORM_SPACING, FORM_ABOVE, FORM_BELOW = 0.56, 0.04, -0.9, 0.62

-- How far a name may spill out of its territory, how far it bends in degrees, and how much wider bold type is.
local SPILL, BEND, BOLD_WIDTH = 1.08, 20, 1.1

-- Against the smallest size of name: the size that must fit, and the area needed, for a first name and a second.
local LEAST_FIT, LEAST_AREA, LEAST_FIT_AGAIN, LEAST_AREA_AGAIN, LARGEST_AGAIN = 0.36, 5, 0.8, 36, 1.7
local SMALL_BELOW = 1.35 -- smaller names are bold and straight

-- A sea is named where it has this many pixels of room. The widest, and those nearly as wide, are oceans.
local SEA_ROOM, SEA_SIZE, SEAS_APART, OCEAN_SHARE, COMPASS_SIZE = 55, 0.26, 3.2, 0.9, 190

-- A mark's name is this share of its size, and is tried to the right, left, below and above.
local MARK_NAME_SIZE = 0.8
local SIDES = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

---@param scene Scene
---@param key integer
---@param survey Survey
---@param width number ems
---@return table[] places best first, each with `x`, `y`, `angle` and the `size` that fits there
local function candidates(scene, key, survey, width)
  local places, largest = {}, tuning.map_labels.largest * scene.unit
  local middle_x, middle_y, span = survey:middle(key)
  for _, spot in ipairs(survey:spots(key, SPOTS_TRIED, SPOTS_APART)) do
    local away = math.sqrt((spot.x - middle_x) ^ 2 + (spot.y - middle_y) ^ 2)
    local central = 1 - OFF_CENTRE_COST * away / (away + span)
    for _, slant in ipairs(SLANTS) do
      local size = math.min(survey:fit(key, spot, slant[1], width, LINE_HEIGHT) * SPILL, largest)
      places[#places + 1] = { x = spot.x, y = spot.y, angle = slant[1], size = size,
        score = size * slant[2] * central }
    end
  end
  table.sort(places, function(a, b) return a.score > b.score end)
  return places
end

---@param place Footprint
---@param along number
---@param down number
---@return number x
---@return number y
local function offset(place, along, down)
  local cosine, sine = math.cos(math.rad(place.angle)), math.sin(math.rad(place.angle))
  return place.x + along * cosine - down * sine, place.y + along * sine + down * cosine
end

---Bends a name's ends towards the side with more room.
---@param survey Survey
---@param key integer
---@param place Footprint
---@return number degrees
local function bend_for(survey, key, place)
  local lean = 0
  for _, along in ipairs { -place.width / 2, place.width / 2 } do
    lean = lean + survey:room(key, offset(place, along, place.height / 2))
      - survey:room(key, offset(place, along, -place.height / 2))
  end
  return lean >= 0 and BEND or -BEND
end

---Splits "Kingdom of Ard" or "Ard League" into the form of state and the side of the name that it goes on.
---@param territory Territory
---@return string? form
---@return integer side -1 above, 1 below
local function form_of(territory)
  local name, title = territory.name, territory.title
  if type(title) ~= "string" or #title <= #name + 1 then return nil, 0 end
  if title:sub(-#name - 1) == " " .. name then return title:sub(1, -#name - 2), -1 end
  if title:sub(1, #name + 1) == name .. " " then return title:sub(#name + 2), 1 end
  return nil, 0
end

---Sets a name in the place that it has claimed, with the form of state above or below it.
---@param scene Scene
---@param text table
---@param place Footprint
---@param form string?
---@param side integer
local function set_name(scene, text, place, form, side)
  local baseline = text.size * (CAPITAL_HEIGHT - side * FORM_SIZE) / 2 - place.width * math.rad(text.bend) / 16
  text.angle, text.x, text.y = place.angle, offset(place, 0, baseline)
  table.insert(scene.labels, text)
  if not form then return end
  local line = { text = form, size = text.size * FORM_SIZE, italic = true, spacing = FORM_SPACING, align = "center",
    angle = place.angle, color = text.color, halo = text.halo }
  line.bend = clamp(text.bend * scene.canvas:text_width(line) / place.width, -BEND, BEND)
  line.x, line.y = offset(place, 0, baseline + text.size * (side < 0 and FORM_ABOVE or FORM_BELOW))
  table.insert(scene.labels, line)
end

---@param scene Scene
---@param survey Survey
---@param territory Territory
---@param again boolean whether it has a name on another of its parts already
---@return Footprint? place
local function name_territory(scene, survey, territory, again)
  local style = tuning.map_labels
  local smallest = style.smallest * scene.unit
  if survey:area(territory.id) < (again and LEAST_AREA_AGAIN or LEAST_AREA) * smallest * smallest then return nil end
  local text = { text = territory.name, capitals = true, size = 1, spacing = NAME_SPACING, align = "center",
    color = style.ink, halo = style.halo }
  local width = math.max(scene.canvas:text_width(text), 1)
  for _, place in ipairs(candidates(scene, territory.id, survey, width)) do
    if place.size < smallest * (again and LEAST_FIT_AGAIN or LEAST_FIT) then return nil end
    local size = clamp(place.size, smallest, again and smallest * LARGEST_AGAIN or math.huge)
    local form, side = form_of(territory)
    if again or size * FORM_SIZE < smallest then form, side = nil, 0 end
    text.size, text.bold = size, size < smallest * SMALL_BELOW
    place.width = size * width * (text.bold and BOLD_WIDTH or 1)
    place.height = size * (LINE_HEIGHT + (form and FORM_SIZE or 0))
    if scene.space:claim(place) then
      text.bend = text.bold and 0 or bend_for(survey, territory.id, place)
      set_name(scene, text, place, form, side)
      return place
    end
  end
end

---Every territory gets its turn before any is named again on a separate part.
---@param scene Scene
---@param survey Survey
local function name_territories(scene, survey)
  local places = {}
  for index = 1, math.min(#scene.territories, tuning.map_labels.territories) do
    local territory = scene.territories[index]
    places[index] = type(territory.name) == "string" and name_territory(scene, survey, territory, false) or false
  end
  for index, place in ipairs(places) do
    if place then
      survey:drop_part(scene.territories[index].id, place.x, place.y)
      name_territory(scene, survey, scene.territories[index], true)
    end
  end
end

---@param scene Scene
---@param survey Survey
---@param spot Spot
---@param name string?
local function name_sea(scene, survey, spot, name)
  if not name then return end
  local style = tuning.map_labels
  local text = { text = name, size = 1, italic = true, spacing = SEA_SPACING,
    align = "center", color = style.water_ink, opacity = 0.72 }
  local width = scene.canvas:text_width(text)
  local size = math.min(survey:fit(SEA, spot, 0, width, 3), spot.room * SEA_SIZE, style.largest * scene.unit * 0.7)
  local place = { x = spot.x, y = spot.y, width = width * size, height = size * 2 }
  if size < style.smallest * scene.unit or not scene.space:claim(place) then return end
  text.x, text.y, text.size, text.bend = spot.x, spot.y, size, BEND
  table.insert(scene.labels, text)
end

---Names the widest waters, and keeps one of them for the compass.
---@param scene Scene
---@param survey Survey
local function name_seas(scene, survey)
  local spots, named = survey:spots(SEA, tuning.map_labels.seas + 1, SEAS_APART), 0
  for index, spot in ipairs(spots) do
    if spot.room < SEA_ROOM * scene.unit then return end
    local size = math.min(COMPASS_SIZE * scene.unit, spot.room * 1.3)
    if index == math.min(2, #spots) and scene.space:claim { x = spot.x, y = spot.y, width = size, height = size } then
      scene.compass = { x = spot.x, y = spot.y, size = size }
    else
      named = named + 1
      name_sea(scene, survey, spot, naming.sea(scene.world, named, spot.room >= spots[1].room * OCEAN_SHARE))
    end
  end
end

---@param scene Scene
---@param placed PlacedMark
local function name_mark(scene, placed)
  local style = tuning.map_labels
  local text = { text = placed.label, align = "center", color = style.ink, halo = style.halo }
  text.size = clamp(placed.size * MARK_NAME_SIZE, style.mark * scene.unit, style.mark * scene.unit * 1.4)
  local width, gap = scene.canvas:text_width(text), placed.size / 2 + scene.space.step
  for try = 0, 2 * #SIDES - 1 do
    local side, over = SIDES[try % #SIDES + 1], try >= #SIDES and scene.space.LOOSE or nil
    local x, y = placed.x + side[1] * (gap + width / 2), placed.y + side[2] * (gap + text.size * CAPITAL_HEIGHT / 2)
    if scene.space:claim({ x = x, y = y, width = width, height = text.size * CAPITAL_HEIGHT }, over) then
      text.x, text.y = x, y + text.size * CAPITAL_HEIGHT * 0.4
      table.insert(scene.labels, text)
      return
    end
  end
end

---Fills in `scene.labels` and `scene.compass`.
---@param scene Scene
function labels.place(scene)
  local world = scene.world
  local owner = #scene.territories > 0 and world[scene.view.territories.layer] or 0
  local offshore = world.coast_distance:lt(-math.floor(OFFSHORE * scene.unit / scene.hex_width))
  local survey = Survey.new(world, scene.box, where(world.surface.sea & offshore, SEA, owner))
  name_territories(scene, survey)
  for index = #scene.marks, 1, -1 do -- those on top matter most
    if scene.marks[index].label then name_mark(scene, scene.marks[index]) end
  end
  name_seas(scene, survey)
end

return labels
