-- Chooses the place, size and slant of the names of territories.

local Space = require("map.space")

local territory_names = {}

local offset = Space.offset

-- Each slant that is tried, and how much it is liked.
local SLANTS = { { 0, 1 }, { -14, 0.95 }, { 14, 0.95 }, { -30, 0.86 }, { 30, 0.86 }, { -50, 0.74 }, { 50, 0.74 },
  { -72, 0.6 }, { 72, 0.6 } }
local SPOTS_TRIED, SPOTS_APART, OFF_CENTRE_COST = 9, 0.6, 0.7

-- In ems.
local CAPITAL_HEIGHT, LINE_HEIGHT, NAME_SPACING = 0.66, 1.15, 0.13
local FORM_SIZE, FORM_SPACING, FORM_ABOVE, FORM_BELOW = 0.56, 0.04, -0.9, 0.62

-- How far a name may spill out of its territory, how far it bends in degrees, and how much wider bold type is.
local SPILL, BEND, BOLD_WIDTH = 1.08, 20, 1.1

-- Against the smallest size of name: the size that must fit, and the area needed, for a first name and a second.
local LEAST_FIT, LEAST_AREA, LEAST_FIT_AGAIN, LEAST_AREA_AGAIN, LARGEST_AGAIN = 0.36, 5, 0.8, 36, 1.7
local SMALL_BELOW = 1.35 -- smaller names are bold and straight

-- So many of the largest territories are named whether or not they have room.
local ALWAYS_NAMED = 8

-- A name that is blocked shrinks to this share. It covers plain symbols sooner than take a place this much worse.
local SHRINK, MUCH_WORSE = 0.78, 0.6

-- In an animation a name stays put, until it fits this much worse than it did or could be this much larger elsewhere.
local STAYS_FROM, MOVES_FROM = 0.7, 1.45

-- For the viewer.
territory_names.MEASURES = {
  slants = SLANTS, line_height = LINE_HEIGHT, spacing = NAME_SPACING, form_size = FORM_SIZE, spill = SPILL,
  least_fit = LEAST_FIT, moves_from = MOVES_FROM,
}

---@param scene Scene
---@param key integer
---@param survey Survey
---@param width number ems
---@return table[] places best first, each with `x`, `y`, `angle` and the `size` that fits there
local function candidates(scene, key, survey, width)
  local places, largest = {}, tuning.map_labels.largest * scene.type_unit
  local smallest = tuning.map_labels.smallest * scene.type_unit
  local middle_x, middle_y, span = survey:middle(key)
  for _, spot in ipairs(survey:spots(key, SPOTS_TRIED, SPOTS_APART)) do
    local away = math.sqrt((spot.x - middle_x) ^ 2 + (spot.y - middle_y) ^ 2)
    local central = 1 - OFF_CENTRE_COST * away / (away + span)
    for _, slant in ipairs(SLANTS) do
      local size = math.min(survey:fit(key, spot, slant[1], width, LINE_HEIGHT) * SPILL, largest)
      for shrunk = 0, size > smallest and 1 or 0 do -- no name is set smaller than that
        local tried = shrunk == 1 and size * SHRINK or size
        places[#places + 1] = { x = spot.x, y = spot.y, angle = slant[1], size = tried,
          score = tried * slant[2] * central }
      end
    end
  end
  table.sort(places, function(a, b) return a.score > b.score end)
  local last = scene.steady and scene.steady[key] --[[@as table?]]
  if last and places[1] and places[1].size < last.size * MOVES_FROM then
    local spot = { x = last.x, y = last.y, room = survey:room(key, last.x, last.y) }
    local fits = spot.room > 0 and survey:fit(key, spot, last.angle, width, LINE_HEIGHT) * SPILL
    if fits and fits >= math.min(last.size, places[1].size) * STAYS_FROM then table.insert(places, 1, last) end
  end
  return places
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
---@param place Footprint
local function nudge_onto_map(scene, place)
  local box, reach_x, reach_y = scene.box, Space.reach(place)
  place.x = math.min(math.max(place.x, box.x + reach_x + 1), box.x + box.width - reach_x - 1)
  place.y = math.min(math.max(place.y, box.y + reach_y + 1), box.y + box.height - reach_y - 1)
end

---@param scene Scene
---@param survey Survey
---@param territory Territory
---@param turn "always"|"first"|"again" again is for another of its parts
---@return Footprint? place
local function name_territory(scene, survey, territory, turn)
  local style, again, always = tuning.map_labels, turn == "again", turn == "always"
  local smallest = style.smallest * scene.type_unit
  local least_area = always and 0 or (again and LEAST_AREA_AGAIN or LEAST_AREA) * smallest * smallest
  if survey:area(territory.id) < least_area then return nil end
  local text = { text = territory.name, capitals = true, size = 1, spacing = NAME_SPACING, align = "center",
    color = style.ink, halo = style.halo }
  local width = math.max(scene.canvas:text_width(text), 1)
  local places, blocked = candidates(scene, territory.id, survey, width), {}
  local whole_form, whole_side = form_of(territory)

  ---@param place table
  ---@param over integer
  ---@return boolean
  local function try(place, over)
    local size = clamp(place.size, smallest, again and smallest * LARGEST_AGAIN or math.huge)
    local form, side = whole_form, whole_side
    if again or size * FORM_SIZE < smallest then form, side = nil, 0 end
    text.size, text.bold = size, size < smallest * SMALL_BELOW
    place.width = size * width * (text.bold and BOLD_WIDTH or 1)
    place.height = size * (LINE_HEIGHT + (form and FORM_SIZE or 0))
    if always then nudge_onto_map(scene, place) end
    local is_free, hold = scene.space:claim(place, over)
    if not is_free then
      blocked[place] = hold or Space.NAME
      return false
    end
    place.bend = place.bend or text.bold and 0 or bend_for(survey, territory.id, place)
    text.bend = place.bend
    set_name(scene, text, place, form, side)
    return true
  end

  local least = always and 0 or smallest * (again and LEAST_FIT_AGAIN or LEAST_FIT)
  local good = math.max(least, places[1] and places[1].size * MUCH_WORSE or 0)
  local passes = { { good, 0 }, { good, Space.LOOSE }, { least, Space.LOOSE },
    not again and { least, Space.PEAK } or nil, always and { 0, Space.FIRM } or nil }
  for _, pass in ipairs(passes) do
    for _, place in ipairs(places) do
      if place.size >= pass[1] and (blocked[place] or 0) <= pass[2] and try(place, pass[2]) then return place end
    end
  end
end

---Every territory gets its turn before any is named again on a separate part.
---@param scene Scene
---@param survey Survey
function territory_names.place(scene, survey)
  local places = {}
  for index = 1, math.min(#scene.territories, tuning.map_labels.territories) do
    local territory, turn = scene.territories[index], index <= ALWAYS_NAMED and "always" or "first"
    places[index] = type(territory.name) == "string" and name_territory(scene, survey, territory, turn) or false
  end
  for index, place in ipairs(places) do
    local territory = scene.territories[index]
    if scene.steady then
      scene.steady[territory.id] = place or nil
    elseif place and survey:room(territory.id, place.x, place.y) > 0 then
      survey:drop_part(territory.id, place.x, place.y)
      name_territory(scene, survey, territory, "again")
    end
  end
end

return territory_names
