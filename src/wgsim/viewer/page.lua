-- Writes the viewer: the files of src/viewer and a world's data, as one page.
local codec = require("wgsim.codec")
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local host_facts = require("wgsim.runtime.host_facts")
local json = require("wgsim.util.json")
local mods = require("wgsim.rules.mod")
local node = require("wgsim.expr.node")
local origin = require("wgsim.files.origin")
local pack = require("wgsim.viewer.pack")
local watch = require("wgsim.viewer.watch")

local page = {}

---The last page, for a host that shows it. A mod could put anything in a file named index.html, or into its `out`.
---@type string?
page.written = nil

-- The scripts share one scope, and only the last does anything on loading.
local SCRIPTS = {
  "util", "elements",
  "data/series", "data/lists", "data/events", "data/territories", "data/world",
  "map/lattice", "map/camera", "map/frame", "map/palette", "map/ground", "map/edges", "map/paths", "map/marks",
  "map/lettering", "map/fitting", "map/labels", "map/places", "map/crowding", "map/highlights", "map/renderer",
  "panels/folds", "panels/legend", "panels/chronicle", "panels/search", "panels/timeline", "panels/starts",
  "panels/hex", "panels/related", "panels/facts", "panels/inspector", "panels/notice",
  "ruler", "pointers", "keys", "address", "state", "follow", "embed", "app", "main",
}

---@param name string
---@return string
local function source(name)
  local text, problem = mods.read_file(("%s/src/viewer/%s"):format(mods.ROOT, name))
  if not text then errors.fail("the viewer is not installed whole: " .. tostring(problem)) end
  return text --[[@as string]]
end

---@param out table
---@param facts table
local function note_losses(out, facts)
  if facts.step > 1 then out:note(("The viewer shows one hex in %d."):format(facts.step * facts.step)) end
  if facts.thinned then out:note("To stay small, the viewer's replay skips some turns.") end
end

---@param world World
---@param out table
---@param name string
---@param data table as `WorldData` in src/viewer/data.d.ts
---@param layers any[] expressions, which `data` names by their place from 0
---@param changes table[] of the lists' fields, as `pack.changes` takes them
function page.write(world, out, name, data, layers, changes)
  local expressions, scripts = {}, { '"use strict";' }
  for index, layer in ipairs(layers) do expressions[index] = node.operand(layer) end
  for _, script in ipairs(SCRIPTS) do scripts[#scripts + 1] = source(script .. ".js") end
  local facts, blocks = pack.layers(world, expressions)
  local text = json.encode(data)
  blocks = table.move(blocks, 1, #blocks, 3, { pack.changes(changes) })
  facts.undated, facts.first = world._private.undated, world._private.first_turn
  facts.stamp = watch.enabled and ("%x"):format(core.hash(text, table.unpack(blocks))) or nil
  for index, block in ipairs(blocks) do blocks[index] = codec.base64(block) end
  local parts = {
    style = source("style.css"), script = table.concat(scripts, "\n"), data = text, facts = json.encode(facts),
    origin = origin(world), blocks = table.concat(blocks, " "), sources = watch.enabled and " 'self' file:" or "",
  }
  local pieces = {}
  for plain, key in (source("page.html") .. "{{}}"):gmatch("(.-){{(%l*)}}") do
    table.insert(pieces, plain)
    table.insert(pieces, parts[key] or "")
  end
  if host_facts.shows_viewer then page.written = table.concat(pieces) end
  out:file(name):write(table.unpack(pieces))
  if facts.stamp then out:file(watch.FILE):write(watch.script { stamp = facts.stamp }) end
  note_losses(out, facts)
end

return page
