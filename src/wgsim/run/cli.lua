-- The options that commands share.
local argparse = require("argparse")
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local host_facts = require("wgsim.runtime.host_facts")
local limits = require("wgsim.runtime.limits")

local cli = {}

local MAX_THREADS, MAX_SEED_BYTES = 1024, 1000
local PATHS = { "script", "file", "folder", "heightmap", "import", "mod", "rules", "out" }

---Each is a name, what it takes (or false), a description, and whether it can be repeated.
local OPTIONS = {
  seed = { "S", "Any number or text. Random if not given." },
  size = { "WxH", "Or duel, tiny, small, standard, large, huge. Default 128x80." },
  turns = { "N", "Turns of history; 0 only generates. Default 500." },
  heightmap = { "FILE", "Take the land from a PNG, TIFF or JPEG." },
  import = { "FILE", "Take the world from a Full JSON export of Azgaar's generator." },
  set = { "KEY=VALUE", "Change a setting, or a tuning's field as TUNING.FIELD. Repeatable.", true },
  mod = { "PATH", "Load a Lua file, folder or zip, or a mod by name. Repeatable.", true },
  rules = { "DIR", "Replace the base rules." },
  out = { "DIR", "Where files go. Default out/SCRIPT-SEED." },
  export = { "LIST", "Comma-separated, or none. Default png,html,save,chronicle." },
  checkpoint = { "SECONDS", "How often a long run writes checkpoint.wgs; 0 for never. Default 60." },
  threads = { "N", "Never changes the world. Default: all cores." },
  quiet = { false, "Print no summary or progress." },
  profile = { false, "Print the time that each rule took." },
}

---@param name string such as "wgsim resume"
---@param description string
---@param options string names from the shared options, separated by spaces
---@return any parser
function cli.parser(name, description, options)
  local parser = argparse(name, description):add_help(false):help_max_width(100):help_description_margin(24)
  for option in options:gmatch("%S+") do
    local takes, text, repeatable = table.unpack(OPTIONS[option])
    if takes then
      parser:option("--" .. option, text):argname(takes):count(repeatable and "*" or "0-1")
    else
      parser:flag("--" .. option, text)
    end
  end
  if options:find("mod") then -- the command runs rules
    parser:option("--time-limit", "For one file, stage, turn or export. Default 10, more on large maps.")
      :argname("SECONDS")
    parser:option("--memory-limit", "Such as 800M or 4G. Default 1G, more on large maps."):argname("SIZE")
  end
  parser:flag("-h --help", "Show this help.")
  return parser
end

---@param name string of a command, or of an option with its dashes
---@return boolean whether this host has it
function cli.has(name)
  for _, lacking in ipairs(host_facts.lacks or {}) do
    if lacking == name then return false end
  end
  return true
end

---@param name string as for `has`
function cli.need(name)
  if cli.has(name) then return end
  errors.usage(("%s lacks %s, which only wgsim for Linux has"):format(host_facts.title, name))
end

---@param request table
---@param translate fun(word: string): string
local function translate_paths(request, translate)
  for _, name in ipairs(PATHS) do
    local given = request[name]
    if type(given) == "string" then request[name] = translate(given) end
    for index, word in ipairs(type(given) == "table" and given or {}) do given[index] = translate(word) end
  end
end

---Declare every argument optional, so that --help works without them.
---@param parser any
---@param arguments string[]
---@return Request
function cli.parse(parser, arguments)
  -- argparse would take the minus of "--seed -5" for another option.
  local joined = {}
  for _, argument in ipairs(arguments) do
    local option = OPTIONS[(joined[#joined] or ""):match("^%-%-(%a+)$")]
    if option and option[1] and argument:find("^%-%d") then
      joined[#joined] = joined[#joined] .. "=" .. argument
    else
      joined[#joined + 1] = argument
    end
  end
  local ok, request = parser:pparse(joined)
  if not ok then errors.usage(("%s\nSee %s --help."):format(request, parser._name)) end
  if host_facts.path then translate_paths(request, host_facts.path) end
  local threads = request.threads and tonumber(tostring(request.threads):match("^%d+$") or "")
  if request.threads and not (threads and threads >= 1 and threads <= MAX_THREADS) then
    errors.usage(('--threads must be a whole number from 1 to %d, not "%s"'):format(MAX_THREADS, request.threads))
  end
  if request.seed and (request.seed == "" or #request.seed > MAX_SEED_BYTES or not utf8.len(request.seed)) then
    errors.usage(("--seed must be UTF-8 text of 1 to %d bytes"):format(MAX_SEED_BYTES))
  end
  if request.out == "" then errors.usage("--out needs a folder") end
  request.checkpoint_seconds = request.checkpoint and tonumber(request.checkpoint:match("^([%d.]+)s?$") or "")
  if request.checkpoint and not request.checkpoint_seconds then
    errors.usage(('--checkpoint must be a number of seconds, or 0 for never, not "%s"'):format(request.checkpoint))
  end
  limits.choose(request.time_limit, request.memory_limit)
  request.threads = threads or core.cores()
  core.set_threads(request.threads)
  return request
end

---Appends an option to the words of a command, once for each of its values.
---@param words string[]
---@param name string as a request has it
---@param values? string|string[]
function cli.add_option(words, name, values)
  local option = "--" .. name:gsub("_", "-")
  for _, value in ipairs(type(values) == "table" and values or { values }) do
    ---@cast value string
    local added = value:find("^%-") and { option .. "=" .. value } or { option, value }
    table.move(added, 1, #added, #words + 1, words)
  end
end

---@return string
function cli.random_seed()
  return tostring(math.random(1, 999999))
end

---@param script string the script's name
---@param seed string
---@return string
function cli.default_folder(script, seed)
  local plain = seed:gsub("[^%w_.\128-\255-]", "_")
  plain = plain:sub(1, (utf8.offset(plain, 41) or #plain + 1) - 1)
  -- Seeds that differ only in what was left out must not share a folder.
  if plain ~= seed then plain = ("%s-%06x"):format(plain, core.hash(seed) & 0xFFFFFF) end
  return ("out/%s-%s"):format(script, plain)
end

return cli
