-- Prints the table of docs/speed.md. usage: bench.lua BUILD [ROW...]
local measure = dofile("tests/bench/measure.lua")

local least = measure.least
local ONE = "standard --seed 1 --quiet --threads 1 --set players=8 --export none"
local MARKED = " --mod tests/bench/markers.lua"
local MILLION = 1280 * 800

local function generate(size, more)
  return measure.wgsim(("%s --turns 0 --size %s %s"):format(ONE, size, more or ""))
end

local freeciv_times = {}

-- Freeciv's time varies much with the seed, so this is the mean of three.
local function freeciv(columns, rows)
  if not freeciv_times[columns] then
    local total = 0
    for seed = 1, 3 do total = total + least(2, function() return measure.freeciv(columns, rows, seed) end) end
    freeciv_times[columns] = total / 3
  end
  return freeciv_times[columns]
end

local function ms(seconds)
  return ("%.1f ms"):format(seconds * 1000)
end

local function show(work, ours, theirs, ratio, target, higher_is_better)
  local met = higher_is_better and ratio >= target or not higher_is_better and ratio <= target
  print(("| %s | %s | %s | %.2f | %s %g | %s |"):format(
    work, ours, theirs, ratio, higher_is_better and "at least" or "at most", target, met and "met" or "MISSED"))
end

local function faster(work, ours, theirs, target)
  show(work, ms(ours), "Freeciv, " .. ms(theirs), theirs / ours, target, true)
end

local function part(size, first, last, times)
  return least(times, function() return generate(size, MARKED).between(first, last) end)
end

local ROWS = {}
local function row(name, run) ROWS[#ROWS + 1] = { name = name, run = run } end

row("generation", function()
  faster("Generation, 400x250", least(9, function() return generate("400x250").cpu end), freeciv(400, 250), 25)
  faster("Generation, 128x80", least(9, function() return generate("128x80").cpu end), freeciv(128, 80), 4)
  local bare = least(9, function() return generate("400x250", MARKED).marks.spread.cpu end)
  faster("Start-up, land and cultures, 400x250", bare, freeciv(400, 250), 30)
end)

row("sweep", function()
  local run = measure.wgsim("sweep standard --seeds 1-1000 --size standard --turns 0 --set players=8"
    .. " --threads 1 --quiet --fresh")
  faster("Sweep of 1,000 maps, 80x52, per map", run.cpu / 1000, freeciv(80, 52), 6)
end)

row("placement", function()
  local placing, all = part("400x250", "placing", "placed", 7), part("400x250", "began", "generated", 7)
  show("Placement, 400x250", ms(placing), "the other stages, " .. ms(all - placing), placing / (all - placing), 1)
  local large = part("1265x790", "placing", "placed", 3)
  show("Placement, ten times the hexes", ms(large), "400x250, " .. ms(placing), large / placing, 13)
end)

row("scale", function()
  local last
  for _, size in ipairs { { "400x250", 7 }, { "1265x790", 3 }, { "4000x2500", 2 } } do
    local seconds = part(size[1], "began", "generated", size[2])
    if last then
      show("All stages, " .. size[1], ms(seconds), "a tenth of the hexes, " .. ms(last), seconds / last, 13)
    end
    last = seconds
  end
end)

row("memory", function()
  local bytes = generate("1280x800").bytes
  show("Peak memory of generation, 1280x800", ("%.0f MB"):format(bytes / 1e6), "bytes a hex", bytes / MILLION, 150)
end)

row("turn", function()
  local command = ONE:gsub(" %-%-threads 1", "") .. MARKED .. " --size 1280x800 --turns 1200 --threads "
  local one, two = measure.wgsim(command .. 1), measure.wgsim(command .. 2)
  local ours, plain = one.between("600", "1200") * 1e9 / 600 / MILLION,
    least(3, function() return measure.plain_turn(1280, 800, 100) end)
  local work = ("A full turn, 1280x800, turns 601-1200, %d%% settled"):format(one.marks["600"].value)
  show(work, ("%.1f ns a hex"):format(ours), ("two rules in plain C, %.1f ns"):format(plain), ours / plain, 1)
  local alone, paired = one.between("600", "1200", "wall") / 600, two.between("600", "1200", "wall") / 600
  show("That turn on two threads, wall time", ms(paired), "one thread, " .. ms(alone), alone / paired, 1.4, true)
end)

row("spread", function()
  local ours = part("1280x800", "spreading", "spread", 3)
  measure.wgsim(ONE:gsub("none", "cultures") .. " --turns 0 --size 1280x800 --mod tests/bench/dump_cultures.lua")
  local plain = least(3, measure.plain_spread)
  show("Culture spread, 1280x800", ms(ours), "Dijkstra in plain C, " .. ms(plain), ours / plain, 1.25)
end)

row("default", function()
  local wall = least(5, function() return measure.wgsim("standard --seed 1 --quiet").wall end)
  show("The default command, wall time", ms(wall), "Freeciv, 128x80, "
    .. ms(freeciv(128, 80)), wall / freeciv(128, 80), 4)
end)

row("age", function()
  local early, late, bytes = math.huge, math.huge, 0
  for _ = 1, 3 do
    local run = measure.wgsim(ONE .. MARKED .. " --turns 5000")
    early, late, bytes = math.min(early, run.between("500", "1500")), math.min(late, run.between("4000", "5000")),
      run.bytes
  end
  show(("Turns 4,000-5,000, 128x80; peak %.0f MB"):format(bytes / 1e6), ms(late), "turns 500-1,500, "
    .. ms(early), late / early, 1.2)
end)

io.stdout:setvbuf("line")
print("| Work | wgsim | Against | Ratio | Target | |\n|---|---|---|---|---|---|")
local wanted = " " .. table.concat(arg, " ", 2) .. " "
for _, entry in ipairs(ROWS) do
  if #arg < 2 or wanted:find(" " .. entry.name .. " ", 1, true) then entry.run() end
end
measure.clean_up()
