-- world:rng, and the methods of a random stream that work on Lua lists.
local core = require("wgsim.core")
local record = require("wgsim.rules.record")

local streams = core.streams(record.show)
core.rng_methods.pick, core.rng_methods.weighted = streams.pick, streams.weighted

return streams.stream
