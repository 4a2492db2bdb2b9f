-- Which hexes a picture shows: all, a rectangle of them, or the surroundings of something with a name.

local past = require("wgsim.past.past")
local views = require("map.views")

local region = {}

---@class Region
---@field x integer
---@field y integer
---@field width integer it may run on across the seam
---@field height integer
---@field mask table? its hexes; nil for the whole map
---@field title string? of what it is centred on
---@field subject Named? the same

---@class Named an entry that a picture can be centred on
---@field list string
---@field id integer
---@field layer string? a layer of that list's ids, if it has any

-- A region has this share of its subject's size round it, and no fewer hexes than this on a side.
local MARGIN, LEAST_MARGIN, LEAST_COLUMNS = 0.1, 2, 24
local NARROWEST, WIDEST = 1.15, 2 -- columns for each row
local OUTLYING = 0.5 -- other parts count if they lie within this share of the largest part's size from it
local SUGGESTIONS, MOST_SUGGESTED_FROM = 3, 20000

---@param world table
---@return Region
function region.whole(world)
  return { x = 0, y = 0, width = world.columns, height = world.rows }
end

---@param world table
---@param area Region
---@return Region area with its mask
local function masked(world, area)
  if area.width == world.columns and area.height == world.rows then return area end
  area.mask = ((world.x - area.x + world.columns) % world.columns):lt(area.width)
    & world.y:between(area.y, area.y + area.height - 1)
  return area
end

---What lies off the map is cut away.
---@param world table
---@param text string
---@param advice? fun(world: table): string for when it is wrong
---@return Region? region nil if the text is a name
function region.rectangle(world, text, advice)
  if not text:find("^[%d%s.+-]*,[%d%s,.+-]*$") then return nil end
  local numbers = { text:match("^%s*(%d+)%s*,%s*(%d+)%s*,%s*(%d+)%s*,%s*(%d+)%s*$") }
  for index, digits in ipairs(numbers) do numbers[index] = math.floor(math.min(digits + 0, world.cell_count)) end
  local x, y, width, height = table.unpack(numbers)
  if not x or x >= world.columns or y >= world.rows or width == 0 or height == 0 then
    fail(('the focus "%s" must be X,Y,WIDTH,HEIGHT in whole hexes, with X from 0 to %d, Y from 0 to %d, and a size%s')
      :format(text, world.columns - 1, world.rows - 1, advice and ". " .. advice(world) or ""))
  end
  width = math.min(width, world.wrap and world.columns or world.columns - x)
  return masked(world, { x = x, y = y, width = width, height = math.min(height, world.rows - y) })
end

---@param timelines table<string, Timeline> of one entry
---@return (string|false)[]
local function former_names(timelines)
  local names = {}
  for _, field in ipairs { "name", "title" } do
    for _, step in ipairs(timelines[field] or {}) do names[#names + 1] = step.value or false end
  end
  return names
end

---Calls `visit` with each name and title, those of the view's own territories first, until it returns true.
---@param world table
---@param view table
---@param visit fun(name: string, named: Named): boolean?
local function each_name(world, view, visit)
  local sources = views.id_layers(view)
  for _, list in ipairs(rules.list) do
    if list.export and list.name ~= "events" then sources[#sources + 1] = { list = list.name } end
  end
  -- A capital comes last, so that its town is found if it has one.
  for _, sort in ipairs { "present", "former", "capital" } do
    for _, source in ipairs(sources) do
      local timelines = sort == "former" and past.timelines(world, source.list)
      for id, entry in world[source.list]:each() do
        local named = (source.layer or entry.cell) and { list = source.list, id = id, layer = source.layer }
        local names = timelines and former_names(timelines[id] or {})
          or sort == "capital" and { entry.capital } or { entry.name or false, entry.title }
        for _, name in ipairs(names) do
          if named and type(name) == "string" and visit(name, named) then return end
        end
      end
    end
  end
end

---@param a string
---@param b string
---@return number share of their pairs of letters that both have
local function likeness(a, b)
  local shared = 0
  a, b = " " .. a:lower() .. " ", " " .. b:lower() .. " "
  for at = 1, #a - 1 do shared = shared + (b:find(a:sub(at, at + 1), 1, true) and 1 or 0) end
  return shared / (#a + #b)
end

---@param world table
---@param view table
---@param text string
---@param advice fun(world: table): string for when there is no such name
---@return Named
function region.find(world, view, text, advice)
  local wanted, found, names, scores = text:lower():match("^%s*(.-)%s*$"), nil, {}, {}
  each_name(world, view, function(name, named)
    found = name:lower() == wanted and named
    return found and true
  end)
  if found then return found end
  each_name(world, view, function(name)
    if not scores[name] then names[#names + 1], scores[name] = name, likeness(wanted, name) end
    return #names >= MOST_SUGGESTED_FROM
  end)
  table.sort(names, function(a, b) return scores[a] > scores[b] end)
  local nearest = table.concat(names, '", "', 1, math.min(#names, SUGGESTIONS))
  return fail(('nothing in this world is called "%s", so it cannot be the focus.%s %s')
    :format(text, #names > 0 and (' The nearest names are "%s".'):format(nearest) or "", advice(world)))
end

---@param world table
---@param cells table
---@return table cells its largest part, and the others that lie near it
---@return table x an expression of columns that do not jump at the seam
local function heartland(world, cells)
  local inside = world:layer { type = "boolean" }
  cells:set(inside, true)
  local parts = world:components(inside)
  local core = cells:where(parts.id:is(parts.id[(cells:best(parts.size))]))
  -- Columns are counted from the middle of the widest gap round the world.
  local used, start, widest, gap = core:tally(world.x), 0, 0, 0
  for column = 0, world.wrap and 2 * world.columns - 1 or -1 do
    gap = used[column % world.columns] and 0 or gap + 1
    if gap > widest then start, widest = (column - gap // 2) % world.columns, gap end
  end
  local x = (world.x - start + world.columns) % world.columns + start
  local left, right, top, bottom = core:min(x), core:max(x), core:min(world.y), core:max(world.y)
  local reach = OUTLYING * math.max(right - left, bottom - top, LEAST_COLUMNS)
  return cells:where(x:between(left - reach, right + reach) & world.y:between(top - reach, bottom + reach)), x
end

---@param world table
---@param named Named
---@return Region? region nil if it has no hexes
function region.around(world, named)
  local entry = world[named.list][named.id]
  if not entry then return nil end
  local cells = world:cells(named.layer and {} or { entry.cell })
  for _, source in ipairs(views.id_layers()) do
    if source.list == named.list then cells = cells .. world:cells(world[source.layer]:is(named.id)) end
  end
  if #cells == 0 then return nil end
  local x
  cells, x = heartland(world, cells)
  local left, right, top, bottom = cells:min(x), cells:max(x), cells:min(world.y), cells:max(world.y)
  local margin = 2 * math.max(MARGIN * math.max(right - left, bottom - top), LEAST_MARGIN) + 1
  local height = bottom - top + margin
  local width = math.min(round(math.max(right - left + margin, height * NARROWEST, LEAST_COLUMNS)), world.columns)
  height = math.min(round(math.max(height, width / WIDEST, LEAST_COLUMNS * 0.75)), world.rows)
  local first = round((left + right + 1 - width) / 2)
  return masked(world, {
    x = world.wrap and first % world.columns or clamp(first, 0, world.columns - width), width = width,
    y = clamp(round((top + bottom + 1 - height) / 2), 0, world.rows - height), height = height,
    title = entry.title or entry.name, subject = named,
  })
end

---@param scene Scene
---@param x number pixels
---@param y number
---@return integer cell the one there, or the nearest in the picture
function region.cell_at(scene, x, y)
  local area, box, columns = scene.region, scene.box, scene.world.columns
  local row = area.y + clamp(math.floor((y - box.y) / box.height * area.height), 0, area.height - 1)
  local column = area.x + clamp(math.floor((x - box.x) / scene.hex_width - row % 2 / 2), 0, area.width - 1)
  return row * columns + column % columns
end

return region
