-- Runs the code in README.md and docs/. A `lua` block is a whole mod; if its first line is `-- PATH.lua`, the page's
-- later commands find it there. In an `sh` block, the lines that start with wgsim are run, in order.
local lfs = require("lfs")
local support = require("spec.support")

local pages = { lfs.attributes("README.md") and "README.md" or nil }
for name in lfs.dir("docs") do pages[#pages + 1] = name:find("%.md$") and "docs/" .. name or nil end
table.sort(pages)

local function blocks_of(page)
  local blocks, open, number = {}, nil, 0
  for line in support.read(page):gmatch("([^\n]*)\n") do
    number = number + 1
    local language = line:match("^%s*```(%a*)")
    if language and open then
      blocks[#blocks + 1], open = open, nil
    elseif language then
      open = { language = language, text = "", place = page .. ":" .. number }
    elseif open then
      open.text = open.text .. line .. "\n"
    end
  end
  return blocks
end

local function commands_of(block)
  local commands = {}
  for line in (block.language == "sh" and block.text or ""):gsub("\\\n", " "):gmatch("[^\n]+") do
    local gathers_from_other_machines = line:find("--merge", 1, true)
    commands[#commands + 1] = not gathers_from_other_machines and line:match("^%.?/?wgsim (.*)") or nil
  end
  return commands
end

-- The same command, but one that ends soon.
local function shortened(command)
  local function at_most(most)
    return function(before, number) return before .. math.min(tonumber(number), most) end
  end
  command = command:gsub(" %-%-watch", ""):gsub("(%-%-turns )(%d+)", at_most(50)):gsub("(%-%-seeds )%S+", "%11-2")
  return (command:gsub("(%-%-size )%d%d%d+x%d%d%d+", "%1200x100"))
end

-- What a page may take for granted: the shipped files, a mod of the reader's own and an earlier run.
local function readers_folder()
  local folder = support.temp_dir()
  for _, name in ipairs { "scripts", "mods" } do lfs.link(support.ROOT .. "/" .. name, folder .. "/" .. name, true) end
  support.write(folder .. "/my_mod.lua", support.read("mods/mangroves.lua"))
  support.cli { "standard", "--seed", "1", "--turns", "0", "--export", "save", cwd = folder }
  return folder
end

local function assert_ran(result, what)
  -- A page's commands share their folders, so they may be told what an earlier one left.
  local said = result.stderr:gsub("wgsim: kept the earlier %C*\n", ""):gsub("wgsim: %S+ still holds %C*\n", "")
  assert(result.status == 0 and said == "", ("%s\nstatus %d\n%s"):format(what, result.status, result.stderr))
end

describe("the code in the docs", function()
  for _, page in ipairs(pages) do
    local blocks, has_commands = blocks_of(page), false
    for _, block in ipairs(blocks) do
      has_commands = has_commands or #commands_of(block) > 0
      if block.language == "lua" then
        it("runs as a mod: " .. block.place .. " #slow", function()
          local folder = support.temp_dir()
          support.write(folder .. "/example.lua", block.text)
          assert_ran(support.cli {
            "example.lua", "--seed", "1", "--size", "duel", "--turns", "12", "--export", "json,save,png",
            "--set", "picture_size=200", cwd = folder,
          }, block.text)
        end)
      end
    end

    if has_commands then
      it("runs as commands: " .. page .. " #slow", function()
        local folder = readers_folder()
        for _, block in ipairs(blocks) do
          local path = block.language == "lua" and block.text:match("^%-%- ([%w_/]+%.lua)\n")
          if path then support.write(folder .. "/" .. path, block.text) end
          for _, command in ipairs(commands_of(block)) do
            local result = support.shell { "sh", "-c", '"$0" ' .. shortened(command), support.PROGRAM, cwd = folder }
            assert_ran(result, block.place .. ": wgsim " .. command)
          end
        end
      end)
    end
  end
end)

describe("the docs", function()
  it("link only to files and headings that exist", function()
    local broken = {}
    for _, page in ipairs(pages) do
      for target in support.read(page):gsub("```.-```", ""):gsub("`[^`\n]*`", ""):gmatch("%]%(([^):]+)%)") do
        local file, anchor = target:match("^([^#]*)#?(.*)$")
        local path, anchors = file == "" and page or (page:match("^.*/") or "") .. file, { [""] = true }
        local exists = lfs.attributes(path, "mode")
        for heading in (exists == "file" and "\n" .. support.read(path) or ""):gmatch("\n#+ ([^\n]+)") do
          anchors[heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-")] = true
        end
        if not (exists and anchors[anchor]) then broken[#broken + 1] = page .. ": " .. target end
      end
    end
    assert.are.same({}, broken)
  end)

  it("name every option of every command", function()
    local page = support.read("docs/command-line.md")
    for _, command in ipairs { "standard", "resume", "check", "rules", "explain", "sweep", "new" } do
      for option in support.cli { command, "--help" }.stdout:gmatch("\n +(%-%-[%l-]+)") do
        assert(page:find("`" .. option, 1, true), option .. " is missing from docs/command-line.md")
      end
    end
  end)
end)
