-- The entries of lists as they were on an earlier turn, and a whole world put back to one.

local lifetime = require("map.lifetime")
local views = require("map.views")

local past = {}

---@param world table
---@param list string
---@param id integer
---@return PastForm[] forms the names, titles and seats that it has had, oldest first; none if they are not kept
function past.forms(world, list, id)
  local book = world.state.past_forms and world.state.past_forms[list]
  return book and book.forms[id] or {}
end

---Fields that no form records, such as a size, stay as they are at present.
---@param world table
---@param list string
---@param entry table
---@param turn integer
---@return table? copy nil if it had not begun
function past.entry(world, list, entry, turn)
  local from, to = lifetime.of(entry)
  if from and from > turn then return nil end
  local copy, latest = {}, nil
  for field, value in pairs(entry) do copy[field] = value end
  if to and to > turn then lifetime.undo_end(copy) end
  for _, form in ipairs(past.forms(world, list, entry.id)) do
    if form.turn > turn then break end
    latest = form
  end
  if latest then
    copy.name, copy.title, copy.cell, copy.capital = latest.name, latest.title, latest.cell, latest.capital
  end
  return copy
end

---@param view table
---@return table<string, string|false> lists those that the view draws, each with its layer of ids if it has one
local function lists_of(view)
  local lists = {}
  for _, rules_shown in ipairs { views.marks(view), views.lines(view) } do
    for _, rule in ipairs(rules_shown) do
      if rule.list and defined("list", rule.list) then lists[rule.list] = false end
    end
  end
  for _, source in ipairs(views.id_layers()) do
    if rules.layer[source.layer].changes then lists[source.list] = source.layer end
  end
  return lists
end

---@class Timeline
---@field nearest fun(turn: integer): integer the turn to show in its place, if the view was not recorded then
---@field seek fun(turn: integer) only forwards

---While `visit` runs, it may put the world back. The world is itself again afterwards.
---@param world table
---@param out table
---@param view table
---@param visit fun(timeline: Timeline)
function past.rewind(world, out, view, visit)
  local now, sources, present = world.turn, lists_of(view), {}
  for name in pairs(sources) do present[name] = world[name] end
  out:_rewind(function(rewind)
    local timeline = {}
    function timeline.nearest(turn)
      local layer = views.changing_layers(view)[1]
      return layer and rewind.known(layer, turn) or math.min(turn, now)
    end
    function timeline.seek(turn)
      if turn >= now then return rewind.seek(now, present) end
      local lists = {}
      for name, entries in pairs(present) do
        lists[name] = {}
        for id, entry in ipairs(entries) do lists[name][id] = past.entry(world, name, entry, turn) or { id = id } end
      end
      rewind.seek(turn, lists)
      for name, layer in pairs(sources) do
        local sizes = layer and world:cells(world[layer]:gt(0)):tally(world[layer]) or {}
        if layer then
          for id, entry in ipairs(lists[name]) do entry.size = entry.size and (sizes[id] or 0) end
        end
      end
    end
    visit(timeline)
  end)
end

return past
