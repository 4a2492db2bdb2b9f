-- A sentence of the chronicle says whose name each of its names is, so that a rename is exact and a page can link it.
-- In its marked form, a name stands as \1Name\2list.id\3. The list "cell" stands for the settlement in a hex.
local names = {}

local MARK = "\1([^\1-\3]*)\2([%w_]+)%.(%d+)\3"
local LETTER = "[%w\128-\255]"

---@param text string
---@param name any
---@return integer? first, integer? last where the name first stands by itself
function names.find(text, name)
  if text == name then return 1, #text end
  local first = 0 ---@type integer?
  while type(name) == "string" and name ~= "" and first do
    first = text:find(name, first + 1, true)
    local last = first and first + #name - 1
    if first and not (first > 1 and text:find("^" .. LETTER, first - 1) or text:find("^" .. LETTER, last + 1)) then
      return first, last
    end
  end
end

---@param text string?
---@param name any
---@param list string
---@param id integer
---@return string? text with that name marked, if it is there
function names.mark(text, name, list, id)
  if type(text) ~= "string" or text:find("[\1-\3]") then return text end
  local first, last = names.find(text, name)
  return first and ("%s\1%s\2%s.%d\3%s"):format(text:sub(1, first - 1), name, list, id, text:sub(last + 1)) or text
end

---@param world World
---@param list string
---@param id integer?
---@return string? name of that entry, marked
function names.of(world, list, id)
  local entry = world[list][id]
  local name = entry and entry.name
  return name and (name:find("[\1-\3]") and name or ("\1%s\2%s.%d\3"):format(name, list, id))
end

---@param marked string
---@return string text
function names.plain(marked)
  return (marked:gsub(MARK, "%1"))
end

define.hook "_renamed_in_chronicle" {
  doc = "Puts a new name into the sentences that are about its entry.",
  on = "renamed",
  run = function(world, event)
    local entry = event.entry
    local function renamed(name, list, id)
      local is_it = list == event.list and tonumber(id) == entry.id
        or list == "cell" and event.list == "towns" and tonumber(id) == entry.cell
      if not is_it or name ~= event.former and name ~= capitalize(event.former) then return nil end
      return ("\1%s\2%s.%s\3"):format(name == event.former and entry.name or capitalize(entry.name), list, id)
    end
    for _, told in world.events:each() do
      told._recalled = told._recalled and told._recalled:gsub(MARK, renamed)
      -- A mod may have written its own text since.
      if told._marked and names.plain(told._marked) == told.text then
        told._marked = capitalize((told._marked:gsub(MARK, renamed)))
        told.text = names.plain(told._marked)
      end
    end
  end,
}

define.hook "_zoomed_chronicle" {
  on = "zoomed",
  run = function(world, zoom)
    local function moved(name, id)
      local cell, inside = zoom.site(tonumber(id))
      return inside and ("\1%s\2cell.%d\3"):format(name, cell) or name
    end
    for _, told in world.events:each() do
      for _, key in ipairs { "_marked", "_recalled" } do
        told[key] = told[key] and told[key]:gsub("\1([^\1-\3]*)\2cell%.(%d+)\3", moved)
      end
    end
  end,
}

return names
