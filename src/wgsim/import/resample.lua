-- Lays an imported map's scattered points over the hexes.
local layers = require("wgsim.world.layers")
local line = require("wgsim.world.line")
local stable = require("wgsim.util.stable")

local SHORE = 20

---@param points table[] each with u and v
---@param aspect number
---@return fun(u: number, v: number): table? nearest
local function finder(points, aspect)
  local across, buckets = math.max(math.ceil(math.sqrt(#points / aspect)), 1), {}
  local down = math.min(math.ceil(across * aspect), #points + 1)
  across = math.min(across, #points + 1)
  local function bucket_at(u, v)
    return math.max(math.min(math.floor(u * across), across - 1), 0),
      math.max(math.min(math.floor(v * down), down - 1), 0)
  end
  for _, point in ipairs(points) do
    local x, y = bucket_at(point.u, point.v)
    buckets[y * across + x] = buckets[y * across + x] or {}
    table.insert(buckets[y * across + x], point)
  end
  local side, none = math.min(1 / across, aspect / down), {}
  return function(u, v)
    local column, row = bucket_at(u, v)
    local best, least = nil, math.huge
    for ring = 0, math.max(across, down) do
      if best and least <= ((ring - 1) * side) ^ 2 then break end
      for y = math.max(row - ring, 0), math.min(row + ring, down - 1) do
        for x = column - ring, column + ring, math.abs(y - row) == ring and 1 or 2 * ring do
          for _, point in ipairs(x >= 0 and x < across and buckets[y * across + x] or none) do
            local distance = (point.u - u) ^ 2 + ((point.v - v) * aspect) ^ 2
            if distance < least then best, least = point, distance end
          end
        end
      end
    end
    return best
  end
end

---@param world World
---@param point table
---@return integer cell
local function cell_at(world, point)
  local y = math.max(math.min(math.floor(point.v * world.rows), world.rows - 1), 0)
  local x = math.floor(point.u * world.columns - y % 2 / 2 + 0.25)
  return y * world.columns + math.max(math.min(x, world.columns - 1), 0)
end

---@param world World
---@param points table[]
---@return { cell: integer, flux: number }[] course of neighbouring hexes, none of them twice
local function course_of(world, points)
  local stops = {}
  for place, point in ipairs(points) do stops[place] = cell_at(world, point) end
  local way, bound_for = line(world, stops)
  local course = {}
  for place, cell in ipairs(way) do course[place] = { cell = cell, flux = points[bound_for[place]].flux } end
  return course
end

---The grid says where land is, and the nearest of the finer cells on land says what is there.
---@param world World
---@param map Imported
---@return table imported what rules read as `world._import`
return function(world, map)
  local land = {}
  local values = {
    height = {}, temperature = {}, rain = {}, water = {}, biome = {}, culture = {}, state = {}, province = {},
    religion = {},
  }
  for _, cell in stable.pairs(map.cells) do land[#land + 1] = cell.height >= SHORE and cell or nil end
  local nearest_in_grid, nearest_land = finder(map.grid, map.aspect), finder(land, map.aspect)
  for cell = 0, world.cell_count - 1 do
    local x, y = cell % world.columns, cell // world.columns
    local u, v = (x + y % 2 / 2 + 0.25) / world.columns, (y + 0.5) / world.rows
    local coarse = nearest_in_grid(u, v) --[[@as table]]
    local fine = coarse.height >= SHORE and land[1] and nearest_land(u, v) or {}
    for name, list in pairs(values) do list[cell + 1] = coarse[name] or fine[name] or 0 end
  end
  local imported = {
    name = map.name, cultures = map.cultures, states = map.states, towns = map.towns, rivers = {},
    waters = map.waters, biomes = map.biomes, unread = map.unread, provinces = map.provinces,
    religions = map.religions, routes = map.routes,
  }
  for name, list in pairs(values) do
    imported[name] = layers.nameless(world, { type = "number" })
    imported[name] --[[@as table]]._layer:assign(list)
  end
  for _, list in ipairs { map.cultures, map.provinces, map.religions } do
    for _, entry in ipairs(list) do entry.cell = entry.centre and cell_at(world, entry.centre) end
  end
  for _, route in ipairs(map.routes) do route.course = course_of(world, route.sites) end
  for _, town in ipairs(map.towns) do town.cell = cell_at(world, town) end
  for place, river in ipairs(map.rivers) do
    imported.rivers[place] = { name = river.name, course = course_of(world, river.cells) }
  end
  return imported
end
