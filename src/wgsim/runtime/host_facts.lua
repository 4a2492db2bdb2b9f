-- How the program that holds the engine differs from the command line. It says so in `facts` of wgsim.host.

---@class HostFacts
---@field lacks_clock? boolean it can stop a run itself, so Lua does not slow down to watch the time
---@field lacks_pdf? boolean
---@field max_hexes? integer the largest map that it can hold
---@field reads_stdout? boolean so the library keeps only warnings for it
---@field shows_viewer? boolean it runs the viewer, and so needs the page as the engine alone wrote it
---@field title? string what messages call it
---@field lacks? string[] what --help says that it lacks; a command or option among them is refused
---@field program? string what a user types to run it
---@field quote? fun(word: string): string for a shell that is not POSIX
---@field path? fun(word: string): string a path as typed, with "/" between its folders
---@field data_folder? string in place of $XDG_DATA_HOME; empty if there is none
---@field lock_kind? string set if its locks and the command line's cannot see each other

local host = package.loaded["wgsim.host"]

return host and host.facts or {} --[[@as HostFacts]]
