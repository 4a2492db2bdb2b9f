local held = require("spec.support.held")
local lfs = require("lfs")
local support = require("spec.support")

describe("a signal to stop", function()
  local function words(out)
    local mod = support.write(support.temp_dir() .. "/wait.lua",
      ('define.system "wait" { run = function(world) if world.turn == 2 then %s end end }'):format(held.HERE))
    return { mod, "--rules", mod, "--size", "8x8", "--turns", "5", "--out", out }
  end

  for action, status in pairs { ["kill -TERM $run"] = 143, ["kill -HUP $run; sleep 0.1; kill -HUP $run"] = 129 } do
    it(("saves the turn, and gives status %d"):format(status), function()
      local out = support.temp_dir()
      assert.are.equal(status, held.cli(words(out), action).status)
      assert.are.equal("file", lfs.attributes(out .. "/world.wgs", "mode"))
    end)
  end

  it("is not heard if it is SIGHUP under nohup", function()
    local script = 'trap "" HUP; "$@" | { read -r _; kill -HUP "$(cat "$0")"; cat >/dev/null; }; exit ${PIPESTATUS[0]}'
    local out, id_file = support.temp_dir(), support.temp_dir() .. "/id"
    assert.are.equal(0, support.shell { "bash", "-c", script, id_file, "sh", "-c", 'echo $$ >"$0"; exec "$@"', id_file,
      support.PROGRAM, table.unpack(words(out)) }.status)
  end)
end)
