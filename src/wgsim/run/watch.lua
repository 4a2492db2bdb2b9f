-- --watch: runs again whenever a file that the last run looked at changes.
local cli = require("wgsim.run.cli")
local console = require("wgsim.runtime.console")
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local lfs = require("lfs")
local limits = require("wgsim.runtime.limits")
local mods = require("wgsim.rules.mod")
local output = require("wgsim.files.output")
local viewer = require("wgsim.viewer.watch")

local POLL_SECONDS, SETTLE_SECONDS = 0.05, 0.03
-- File times are in whole seconds, so only its bytes can tell whether a file this young has changed again.
local YOUNG_SECONDS = 2

---@class Sighting
---@field signature string
---@field by_content boolean

---@param path string
---@param by_content boolean
---@return string
local function signature(path, by_content)
  local found = lfs.attributes(path)
  if not found then return "" end
  if found.mode == "directory" then
    local ok, files = pcall(mods.lua_files, path)
    return ok and "/" .. table.concat(files, "\0") or "/?"
  end
  local content = by_content and found.mode == "file" and mods.read_file(path) or ""
  return ("%d %d %d %d %d"):format(found.ino, found.size, found.modification, found.change, core.hash(content))
end

---@param path string
---@return Sighting
local function sight(path)
  local by_content = os.time() - (lfs.attributes(path, "change") or 0) <= YOUNG_SECONDS
  return { signature = signature(path, by_content), by_content = by_content }
end

---@param seen table<string, Sighting>
---@return string? path one that has changed, which now counts as seen
local function find_change(seen)
  for path, last in pairs(seen) do
    if signature(path, last.by_content) ~= last.signature then
      seen[path] = sight(path)
      return path
    end
  end
end

---@param seen table<string, Sighting>
---@return string? path nil after Ctrl-C
local function wait_for_change(seen)
  local path
  while not path do
    if limits.interrupted() then return nil end
    core.sleep(POLL_SECONDS)
    path = find_change(seen)
  end
  -- An editor may save in several steps, and several files.
  repeat
    core.sleep(SETTLE_SECONDS)
    local changed = false
    while find_change(seen) do changed = true end
  until not changed or limits.interrupted()
  return path
end

---On the console, and over the last good map in an open viewer.
---@param text string
---@param folder string
local function report(text, folder)
  console.clear_progress()
  io.stderr:write(text, "\n")
  if not lfs.attributes(folder .. "/" .. viewer.FILE) then return end
  local staging <close> = output.open(folder)
  staging:file(viewer.FILE):write(viewer.script { error = text })
  staging:commit()
end

---@param request Request
---@param run fun(request: Request): integer? returns a status if it was interrupted
---@return integer? status
return function(request, run)
  -- No edit can fix a wrong path on the command line.
  local script = mods.named(request.script, "scripts")
  for _, path in ipairs(request.mod or {}) do mods.named(path, "mods") end
  request.out, viewer.enabled = request.out or cli.default_folder(script.name, request.seed), true
  local function say(text)
    if not request.quiet then console.print(text) end
    io.stdout:flush()
  end
  local path
  repeat
    local seen, start = {}, core.now()
    mods.observe = function(looked_at) seen[looked_at] = seen[looked_at] or sight(looked_at) end
    local land = request.heightmap or request.import
    if land then mods.observe(land) end
    if path then say(("\n%s changed."):format(path)) end
    local ok, result = errors.try(run, request)
    if not ok and not path and result.status == 2 then error(result) end
    if ok and result then return result end
    if not ok then errors.try(report, tostring(result), request.out) end
    say(("%s Watching for changes; Ctrl-C stops."):format(ok and ("Done in %.2f s."):format(core.now() - start)
      or "Failed."))
    collectgarbage()
    path = wait_for_change(seen)
  until not path
end
