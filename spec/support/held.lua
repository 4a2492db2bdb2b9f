-- Holds a run at a chosen point, with no timing: its rules print more than a pipe takes.
local support = require("spec.support")

local held = {}

-- Lua for the rule that is to wait.
held.HERE = [[for _ = 1, 4000 do print(("."):rep(100)) end]]

local SCRIPT = [[
mkfifo "$PIPE"
env --default-signal=HUP "$@" >"$PIPE" & run=$!
exec 3<"$PIPE"
read -r _ <&3
%s
cat <&3 >/dev/null
wait $run]]

-- Runs the shell command `meanwhile`, in which $run is the process and $WGSIM the program, and then lets the run go on.
function held.cli(arguments, meanwhile)
  local env = { PIPE = support.temp_dir() .. "/pipe", WGSIM = support.PROGRAM }
  return support.shell { "sh", "-c", SCRIPT:format(meanwhile), "sh", support.PROGRAM, env = env,
    table.unpack(arguments) }
end

return held
