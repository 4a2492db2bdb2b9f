-- world.json: every layer and list, the same bytes for the same world.
local refuse_clashes = require("exports.names").refuse_clashes

define.kind "json_key" {
  doc = "One more key at the top of world.json.",
  fields = { value = { type = "function", doc = "`value(world)` returns what it holds." } },
}

local FORMAT = 1

---@param layer Rule
---@return string[]? legend
---@return integer first the number that the layer holds for the legend's first name
local function legend_of(layer)
  if not layer.of then return layer.names, 1 end
  local names = { layer.optional and "none" or nil }
  for _, rule in ipairs(rules[layer.of.name]) do names[#names + 1] = rule.name end
  return names, layer.optional and 0 or 1
end

---@param world World
---@param file OutputFile
local function write_layers(world, file)
  local legends, separator = {}, "\n"
  file:write(',\n"layers":{')
  for _, layer in ipairs(rules.layer) do
    if layer.export then
      local legend, first = legend_of(layer)
      file:write(separator, json(layer.name), ":[")
      file:numbers(legend and world[layer.name] - first or world[layer.name], ",")
      file:write("]")
      legends[#legends + 1], separator = legend and json(layer.name) .. ":" .. json(legend), ",\n"
    end
  end
  table.sort(legends)
  file:write('},\n"legends":{', table.concat(legends, ","), "}")
end

define.export "json" {
  doc = "world.json: every layer and list, for programs.",
  check = function()
    refuse_clashes("world.json", "format seed width height wrap turn settings layers legends", { "json_key", "list" })
  end,
  write = function(world, out)
    local file = out:file("world.json")
    file:write(('{"format":%d,"seed":%s,"width":%d,"height":%d,"wrap":%s,"turn":%d,\n"settings":%s'):format(
      FORMAT, json(world.seed), world.columns, world.rows, world.wrap, world.turn, json(world.settings)))
    write_layers(world, file)
    for _, list in ipairs(rules.list) do
      if list.export then file:write(",\n", json(list.name), ":", json(world[list.name])) end
    end
    for _, key in ipairs(rules.json_key) do file:write(",\n", json(key.name), ":", json(key.value(world))) end
    file:write("}\n")
  end,
}
