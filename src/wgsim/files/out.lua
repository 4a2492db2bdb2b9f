-- The `out` that an export is handed. It holds only closures, so that rules cannot reach the folder's path.
-- What it draws and saves with loads only on use, since Cairo and Pango take a while.
local errors = require("wgsim.runtime.errors")
local evaluate = require("wgsim.expr.evaluate")
local node = require("wgsim.expr.node")
local options_of = require("wgsim.util.options")
local stable = require("wgsim.util.stable")

local NUMBERS_PER_WRITE = 1 << 16
local MAP_OPTIONS = { view = "string", year = "number", focus = "string", size = "number", title = "string" }

---@param world World
---@param file table
---@param expr any
---@param separator string
local function write_numbers(world, file, expr, separator)
  expr = node.operand(expr)
  local storage = expr._storage
  local values = evaluate.borrowed(world, expr, storage)
  for start = 0, world.cell_count - 1, NUMBERS_PER_WRITE do
    local count = math.min(NUMBERS_PER_WRITE, world.cell_count - start)
    file:write(start > 0 and separator or "", values:join(separator, start, count))
  end
  evaluate.release(world, storage, values)
end

---@param world World
---@param staging Staging
---@param notes string[] gains what the export tells the user
---@param early boolean whether the event `finished` is still to come
---@return table out
return function(world, staging, notes, early)
  local out = {}
  function out.note(_, text)
    table.insert(notes, stable.text(text))
  end
  function out.file(_, name)
    local file = staging:file(name)
    function file.numbers(_, expr, separator) write_numbers(world, file, expr, separator or ",") end
    return file
  end
  function out.origin()
    return require("wgsim.files.origin")(world)
  end
  function out.picture(_, name, width, height, draw)
    require("wgsim.canvas.canvas").picture(staging, name, width, height, draw, world)
  end
  function out.map(_, name, options)
    local renderer = world._ruleset.lists._renderer --[[@as table]]
    if not renderer then errors.raise("these rules draw no map for out:map") end
    renderer.map.draw(world, out, name, options_of("out:map", options or {}, MAP_OPTIONS))
  end
  function out._animation(_, name, width, height, draw)
    require("wgsim.canvas.canvas").animation(staging, name, width, height, draw, world)
  end
  function out._document(_, name, paper, draw)
    require("wgsim.canvas.canvas").document(staging, name, paper, draw, world)
  end
  function out._relief(_, name, relief)
    return require("wgsim.canvas.relief")(world, staging, name, relief)
  end
  function out.save(_, name)
    if world._is_past then errors.raise("a past year cannot be saved") end
    if not early then errors.raise('a save must come before "finished": give this export early = true') end
    require("wgsim.save.save").stage(world, staging, name)
  end
  return out
end
