-- No run destroys what cannot be made again.
local held = require("spec.support.held")
local lfs = require("lfs")
local support = require("spec.support")

local RULES = [[
  define.layer "mark" { type = "integer", min = 0, max = 255 }
  define.setting "seen" { type = "text", default = "" }
  define.stage "mark" { run = function(world) world.mark = roll("mark", 200) end }
  define.export "save" { default = true, early = true, write = function(_, out) out:save("world.wgs") end }
  define.export "notes" { default = true, write = function(world, out)
    out:file("notes.md"):write(world.seed, " ", world.turn)
  end }
]]

local function file(name, text)
  return support.write(support.temp_dir() .. "/" .. name, text)
end

local function names(folder)
  local found = {}
  for name in lfs.dir(folder) do found[#found + 1] = not name:find("^%.") and name or nil end
  table.sort(found)
  return table.concat(found, " ")
end

describe("a run into a folder that is not empty", function()
  local rules, out
  before_each(function() rules, out = file("tiny.lua", RULES), support.temp_dir() end)

  local function words(seed, ...)
    return { rules, "--rules", rules, "--size", "8x8", "--turns", "5", "--seed", seed, "--out", out, "--quiet", ... }
  end
  local function succeed(arguments)
    local result = support.cli(arguments)
    assert(result.status == 0, result.stderr)
    return result.stderr
  end
  local function make(...) return succeed(words(...)) end
  local function resume(path, ...) return succeed { "resume", path, "--out", out, "--quiet", ... } end
  local function read(name) return support.read(out .. "/" .. name) end

  it("leaves no copies in a loop of edit and run, or of resumes", function()
    local said = make("1")
    support.write(rules, RULES:gsub("200", "100") .. "")
    said = said .. make("1") .. resume(out .. "/world.wgs", "--turns", "0")
    support.write(rules, RULES)
    said = said .. make("1") .. resume(out .. "/world.wgs", "--turns", "3")
    said = said .. resume(out .. "/world.wgs", "--turns", "3")
    assert.same({ "", "notes.md world.wgs", "1 11" }, { said, names(out), read("notes.md") })
  end)

  it("keeps the save of another command, under a name that is free", function()
    make("1")
    local first = read("world.wgs")
    assert.equal(("wgsim: kept the earlier %s/world.wgs as %s/world-earlier.wgs\n"):format(out, out), make("2"))
    local second = read("world.wgs")
    make("2", "--set", "seen=yes")
    assert.is_true(first == read("world-earlier.wgs") and second == read("world-earlier-2.wgs"))
  end)

  it("keeps a save that was resumed when its first command is repeated", function()
    make("1")
    resume(out .. "/world.wgs", "--turns", "3")
    local longer = read("world.wgs")
    make("1")
    assert.is_true(longer == read("world-earlier.wgs"))
  end)

  it("does so when the repeat is stopped by a signal", function()
    support.write(rules, RULES .. ([[define.system "wait" { run = function(world)
      if world.turn == 2 and world.settings.seen == "wait" then %s end
    end }]]):format(held.HERE))
    make("1")
    resume(out .. "/world.wgs", "--turns", "3")
    local longer = read("world.wgs")
    assert.equal(130, held.cli(words("1", "--set", "seen=wait"), "kill -INT $run").status)
    assert.is_true(longer == read("world-earlier.wgs"))
  end)

  it("keeps yours when a friend's save of the same script and seed is resumed", function()
    make("1", "--set", "seen=friend")
    local sent = file("sent.wgs", read("world.wgs"))
    out = support.temp_dir()
    make("1")
    local mine = read("world.wgs")
    resume(sent, "--turns", "1")
    assert.is_true(mine == read("world-earlier.wgs"))
  end)

  it("keeps a file that wgsim did not write, or that was changed since", function()
    support.write(out .. "/notes.md", "mine")
    make("1")
    support.write(out .. "/notes.md", "1 6")
    make("1")
    assert.same({ "mine", "1 6", "1 5" }, { read("notes-earlier.md"), read("notes-earlier-2.md"), read("notes.md") })
  end)

  it("keeps a save that a mod's file of the same name would replace", function()
    make("1")
    local save = read("world.wgs")
    support.write(rules, RULES:gsub('out:save%("world.wgs"%)', 'out:file("world.wgs"):write("text")') .. "")
    make("1")
    assert.is_true(save == read("world-earlier.wgs"))
  end)

  it("names the files of another world that stay, and not those of the same", function()
    make("1")
    assert.equal("", resume(out .. "/world.wgs", "--turns", "0", "--export", "save"))
    assert.matches("still holds notes.md, from", resume(out .. "/world.wgs", "--turns", "1", "--export", "save"))
    assert.matches("still holds world.wgs, from", make("2", "--export", "notes"))
  end)

  it("keeps a checkpoint that was only looked into", function()
    support.write(rules, RULES .. 'define.system "fail" { run = function(world) assert(world.turn < 5) end }')
    support.cli(words("1", "--checkpoint", "0.000001"))
    resume(out .. "/checkpoint.wgs", "--turns", "0", "--export", "notes")
    assert.equal("checkpoint.wgs notes.md", names(out))
  end)

  it("leaves no copies when the same command fails again and again", function()
    for try = 1, 3 do
      local hook = 'define.hook "x" { %s, run = function() error("try ' .. try .. '") end }'
      support.write(rules, RULES .. hook:format('on = "finished"'))
      support.cli(words("1"))
      support.write(rules, RULES .. hook:format('on = "turn", turn = 4'))
      support.cli(words("1", "--checkpoint", "0.000001"))
    end
    assert.equal("checkpoint.wgs recovered.wgs", names(out))
  end)

  it("keeps equal saves once", function()
    for _ = 1, 3 do
      make("1")
      resume(out .. "/world.wgs", "--turns", "2")
    end
    assert.equal("notes.md world-earlier.wgs world.wgs", names(out))
  end)

  it("says that files may be stale when it has lost its list", function()
    make("1")
    os.remove(out .. "/.wgsim-files")
    assert.matches("may still hold files of another world", make("2", "--export", "save"))
  end)

  it("keeps a user's file from a sweep", function()
    support.write(out .. "/sweep.csv", "mine")
    for _, seeds in ipairs { "1", "2" } do
      succeed { "sweep", rules, "--rules", rules, "--size", "8x8", "--turns", "0", "--seeds", seeds, "--out", out }
    end
    assert.same({ "sweep-earlier.csv sweep.csv", "mine" }, { names(out), read("sweep-earlier.csv") })
  end)

  it("from the library replaces only that world's own saves", function()
    local function export_twice()
      local sim <close> = require("wgsim").new { script = rules, rules = rules, size = "8x8", seed = 1 }
      for _ = 1, 2 do
        sim:step()
        sim:export("save", out)
      end
    end
    export_twice()
    assert.equal("world.wgs", names(out))
    export_twice()
    assert.equal("world-earlier.wgs world.wgs", names(out))
  end)

  it("warns of what no save can hold, however short it is", function()
    support.write(rules, RULES .. 'define.system "keep" { every = 2, run = function(world) world.state.f = print end }')
    assert.matches("warning: cannot save the world: world.state.f", make("1", "--export", "none"))
  end)
end)

describe("a save", function()
  it("forgets the year and focus of a picture, and holds none of a mod's specs", function()
    local mod, out = support.temp_dir(), support.temp_dir()
    lfs.mkdir(mod .. "/spec")
    support.write(mod .. "/spec/some_spec.lua", "local cases = {} -- to be written")
    support.write(mod .. "/ship_spec.lua", [[define.export "shown" { write = function(world)
      print(world.settings.picture_year, world.settings.picture_focus, world.settings.picture_title)
    end }]])
    local first = support.cli { "standard", "--size", "16x16", "--turns", "2", "--mod", mod, "--out", out, "--quiet",
      "--export=save,shown", "--set=picture_year=1", "--set=picture_focus=1,1,4,4", "--set=picture_title=Ur" }
    local later = support.cli { "resume", out .. "/world.wgs", "--turns=1", "--export=shown", "--out", out, "--quiet" }
    assert.same({ "1\t1,1,4,4\tUr\n", "last\t\tUr\n" }, { first.stdout, later.stdout })
    assert.not_matches("some_spec", support.shell { "zstd", "-dc", out .. "/world.wgs" }.stdout)
  end)
end)
