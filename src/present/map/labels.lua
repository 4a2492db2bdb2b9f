-- Shares the map's room out among names, in order of importance.

local mark_names = require("map.mark_names")
local place_names = require("map.place_names")
local region = require("map.region")
local scale_bar = require("map.scale_bar")
local Survey = require("map.survey")
local territories = require("map.territories")
local territory_names = require("map.territory_names")
local views = require("map.views")

local labels = {}

-- The open sea begins this many pixels out, so that no islet falls between the survey's samples.
local OFFSHORE = 12
local COMPASS_ROOM, COMPASS_SIZE, COMPASS_SPOTS = 55, 190, 4

---Areas are keyed by a territory's id; or, where nobody rules, by the key of a place that is lettered inside.
---@param scene Scene
---@param shown table[] label rules
---@return Survey
local function survey_of(scene, shown)
  local world = scene.world
  local owner = #scene.territories > 0 and world[scene.view.territories.layer] or 0
  local offshore = world.surface.sea & world.coast_distance:lt(-math.floor(OFFSHORE * scene.unit / scene.hex_width))
  local key = where(offshore, 0, owner)
  for _, label in ipairs(shown) do
    if label.fit == "inside" then
      key = where(key:is(0) & (offshore | ~world.surface.sea), place_names.keys(world, label), key)
    end
  end
  key = where(offshore & key:is(0), place_names.NAMELESS_SEA, key)
  return Survey.new(world, scene.box, key, scene.region)
end

---@param scene Scene
---@param survey Survey
local function place_compass(scene, survey)
  local spots = {}
  for key in pairs(survey.members) do
    if key < 0 then
      for _, spot in ipairs(survey:spots(key, COMPASS_SPOTS, 1)) do
        local cell = region.cell_at(scene, spot.x, spot.y)
        if spot.room >= COMPASS_ROOM * scene.unit and scene.world.surface.sea[cell] then spots[#spots + 1] = spot end
      end
    end
  end
  table.sort(spots, function(a, b) return a.room > b.room end)
  for _, spot in ipairs(spots) do
    local size = math.min(COMPASS_SIZE * scene.unit, spot.room * 1.3)
    if scene.space:claim { x = spot.x, y = spot.y, width = size, height = size } then
      scene.compass = { x = spot.x, y = spot.y, size = size }
      return
    end
  end
end

---Fills in `scene.labels`, `scene.compass` and `scene.scale`, and leaves out the ranked marks that have no room.
---@param scene Scene
function labels.place(scene)
  local ranked = mark_names.ranked(scene)
  if not scene.lettered then return mark_names.thin(scene, ranked) end
  local shown = views.labels(scene.view)
  local survey = survey_of(scene, shown)
  if scene.framed then scale_bar.place(scene) end
  mark_names.reserve(scene, ranked)
  if not territories.parts(scene.view) then territory_names.place(scene, survey) end
  mark_names.place(scene, ranked)
  for _, label in ipairs(shown) do place_names.place(scene, survey, label) end
  if scene.framed then place_compass(scene, survey) end
  mark_names.thin(scene, ranked)
end

return labels
