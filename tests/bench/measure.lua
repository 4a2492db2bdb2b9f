-- Runs wgsim, Freeciv and the baselines, and reads off their times.
local measure = {}

local function shell(command)
  local pipe <close> = assert(io.popen(command))
  return pipe:read("a")
end

local BUILD = shell("realpath " .. arg[1]):match("[^\n]*")
local TOOLS, FOLDER = ("'%s'/tests/bench/"):format(BUILD), shell("mktemp -d"):match("[^\n]*")
measure.FOLDER = FOLDER

function measure.clean_up()
  shell("rm -rf " .. FOLDER)
end

function measure.mean(times, run)
  local total = 0
  for index = 1, times do total = total + run(index) end
  return total / times
end

-- The mean of each. A shared machine's speed changes from second to second, so the sides take turns to feel it alike.
function measure.alternately(rounds, ...)
  local sides, means = { ... }, {}
  for round = 1, rounds do
    for place, run in ipairs(sides) do means[place] = (means[place] or 0) + run(round) / rounds end
  end
  return table.unpack(means)
end

measure.LAST_RELEASE, measure.WITH_MALLOC = "build/1.1.0/wgsim", BUILD .. "/wgsim-malloc"

function measure.wgsim(arguments, program)
  local text = shell(("%sstamp NEVER_PRINTED '%s' %s --out %s/out")
    :format(TOOLS, program or BUILD .. "/wgsim", arguments, FOLDER))
  local cpu, wall, kilobytes, status = text:match("(%S+) (%S+) END (%d+) (%d+)")
  assert(status == "0", text)
  local run = { cpu = tonumber(cpu), wall = tonumber(wall), bytes = tonumber(kilobytes) * 1024, marks = {} }
  for mark_cpu, mark_wall, name, value in text:gmatch("(%S+) (%S+) [^\n]*MARK (%w+) ?(%d*)") do
    run.marks[name] = { cpu = tonumber(mark_cpu), wall = tonumber(mark_wall), value = tonumber(value) }
  end
  function run.between(first, last, clock)
    return run.marks[last][clock or "cpu"] - run.marks[first][clock or "cpu"]
  end
  shell(("cd %s && mv out/cultures.txt . 2>&1; rm -rf out"):format(FOLDER))
  return run
end

local FREECIV_SETTINGS = {
  "generator FRACTAL", 'topology "WRAPX|ISO|HEX"', "mapsize XYSIZE", "aifill 8", "minplayers 0", "timeout -1",
  "endturn 1",
}

-- CPU seconds from the server's message that it is creating a map to its signal that it has, without its start-up.
function measure.freeciv(columns, rows, seed)
  local file = assert(io.open(FOLDER .. "/bench.serv", "w"))
  for _, setting in ipairs(FREECIV_SETTINGS) do file:write("set ", setting, "\n") end
  file:write(("set xsize %d\nset ysize %d\nset mapseed %d\nset gameseed %d\n"):format(columns, rows, seed, seed))
  file:write('lua cmd function finished() log.normal("%s_IS_READY", "MAP") end ')
  file:write('signal.connect("map_generated", "finished")\n')
  file:write("start\n"):close()
  local unprivileged = shell("id -u") == "0\n" and "setpriv --reuid 65534 --regid 65534 --clear-groups" or ""
  local text = shell(("cd %s && chmod -R a+rwX . && HOME=$PWD LANG=C.UTF-8 %sstamp MAP_IS_READY %s"
    .. " /usr/games/freeciv-server --bind 127.0.0.1 --port %d --Announce none --exit-on-end -r bench.serv </dev/null")
    :format(FOLDER, TOOLS, unprivileged, math.random(20000, 30000)))
  local began, ended = text:match("\n(%S+) [^\n]*Creating a map"), text:match("\n(%S+) [^\n]*MAP_IS_READY")
  assert(began and ended, text)
  return tonumber(ended) - tonumber(began)
end

-- The outside yardstick where there is one; plain_turn.c does the same work.
function measure.plain_turn(columns, rows, turns)
  local program = io.open(BUILD .. "/tests/bench/yardstick") and "yardstick" or "plain_turn"
  return tonumber(shell(("%s%s %d %d %d 2>/dev/null"):format(TOOLS, program, columns, rows, turns)):match("^%S+"))
end

function measure.rules_without(families)
  shell(("cp -r rules %s && cd %s/rules && rm -r %s"):format(FOLDER, FOLDER, families))
  return FOLDER .. "/rules"
end

-- Returns our seconds and the other side's for each part in parts.c, in its order.
function measure.parts(rounds)
  shell(("'%s'/wgsim standard --seed 1 --export png --out %s/parts"):format(BUILD, FOLDER))
  local means = {}
  for _ = 1, rounds do
    local place = 0
    for seconds in shell(("%sparts %s/parts/map.png"):format(TOOLS, FOLDER)):gmatch("[%d.]+") do
      place = place + 1
      means[place] = (means[place] or 0) + tonumber(seconds) / rounds
    end
  end
  return table.unpack(means)
end

function measure.playground()
  return assert(tonumber(shell("node tests/playground/time.js")))
end

function measure.plain_spread()
  local seconds, differing = shell(("%splain_spread < %s/cultures.txt"):format(TOOLS, FOLDER)):match("(%S+) (%d+)")
  assert(differing == "0", "the plain search and wgsim disagree, so they do not do the same work")
  return tonumber(seconds)
end

return measure
