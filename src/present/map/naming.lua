-- Names that only the picture uses: the world's and its seas'. They come from the languages of its peoples.

local naming = {}

-- Lua knows only ASCII's cases. In Latin-1 a capital is 32 below its letter, and in Latin Extended-A mostly 1 below.
local CASE_RANGES = { { 0x61, 0x7A, 32, 1 }, { 0xE0, 0xF6, 32, 1 }, { 0xF8, 0xFE, 32, 1 }, { 0x101, 0x12F, 1, 2 },
  { 0x13A, 0x148, 1, 2 }, { 0x14B, 0x177, 1, 2 }, { 0x17A, 0x17E, 1, 2 } }

---@param text string
---@return string
function naming.capitals(text)
  if not utf8.len(text) then return text end
  return (text:gsub(utf8.charpattern, function(letter)
    local code = utf8.codepoint(letter)
    for _, range in ipairs(CASE_RANGES) do
      if code >= range[1] and code <= range[2] and (code - range[1]) % range[4] == 0 then
        return utf8.char(code - range[3])
      end
    end
  end))
end

---@param world table
---@return string
function naming.title(world)
  if world.settings.picture_title ~= "" then return world.settings.picture_title end
  return world.state.map_names and world.state.map_names.world or "The World"
end

---@param world table
---@param index integer
---@param ocean boolean
---@return string?
function naming.sea(world, index, ocean)
  local name = world.state.map_names and world.state.map_names.seas[index]
  return name and (ocean and name .. " Ocean" or "Sea of " .. name)
end

return naming
