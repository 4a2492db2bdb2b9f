-- Format 1, of 1.0.0 and 1.1.0, held all its base rules. Format 2 holds only the files that were edited.
local edits = require("wgsim.rules.edits")
local families = require("wgsim.rules.families")
local old_rules = require("migrations.old_rules")
local shape = require("wgsim.save.shape")
local stable = require("wgsim.util.stable")
local worlds = require("wgsim.world.world")

local step = {}

---Table files that have moved since 1.0.0.
local MOVED = {
  ["placement/data/bonuses.lua"] = "placement/resources/bonuses.lua",
  ["placement/data/luxuries.lua"] = "placement/resources/luxuries.lua",
  ["placement/data/strategic.lua"] = "placement/resources/strategic.lua",
}
---In 1.1.0 these stepped aside for a mod's names, and left no list.
local LISTED_FAMILIES = { "places", "towns", "routes", "rulers", "faiths" }
local OBSOLETE_LAYERS = { _disaster_tried = true, _empire_land = true }

---@param rules Bundle gains the families and edits
---@param base BundledMod
---@param hashes table<string, string>
---@param data table
local function keep_edits(rules, base, hashes, data)
  local present = {}
  for _, file in ipairs(base.run) do
    local text = base.files[file] or ""
    present[families.of(file)] = file:find("/") and true
    if edits.hash(text) ~= hashes[file] and file ~= "load_order.lua" then
      rules.edits[MOVED[file] or file] = { text = text, original = hashes[file] or edits.NEW }
    end
  end
  for file, hash in pairs(hashes) do
    if present[families.of(file)] and not base.files[file] then
      rules.edits[MOVED[file] or file] = { text = false, original = hash }
    end
  end
  for _, name in ipairs(LISTED_FAMILIES) do present[name] = data.lists[name] and present[name] end
  present.common, rules.shipped = true, ""
  rules.families = stable.keys(present)
end

---The table files of 1.0.0 leaned on, or held, a little that now lies elsewhere.
---@param rules Bundle
---@param base BundledMod
local function fit_first_tables(rules, base)
  local types, plots = rules.edits["cultures/types.lua"], "placement/data/plots.lua"
  for layer in (types and types.text or ""):gmatch('define%.layer "([%w_]+)"') do
    if layer == "by_large_lake" or layer == "on_isle" then
      types.text = ('remove.layer "%s" %s'):format(layer, types.text)
    end
  end
  for _, file in pairs(MOVED) do
    if rules.edits[file] then rules.edits[plots] = { text = base.files[plots] or false, original = edits.NEW } end
  end
end

---@param rules Bundle
local function drop_base(rules)
  local gone = rules.base --[[@as integer]]
  local function moved(place) return place and place > gone and place - 1 or place end
  table.remove(rules.mods, gone)
  rules.base, rules.script = nil, moved(rules.script)
  for index, place in ipairs(rules.given) do rules.given[index] = moved(place) end
  for _, mod in ipairs(rules.mods) do
    for name, place in pairs(mod.uses) do mod.uses[name] = moved(place) end
  end
end

---@param reader SaveReader
---@param header table
---@param data table
function step.header(reader, header, data)
  reader:expect(shape.mods(header.rules) and shape.layers(header.layers), "its header is wrong")
  local rules = header.rules
  rules.families, rules.edits, rules.tuned, rules.shipped = {}, {}, {}, nil
  for _, layer in ipairs(header.layers) do layer.obsolete = OBSOLETE_LAYERS[layer.name] end
  local base = rules.mods[rules.base]
  local release, hashes = old_rules.release_of(base and base.run or {})
  if not release then return end
  keep_edits(rules, base, hashes, data)
  if release == "1.0.0" then fit_first_tables(rules, base) end
  drop_base(rules)
end

---1.0.0 did not note the names that capitals had. One that has not moved still has its name.
---@param book any
---@param empires table[]
local function name_past_capitals(book, empires)
  for id, forms in pairs(type(book) == "table" and type(book.forms) == "table" and book.forms or {}) do
    for _, form in ipairs(type(forms) == "table" and type(empires[id]) == "table" and forms or {}) do
      local is_seat = type(form) == "table" and form.cell == empires[id].cell
      if is_seat then form.capital = form.capital or empires[id].capital end
    end
  end
end

---1.0.0 kept wars and the names of cities in the state of the empires.
---@param header table
---@param data table
local function move_wars_and_names(header, data)
  local state, empires = data.state.empires, data.lists.empires
  if not header.rules.shipped or type(state) ~= "table" or type(state.wars) ~= "table" or not empires then return end
  for _, empire in ipairs(empires) do
    if type(empire) == "table" and not empire.fell then empire._wars = {} end
  end
  for _, war in pairs(state.wars) do
    local winner = type(war) == "table" and math.type(war.rival) == "integer" and empires[war.empire]
    if type(winner) == "table" and type(winner._wars) == "table" then winner._wars[war.rival] = war end
  end
  if type(data.state.past_forms) == "table" then name_past_capitals(data.state.past_forms.empires, empires) end
  data.state.settlement_names = state.cities
  -- The next survey of the land sets `area`, which is 1 on the default map.
  state.area, state.wars, state.cities = 1, nil, nil
end

---@param header table
---@param data table
function step.data(header, data)
  move_wars_and_names(header, data)
  require("migrations.lists_of_format_1")(header, data)
end

---Empires had no colours of their own: each picture chose some.
---@param world World
function step.world(world)
  if not (world._ruleset.lists.action._choose_all_swatches and world._private.stores.empires) then return end
  local members = worlds.members(world)
  members._for_all_years = true
  world:_choose_all_swatches()
  members._for_all_years = false
end

return step
