-- Notes the names, titles and seats that territories have had, so that the map shows each as it was.

---@class PastForm
---@field turn integer when it began
---@field name string?
---@field title string?
---@field cell integer?
---@field capital string?

---@param world table
---@param name string of a list
local function note_changes(world, name)
  world.state.past_forms = world.state.past_forms or {}
  local book, entries = world.state.past_forms[name] or { standing = {}, forms = {} }, world[name]
  local standing, all_forms, kept = book.standing, book.forms, 0
  world.state.past_forms[name] = book
  for id = #all_forms + 1, #entries do standing[#standing + 1], all_forms[id] = id, {} end
  for place = 1, #standing do
    local id = standing[place]
    local entry, forms = entries[id], all_forms[id]
    if entry and not (entry.fell or entry.ended) then
      local last = forms[#forms]
      local same = last and last.cell == entry.cell and last.title == entry.title and last.name == entry.name
      if not same or last.capital ~= entry.capital then
        forms[#forms + 1] = {
          turn = world.turn, name = entry.name, title = entry.title, cell = entry.cell, capital = entry.capital,
        }
      end
      kept = kept + 1
      standing[kept] = id
    end
  end
  for place = #standing, kept + 1, -1 do standing[place] = nil end
end

---@param view Rule
---@return Rule[] list that of its territories, if turns change them and their layer does not name it
local function territories_of(view)
  local source = view.territories
  local layer = source and defined("layer", source.layer) and defined("list", source.list) and rules.layer[source.layer]
  return { layer and layer.changes and not layer.list and rules.list[source.list] or nil }
end

---@param layer Rule
---@return Rule[] list
local function list_of(layer)
  return { layer.changes and layer.list or nil }
end

define.hook "_past_forms" {
  doc = "Keeps the earlier names, titles and seats of territories, for the map and the viewer.",
  on = { "generated", "turn" },
  run = function(world)
    for name in pairs(world:_rules_by(rules.layer, list_of)) do note_changes(world, name) end
    if defined("kind", "view") then
      for name in pairs(world:_rules_by(rules.view, territories_of)) do
        note_changes(world, name)
      end
    end
  end,
}

define.hook "_new_forms" {
  doc = "An entry that was restored, or that took the id of a fallen one, is noted again.",
  on = { "empire_founded", "empire_split", "empire_restored", "faith_founded" },
  run = function(world, event)
    local book, id = (world.state.past_forms or {})[event.faith and "faiths" or "empires"], event.faith or event.empire
    if not (book and book.forms[id]) then return end
    if event.kind ~= "empire_restored" then book.forms[id] = {} end
    table.insert(book.standing, id)
  end,
}
