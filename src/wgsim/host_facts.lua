-- How the program that holds the engine differs from the command line. It says so in `facts` of wgsim.host.

---@class HostFacts
---@field lacks_clock? boolean it can stop a run itself, so Lua does not slow down to watch the time
---@field lacks_pdf? boolean
---@field max_hexes? integer the largest map that it can hold
---@field reads_stdout? boolean so the library keeps only warnings for it
---@field shows_viewer? boolean it runs the viewer, and so needs the page as the engine alone wrote it
---@field title? string what messages call it

local host = package.loaded["wgsim.host"]

return host and host.facts or {} --[[@as HostFacts]]
