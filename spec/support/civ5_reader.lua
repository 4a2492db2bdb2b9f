-- Reads a .Civ5Map as far as its tiles. tiles[y][x] counts y from the south, as the file does.
local function names(blob)
  local list = {}
  for name in blob:gmatch("([^\0]+)\0") do list[#list + 1] = name end
  return list
end

return function(bytes)
  local map, lengths, blobs, at = { tiles = {} }, {}, {}, 1
  map.version, map.width, map.height, map.players, map.flags, at = string.unpack("<BI4I4BI4", bytes, at)
  for index = 1, 7 do lengths[index], at = string.unpack("<I4", bytes, at) end
  for index = 1, 7 do blobs[index], at = bytes:sub(at, at + lengths[index] - 1), at + lengths[index] end
  map.world_size, at = string.unpack("<s4", bytes, at)
  local terrains, features, wonders, resources = names(blobs[1]), names(blobs[2]), names(blobs[3]), names(blobs[4])
  local function named(list, index)
    return index ~= 255 and assert(list[index + 1], "an index is off its list") or nil
  end
  for y = 0, map.height - 1 do
    map.tiles[y] = {}
    for x = 0, map.width - 1 do
      local terrain, resource, feature, river, elevation, _, wonder, amount = bytes:byte(at, at + 7)
      map.tiles[y][x], at = {
        terrain = named(terrains, terrain), resource = named(resources, resource), feature = named(features, feature),
        wonder = named(wonders, wonder), river = river, elevation = elevation, amount = amount,
      }, at + 8
    end
  end
  map.unread = #bytes - at + 1
  return map
end
