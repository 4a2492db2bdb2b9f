-- What the program prints: progress, warnings and tables of labelled lines.
local core = require("wgsim.core")
local host_facts = require("wgsim.runtime.host_facts")

local console = {}

local FIRST_PROGRESS_SECONDS, PROGRESS_SECONDS = 0.5, 0.1
local showing = false

function console.clear_progress()
  if showing then io.stderr:write("\r\27[K") end
  showing = false
end

---@param quiet? boolean
---@return fun(format: string, ...: any) progress it shows only on a terminal, and only in a long run
function console.progress(quiet)
  if quiet or not core.errors_go_to_terminal() then return function() end end
  local due = core.now() + FIRST_PROGRESS_SECONDS
  return function(format, ...)
    if core.now() < due then return end
    due, showing = core.now() + PROGRESS_SECONDS, true
    io.stderr:write("\r\27[K", format:format(...))
  end
end

---@param line string
function console.print(line)
  console.clear_progress()
  io.stdout:write(line, "\n")
end

---@param text string
function console.note(text)
  console.clear_progress()
  io.stderr:write("wgsim: ", text, "\n")
end

---@param text string
function console.warn(text)
  console.note("warning: " .. text)
end

---@param lines string[][] each a label and a text
function console.table(lines)
  local width = 0
  for _, line in ipairs(lines) do width = math.max(width, utf8.len(line[1]) or #line[1]) end
  for _, line in ipairs(lines) do
    local padding = (" "):rep(width + 2 - (utf8.len(line[1]) or #line[1]))
    console.print(((line[1] .. padding .. line[2]):gsub("%c", " ")))
  end
end

---@param word string
---@return string
local function quote(word)
  return word:find("^[%w_./:=,%%+@-]+$") and word or "'" .. word:gsub("'", "'\\''") .. "'"
end

---@param words string[]
---@return string command that a shell splits into those words
function console.command(words)
  local quoted = {}
  for index, word in ipairs(words) do quoted[index] = (host_facts.quote or quote)(word) end
  if words[1] == "wgsim" then quoted[1] = host_facts.program or "wgsim" end
  return table.concat(quoted, " ")
end

---The same on one line, for a user to copy. The shell works out each line break or tab.
---@param words string[]
---@return string
function console.command_to_show(words)
  return (console.command(words):gsub("(%c+)(%w?)", function(controls, letter)
    local escapes = controls:gsub(".", function(control) return ("\\%03o"):format(control:byte()) end)
    -- Every shell has $(...), but it drops line breaks at its end.
    local form = (controls .. letter):find("\n$") and "'$'%s%s''" or [['"$(printf '%s%s')"']]
    return form:format(escapes, letter)
  end))
end

return console
