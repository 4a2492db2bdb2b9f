-- Prints the table of docs/speed.md. usage: bench.lua BUILD [ROW...]
local measure = dofile("tests/bench/measure.lua")

local alternately, mean = measure.alternately, measure.mean
local ONE = "standard --seed 1 --quiet --threads 1 --set players=8 --export none"
local MARKED = " --mod tests/bench/markers.lua"
local MILLION = 1280 * 800

local OLD = measure.LAST_RELEASE

local function generate(size, more, program)
  return measure.wgsim(("%s --turns 0 --size %s %s"):format(ONE, size, more or ""), program)
end

-- After a pause, a virtual machine has to get its memory back from the host, so the first run does not count.
local function warmed(times, run)
  return function(round)
    run(round)
    return mean(times, function() return run(round) end)
  end
end

-- Freeciv's time varies much with the seed, so rounds come in threes.
local function freeciv(columns, rows)
  return warmed(1, function(round) return measure.freeciv(columns, rows, (round - 1) % 3 + 1) end)
end

local function ms(seconds)
  return ("%.1f ms"):format(seconds * 1000)
end

local function show(work, ours, theirs, ratio)
  print(("| %s | %s | %s | %.2f |"):format(work, ours, theirs, ratio))
end

local function faster(work, ours, theirs)
  print(("| %s | %s | Freeciv, %s | %.1f times as fast |"):format(work, ms(ours), ms(theirs), theirs / ours))
end

local function whole(size, times)
  return warmed(times, function() return generate(size).cpu end)
end

local function part(size, first, last, times, program)
  return function() return mean(times, function() return generate(size, MARKED, program).between(first, last) end) end
end

local ROWS = {}
local function row(name, run) ROWS[#ROWS + 1] = { name = name, run = run } end

row("generation", function()
  local ours, theirs = alternately(6, whole("400x250", 8), freeciv(400, 250))
  faster("Generation, 400x250", ours, theirs)
  ours, theirs = alternately(21, whole("128x80", 3), freeciv(128, 80))
  faster("Generation, 128x80", ours, theirs)
end)

row("sweep", function()
  local before = mean(15, freeciv(80, 52))
  local run = measure.wgsim("sweep standard --seeds 1-500 --size standard --turns 0 --set players=8"
    .. " --threads 1 --quiet --fresh")
  faster("Sweep of 500 maps, 80x52, per map", run.cpu / 500, (before + mean(15, freeciv(80, 52))) / 2)
end)

row("scale", function()
  local small, large, huge = alternately(2, part("400x250", "began", "generated", 15),
    part("1265x790", "began", "generated", 4), part("4000x2500", "began", "generated", 1))
  show("All stages, 1265x790", ms(large), "a tenth of the hexes, " .. ms(small), large / small)
  show("All stages, 4000x2500", ms(huge), "a tenth of the hexes, " .. ms(large), huge / large)
end)

row("memory", function()
  local bytes = generate("1280x800").bytes
  show("Peak memory of generation, 1280x800", ("%.0f MB"):format(bytes / 1e6), "bytes a hex", bytes / MILLION)
end)

row("turn", function()
  local command, one = ONE:gsub(" %-%-threads 1", "") .. MARKED .. " --size 1280x800 --turns 900 --threads ", nil
  local function turn(arguments, program, clock)
    return function() return measure.wgsim(command .. arguments, program).between("600", "900", clock) / 300 end
  end
  local ours, alone, plain, paired, unpeopled = alternately(2,
    function()
      one = measure.wgsim(command .. 1)
      return one.between("600", "900") / 300
    end,
    function() return one.between("600", "900", "wall") / 300 end,
    function() return measure.plain_turn(1280, 800, 300) * MILLION / 1e9 end,
    turn(2, nil, "wall"), turn("1 --rules " .. measure.rules_without("towns routes rulers faiths")))
  local work = ("A full turn, 1280x800, turns 601-900, %d%% settled"):format(one.marks["600"].value)
  show(work, ms(ours), "two rules in plain C, " .. ms(plain), ours / plain)
  show("That turn", ms(ours), "without towns, routes, rulers and faiths, " .. ms(unpeopled), ours / unpeopled)
  show("That turn on two threads, wall time", ms(paired), "one thread, " .. ms(alone), paired / alone)
end)

row("spread", function()
  measure.wgsim(ONE:gsub("none", "cultures") .. " --turns 0 --size 1280x800 --mod tests/bench/dump_cultures.lua")
  local ours, plain = alternately(5, part("1280x800", "spreading", "spread", 1), measure.plain_spread)
  show("Culture spread, 1280x800", ms(ours), "Dijkstra in plain C, " .. ms(plain), ours / plain)
end)

row("playground", function()
  local page, native = alternately(5, measure.playground, function() return measure.wgsim("standard --seed 1").wall end)
  show("The playground's first world, wall time", ms(page), "the default command, " .. ms(native), page / native)
end)

row("age", function()
  local run
  local early, late = alternately(3,
    function()
      run = measure.wgsim(ONE .. MARKED .. " --turns 5000")
      return run.between("500", "1500")
    end,
    function() return run.between("4000", "5000") end)
  show(("Turns 4,000-5,000, 128x80; peak %.0f MB"):format(run.bytes / 1e6), ms(late), "turns 500-1,500, "
    .. ms(early), late / early)
end)

row("release", function()
  local NONE = " --export none"
  for _, job in ipairs {
    { "Generation, 128x80", "standard --seed 1 --turns 0" .. NONE, 15 },
    { "Generation, 400x250", "standard --seed 1 --turns 0 --size 400x250 --set players=8" .. NONE, 7 },
    { "Sweep of 30 maps, 80x52", "sweep standard --seeds 1-30 --size standard --turns 0 --fresh", 3 },
    { "1,000 turns, 128x80", "standard --seed 1" .. NONE, 3, turns = 1000 },
    { "300 turns, 1280x800", "standard --seed 1 --size 1280x800" .. NONE, 2, turns = 300 },
    { "The default command, with its four files", "standard --seed 1", 3 },
  } do
    local work, words, times = table.unpack(job)
    local function with(program)
      local function cpu(more) return measure.wgsim(words .. " --threads 1 --quiet" .. more, program).cpu end
      return function() return job.turns and cpu(" --turns " .. job.turns) - cpu(" --turns 0") or cpu("") end
    end
    local ours, old = alternately(times, with(), with(OLD))
    show(work, ms(ours), "1.1.0, " .. ms(old), ours / old)
  end
end)

row("parts", function()
  local function with(program) return warmed(3, function() return generate("128x80", "", program).cpu end) end
  local ours, malloc = alternately(15, with(), with(measure.WITH_MALLOC))
  local png, libpng, raster, cairo, queue, heap = measure.parts(7)
  show("Allocator: generation, 128x80", ms(ours), "glibc's malloc, " .. ms(malloc), ours / malloc)
  show("PNG framing: the default map", ms(png), "libpng, " .. ms(libpng), png / libpng)
  show("Rasteriser: one blended fill of it", ms(raster), "Cairo's mesh, " .. ms(cairo), raster / cairo)
  show("Bucket queue: a search of a million hexes", ms(queue), "a binary heap, " .. ms(heap), queue / heap)
end)

io.stdout:setvbuf("line")
print("| Work | wgsim | Against | Ratio |\n|---|---|---|---|")
local wanted = " " .. table.concat(arg, " ", 2) .. " "
for _, entry in ipairs(ROWS) do
  if #arg < 2 or wanted:find(" " .. entry.name .. " ", 1, true) then entry.run() end
end
measure.clean_up()
