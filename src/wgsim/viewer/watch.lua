-- What an open viewer loads again and again, to follow the reruns of --watch.
local json = require("wgsim.util.json")

local watch = {}

watch.FILE = "watch.js"
watch.enabled = (os.getenv("WGSIM_WATCH") or "") ~= ""

---@param news { stamp: string?, error: string? }
---@return string
function watch.script(news)
  return ("wgsimWatch(%s)\n"):format(json.encode(news))
end

return watch
