-- Keeps what the engine and the rules would print, for the calling program to fetch.
local host_facts = require("wgsim.runtime.host_facts")

local messages = {}

local MAX_BYTES = 1 << 20
local pieces, size = {}, 0

local stream = {}

function stream:write(...)
  local text = table.concat { ... }
  if size <= MAX_BYTES then
    pieces[#pieces + 1] = size + #text <= MAX_BYTES and text or "\nwgsim: further messages were dropped\n"
    size = size + #text
  end
  return self
end

function stream:flush()
  return self
end

---Takes the place of both standard streams, in this Lua state.
function messages.capture()
  rawset(io, "stderr", stream)
  if host_facts.reads_stdout then return end
  rawset(io, "stdout", stream)
  rawset(_G, "print", function(line) stream:write(line, "\n") end)
end

---@return string
function messages.take()
  local text = table.concat(pieces)
  pieces, size = {}, 0
  return text
end

return messages
