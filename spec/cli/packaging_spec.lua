local support = require("spec.support")

describe("the manual page", function()
  local page = support.read("src/packaging/wgsim.1"):gsub("\\%-", "-")
  local help = support.cli { "--help" }.stdout

  it("has every command and option", function()
    local helps = { help }
    for command in assert(help:match("\nOther commands.-\n\n")):gmatch("\n  (%l+)") do
      assert.is_truthy(page:find("\n%.B[IR]? " .. command .. " "), command)
      helps[#helps + 1] = support.cli { command, "--help" }.stdout
    end
    for option in table.concat(helps):gmatch("\n +(%-%-[%l-]+)") do
      assert.is_truthy(page:find("\n%.B[IR]? " .. option:gsub("%-", "%%-") .. "%s"), option)
    end
  end)
end)

describe("bash completion", function()
  local folder = support.temp_dir()
  for _, name in ipairs { "my map.lua", "my.png", "my.wgs" } do support.write(folder .. "/" .. name, "") end

  -- The words are as bash splits them, and the last is being typed.
  local function offers(...)
    local script = '. "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _wgsim "$1"; printf "%s|" "${COMPREPLY[@]}"'
    local completion = support.ROOT .. "/src/packaging/wgsim.bash"
    return support.shell { "bash", "-c", script, completion, support.PROGRAM, cwd = folder, ... }.stdout
  end

  it("offers commands, scripts and options", function()
    assert.are.equal("resume|", offers("resu"))
    assert.are.equal("standard|", offers("stan"))
    assert.are.equal("standard|", offers("--quiet", "stan"))
    assert.are.equal("--heightmap|--help|", offers("standard", "--he"))
  end)

  it("offers the right kind of file", function()
    assert.are.equal("my map.lua|", offers("my"))
    assert.are.equal("my.png|", offers("standard", "--heightmap", "my"))
    assert.are.equal("my.wgs|", offers("resume", "my"))
  end)

  it("offers settings, exports and sizes", function()
    assert.are.equal("growth_rate=|", offers("standard", "--set", "grow"))
    assert.are.equal("png,json|", offers("standard", "--export", "png,js"))
    assert.are.equal("tiny|", offers("standard", "--size", "=", "t"))
  end)

  it("offers nothing where any value may come", function()
    assert.are.equal("|", offers("standard", "--seed", ""))
    assert.are.equal("|", offers("standard", "--set", "land", "="))
  end)
end)
