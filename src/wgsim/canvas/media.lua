-- The C module wgsim.media, or what stands for it in a host without Cairo.
local errors = require("wgsim.errors")
local host_facts = require("wgsim.host_facts")

if not host_facts.lacks_cairo then return (require("wgsim.media")) end

return setmetatable({ path_fault = function(_) end }, {
  __index = function() errors.raise("only the command line can draw maps and measure text") end,
})
