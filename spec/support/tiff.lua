-- Writes small TIFFs with any tags, sound or not, and without the cost of starting GDAL.
local SHORT, LONG, DOUBLE, TEXT = { 3, "I2" }, { 4, "I4" }, { 12, "d" }, { 2 }
local TAGS = {
  width = { 256, LONG }, height = { 257, LONG }, bits = { 258, SHORT }, photometric = { 262, SHORT },
  strip_places = { 273, LONG }, orientation = { 274, SHORT }, strip_rows = { 278, LONG }, strip_sizes = { 279, LONG },
  tile_width = { 322, LONG }, tile_height = { 323, LONG }, tile_places = { 324, LONG }, tile_sizes = { 325, LONG },
  format = { 339, SHORT }, pixel_scale = { 33550, DOUBLE }, tie_points = { 33922, DOUBLE },
  transformation = { 34264, DOUBLE }, keys = { 34735, SHORT }, metadata = { 42112, TEXT }, no_data = { 42113, TEXT },
}
local FORMATS = { I = 1, i = 2, f = 3 }

local function packed(code, values) return string.pack("<" .. code:rep(#values), table.unpack(values)) end

-- Returns the tags as a directory that starts at `place`.
local function directory(tags, place)
  local names, entries, rest = {}, {}, ""
  for name in pairs(tags) do names[#names + 1] = name end
  table.sort(names, function(a, b) return TAGS[a][1] < TAGS[b][1] end)
  for index, name in ipairs(names) do
    local number, kind, value = TAGS[name][1], TAGS[name][2], tags[name]
    value = kind == TEXT and value .. "\0" or type(value) == "table" and value or { value }
    local bytes = kind == TEXT and value or packed(kind[2], value)
    if #bytes > 4 then bytes, rest = string.pack("<I4", place + 6 + 12 * #names + #rest), rest .. bytes end
    entries[index] = string.pack("<I2I2I4c4", number, kind[1], #value, bytes)
  end
  return string.pack("<I2", #names) .. table.concat(entries) .. "\0\0\0\0" .. rest
end

-- `sample(x, y)` gives each value. Options: `code` for string.pack; `tile`, a side, or else strips of 4 rows; `omit`,
-- to leave out blocks that hold only that value; `spoil(tags)`; and any of TAGS.
return function(width, height, sample, options)
  local code, tile = options.code or "i2", options.tile
  local across, down, body, places, sizes = tile or width, tile or 4, "", {}, {}
  for top = 0, height - 1, down do
    for left = 0, width - 1, across do
      local values, kept = {}, false
      for at = 0, across * down - 1 do
        values[at + 1] = sample(math.min(left + at % across, width - 1), math.min(top + at // across, height - 1))
        kept = kept or values[at + 1] ~= options.omit
      end
      local bytes = kept and packed(code, values) or ""
      places[#places + 1], sizes[#sizes + 1], body = kept and 8 + #body or 0, #bytes, body .. bytes
    end
  end
  local tags = tile and { tile_width = tile, tile_height = tile, tile_places = places, tile_sizes = sizes }
    or { strip_rows = down, strip_places = places, strip_sizes = sizes }
  tags.width, tags.height, tags.photometric = width, height, 1
  tags.bits, tags.format = 8 * string.packsize(code), FORMATS[code:sub(1, 1)]
  for name in pairs(TAGS) do tags[name] = options[name] or tags[name] end
  if options.spoil then options.spoil(tags) end
  return "II*\0" .. string.pack("<I4", 8 + #body) .. body .. directory(tags, 8 + #body)
end
