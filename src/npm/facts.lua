-- How the npm package differs from the command line, beside what src/wasm/entry.c says of all WebAssembly.
local ask = package.loaded["wgsim.host"].ask_node
local facts = require("wgsim.runtime.host_facts")

facts.title, facts.shows_viewer = "the npm package", false
facts.lacks = { "sweep", "test", "--watch", "the hexcrawl export", "TIFF heightmaps" }
facts.program, facts.data_folder, facts.lock_kind = ask("program"), ask("dataFolder"), "node-"
if ask("shell") == "windows" then
  function facts.quote(word) return ask("quote", word) end
end
function facts.path(word) return ask("path", word) end

-- Only a run that draws waits for the canvas, or needs one that works on this system.
local open_media = package.preload["wgsim.media"]
package.preload["wgsim.media"] = function(...)
  local problem = ask("loadCanvas")
  if problem ~= "" then
    require("wgsim.runtime.errors").fail("cannot load @napi-rs/canvas, which draws pictures: " .. problem)
  end
  return open_media(...)
end

-- Lua's own seed is the second and an address, which is the same in every run here.
math.randomseed(math.tointeger(tonumber(ask("random"))) or 0)
