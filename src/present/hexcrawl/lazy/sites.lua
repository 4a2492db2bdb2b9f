-- The entries for what stands in a hex today.
local ground = require "hexcrawl.lazy.ground"
local sheets = require "hexcrawl.lazy.sheets"
local signs = require "hexcrawl.lazy.signs"
local words = require "hexcrawl.lazy.words"

local sites = {}

---@param world World
---@param cell integer
---@return table? town unless it is a ruin
local function town_at(world, cell)
  local town = ground.entry_at(world, "town", "towns", cell)
  return town and not town.abandoned and not town.forgotten and town or nil
end

---@param world World
---@param cell integer
---@return table? empire whose capital is here
local function seat_of(world, cell)
  local empire = ground.entry_at(world, "empire", "empires", cell)
  return empire and empire.cell == cell and not empire.beyond and empire or nil
end

---@param world World
---@param cell integer
---@return string? name of the town, capital or hamlet here
function sites.settlement(world, cell)
  local town, empire = town_at(world, cell), seat_of(world, cell)
  if town or empire then return town and town.name or empire and empire.capital end
  return defined("layer", "houses") and world.houses[cell] > 0 and (world.state.settlement_names or {})[cell] or nil
end

---@param world World
---@param cell integer
---@param towns table[]
---@return table?
function sites.town(world, cell, towns)
  for _, town in ipairs(towns) do
    if not town.abandoned then
      local rank, goods = (town.rank or "town"):gsub("_", " "), {}
      for place, good in ipairs(town.goods or {}) do
        goods[place] = type(good) == "string" and good:gsub("_", " ") or ground.title("resource", good)
      end
      local is_capital, is_city = seat_of(world, cell) ~= nil, rank ~= "town"
      return {
        ("A %s of %s people%s.%s"):format(rank, words.number(town.population),
          town.founded and ", founded in the year " .. town.founded or "",
          goods[1] and (" It trades in %s."):format(words.list(goods)) or ""),
        title = town.name, symbol = is_capital and signs.capital or is_city and signs.city or signs.town,
        legend = is_capital and "Capital" or is_city and "City" or "Town",
      }
    end
  end
end

---@param world World
---@param cell integer
---@return table?
function sites.capital(world, cell)
  local empire = seat_of(world, cell)
  if not empire then return nil end
  local text = ("The seat of %s%s."):format(words.title(empire) == empire.name and "" or "the ", words.title(empire))
  return { text, title = empire.capital, symbol = signs.capital, legend = "Capital" }
end

---One with no name is drawn, and has no text of its own: a long history leaves thousands.
---@param world World
---@param cell integer
---@return table?
function sites.hamlet(world, cell)
  if town_at(world, cell) or seat_of(world, cell) then return nil end
  local name, kind = sites.settlement(world, cell), defined("layer", "village_type") and world.village_type[cell]
  local trade = kind and kind.name ~= "plain" and ", " .. ground.title("village_type", kind) or ""
  return {
    words.count(world.houses[cell], "house") .. trade .. ".",
    title = name, keys = name ~= nil, symbol = signs.hamlet, legend = "Hamlet",
  }
end

---@param _ World
---@param _cell integer
---@param wonders table[]
---@return table
function sites.wonder(_, _cell, wonders)
  local wonder = wonders[1]
  local kind = type(wonder.kind) == "string" and wonder.kind or wonder.kind and wonder.kind.name or "unknown"
  return {
    ("A natural wonder: %s."):format((kind:gsub("_", " "))), title = wonder.name, symbol = signs.wonder,
    legend = "Natural wonder",
  }
end

---@param _ World
---@param _cell integer
---@param crossings table[]
---@return table
function sites.crossing(_, _cell, crossings)
  local kind = crossings[1].kind
  return { ("A %s."):format(kind), symbol = signs[kind], legend = capitalize(kind) }
end

---@param world World
---@param cell integer
---@return table
function sites.resource(world, cell)
  local title, amount = ground.title("resource", world.resource[cell]), world.amount[cell]
  return { capitalize(title) .. (amount > 0 and ", " .. words.count(amount, "unit") or "") .. ".", note = title }
end

---@param world World
---@param cell integer
---@return string?
function sites.nearby(world, cell)
  local found = {}
  for _, near in ipairs(defined("family", "placement") and world:neighbors(cell) or {}) do
    local resource = world.resource[near]
    if resource then
      found[#found + 1] = ("%s (%s)"):format(ground.title("resource", resource), sheets.number(world, near))
    end
  end
  return found[1] and capitalize(words.list(found)) .. "."
end

return sites
