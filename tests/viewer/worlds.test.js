// Pages of other worlds: modded, hostile, tiny, huge, and watched.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { DESKTOP, click, go, launch, run, settled, stateOf, withPage, worldIn } from "./support.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser?.close());

const small = (seed, turns = 30) => ["--seed", seed, "--size", "duel", "--turns", `${turns}`, "--export", "html,json"];

test("a mod's layer, view, resource and disaster appear, and its paint moves with the turns", () => {
  const mod = `
    define.resource "jet" { class = "bonus", color = "#2b2b33" }
    define.deposit "jet" { resource = "jet", on = { plot = "flat" }, frequency = 6, radius = { 0, 0 } }
    define.disaster "locusts" { lifespan = 99, color = "#aa00aa" }
    define.layer "tide" { type = "number", changes = true }
    define.system "tide" { run = function(world) world.tide = world.turn - world.x - 0.25 end }
    define.hook "plague" { on = "turn", turn = 30, run = function(world) world.disaster[0] = "locusts" end }
    define.view "tide" { title = "Tide", relief = 0, blend = 0 }
    define.paint "dry" { views = "tide", after = "land", color = "#0000ff" }
    define.paint "wet" { views = "tide", after = "dry", color = "#ff0000",
      on = function(world) return world.tide:gt(0) end }
    define.layer "beacon" { type = "boolean", changes = true }
    define.system "beacon" { run = function(world) world.beacon = world.here:is(world.turn) end }
    define.layer "lit" { type = "boolean", value = function(world) return world.beacon:neighbor_max() end }`;
  return withPage(browser, run(small("3"), { mod }), DESKTOP, async (page) => {
    const isRed = (x) =>
      page.evaluate((x) => {
        const { renderer, camera } = app,
          [left, top] = renderer.frame.center(x, 1);
        const [red, , blue] = renderer.canvas
          .getContext("2d")
          .getImageData(camera.sight.left + left, camera.sight.top + top, 1, 1).data;
        return red > blue;
      }, x);
    await go(page, "view=tide&turn=12&hex=3_0");
    assert.deepEqual([await isRed(11), await isRed(12)], [true, false]);
    assert.equal(await page.textContent("dd[data-layer=tide]"), "8.75");
    assert.equal(await page.locator("dd[data-layer=lit]").count(), 0);
    await go(page, "view=tide&turn=12&hex=13_0");
    assert.equal(await page.textContent("dd[data-layer=lit]"), "yes");
    await go(page, "view=layer:disaster");
    assert.match(await page.textContent("#legend"), /locusts/i);
    await go(page, "view=resources");
    assert.match(await page.textContent("#legend"), /Jet/);
  });
});

test("names that hold markup stay text", () => {
  const name = `</script><!--<script>alert("x")</script><img src=x onerror='alert(1)'>{{data}}%1$&`;
  const mod = `
    local NAME = [[${name}]]
    define.view "odd" { title = NAME }
    define.mark "odd" { list = "empires", legend = NAME, style = function() return { label = NAME } end }
    define.hook "rename" { on = "finished", run = function(world)
      for _, empire in ipairs(world.empires) do empire.name, empire.title, empire[NAME] = NAME, NAME, NAME end
      world.events:add { turn = world.turn, kind = "odd", cell = world.empires[1].cell, text = NAME }
    end }`;
  const folder = run([...small(name), "--set", `picture_title=${name}`], { mod });
  return withPage(browser, folder, DESKTOP, async (page) => {
    const hasName = async (part) => assert.ok((await page.textContent(part)).includes(name), part);
    await click(page, "#events li:last-child .year");
    for (const part of ["#title", "#subtitle", "#views", "#legend", "#events", "#hex-body"]) await hasName(part);
    await page.fill("#search", name);
    await click(page, "#found .link");
    for (const part of ["#found", "#hex-title", "#hex-body"]) await hasName(part);
    assert.equal(await page.title(), name);
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("controls stay readable on a mod's dark paper", () => {
  const mod = 'patch.tuning "map_sheet" { paper = "#101020", ink = "#f0e0c0" }';
  return withPage(browser, run(small("1"), { mod }), DESKTOP, async (page) => {
    const { color, backgroundColor } = await page.$eval("#layers", (select) => {
      const { color, backgroundColor } = getComputedStyle(select);
      return { color, backgroundColor };
    });
    assert.ok(color.match(/\d+/)[0] - backgroundColor.match(/\d+/)[0] > 150);
  });
});

test("the outlines are the picture's", () => {
  const mod = `
    define.export "outline" { write = function(world, out)
      out:picture("hex.svg", 4050, 2400, function(canvas)
        local map = canvas:map(world, { x = 0, y = 0, width = 4050, height = 2400 })
        map:edges { areas = world.x:is(17) & world.y:is(9), color = "#000000", width = 1 }
      end)
    end }`;
  const folder = run([...small("Zoë", 0), "--export", "html,outline"], { mod });
  const numbers = readFileSync(join(folder, "hex.svg"), "utf8")
    .match(/ d="([^"]*)"/)[1]
    .match(/[\d.]+/g)
    .map(Number);
  return withPage(browser, folder, DESKTOP, async (page) => {
    const outline = await page.evaluate(() => [...app.renderer.lattice.outline(17, 9)]);
    for (let at = 0; at < 48; at += 2) {
      const near = (x, index) =>
        index % 2 === 0 && Math.hypot(x - outline[at] * 100, numbers[index + 1] - outline[at + 1] * 100) < 0.3;
      assert.ok(numbers.some(near), `point ${at / 2}`);
    }
    assert.ok(await page.isHidden("#timeline"));
  });
});

for (const words of [
  "--size 1x1",
  "--size 300x1",
  "--size 2x90",
  "--size duel --set land=0",
  "--size duel --set land=100 --set wrap=no",
]) {
  test(`a world with ${words} can be explored`, () =>
    withPage(
      browser,
      run(["--seed", "1", "--turns", "5", "--export", "html", ...words.split(" ")]),
      DESKTOP,
      async (page) => {
        for (const key of ["2", "+", "Home", "6", "1", "ArrowDown", "Enter"]) {
          await page.keyboard.press(key);
          await settled(page);
        }
        assert.match(await page.textContent("#hex-title"), /^Hex \d+, \d+$/);
      },
    ));
}

test("a large world says that its replay is thinned, and is exact on the turns that it kept", () => {
  const words = ["--seed", "1", "--size", "480x300", "--export", "html,json", "--turns"];
  const then = worldIn(run([...words, "10"]));
  return withPage(browser, run([...words, "15"]), DESKTOP, async (page) => {
    assert.match(await page.textContent("#notice"), /skips some years/);
    await go(page, "turn=10");
    assert.deepEqual(await page.evaluate(() => [...app.view.territories.owners]), then.layers.empire);
    assert.doesNotMatch(await page.textContent("#notice"), /was not kept/);
    await go(page, "turn=11");
    assert.match(await page.textContent("#notice"), /Year 11 was not kept, so the map shows year 10\./);
    assert.deepEqual(await page.evaluate(() => [...app.view.territories.owners]), then.layers.empire);
  });
});

test("under --watch a page follows a rerun and keeps its state, and an error hides nothing and can be closed", () => {
  assert.ok(!existsSync(join(run(small("1")), "watch.js")));
  const env = { WGSIM_WATCH: "1" },
    out = run(small("first", 300), { env });
  const fail = (text) => writeFileSync(join(out, "watch.js"), `wgsimWatch(${JSON.stringify({ error: text })})`);
  return withPage(browser, out, DESKTOP, async (page) => {
    await go(page, "view=biomes&at=0.3_0.6_3&turn=9&hex=5_5");
    await page.selectOption("#speed", "fast");
    await page.fill("#search", "e");
    await settled(page);
    await page.$eval("#events", (list) => (list.scrollTop = 150));
    const state = async () => [
      await stateOf(page),
      await page.inputValue("#speed"),
      await page.inputValue("#search"),
      await page.$eval("#events", (list) => list.scrollTop),
    ];
    const before = await state();
    assert.equal(before[3], 150);

    fail("mod.lua:3: <b>oops");
    await page.waitForSelector("#problem:has-text('mod.lua:3: <b>oops')");
    const [problem, inspector] = await Promise.all(
      ["#problem", "#inspector"].map((id) => page.locator(id).boundingBox()),
    );
    assert.ok(problem.y + problem.height <= inspector.y);
    await click(page, "#problem-close");
    for (let poll = 0; poll < 3; poll++) await page.waitForRequest(/watch\.js/);
    assert.ok(await page.isHidden("#problem"));
    fail("another");
    await page.waitForSelector("#problem:has-text('another')");

    run([...small("first", 300), "--set", "picture_title=Second"], { env, out });
    await page.waitForSelector("#title:has-text('Second')");
    await settled(page);
    assert.deepEqual(await state(), before);
    assert.ok(await page.isHidden("#problem"));
  });
});

test("an early year does not give a forgotten realm the name of a later one", () => {
  const mod = 'patch.tuning "empires" { most_listed = 10, split_factor = 0.5 }';
  const folder = run(["--seed", "2", "--size", "tiny", "--turns", "600", "--export", "html,json"], { mod });
  const { empires } = worldIn(folder),
    later = empires.filter(({ founded }) => founded > 0);
  assert.ok(empires[0].id > 1);
  return withPage(browser, folder, DESKTOP, async (page) => {
    await page.keyboard.press("Home");
    await page.waitForFunction(() => app.world.turn === 0 && !app.busy);
    const legend = await page.textContent("#legend");
    assert.match(legend, /Forgotten empire/);
    assert.match(await page.textContent("#notice"), /Forgotten or left out: \d+ empires/);
    assert.deepEqual(
      later.filter(({ title }) => legend.includes(title)),
      [],
    );
  });
});

test("a town is drawn only in the years when it stood, and a ruin afterwards", () => {
  const mod = `
    patch.tuning "towns" { city = 1 }
    define.hook "raze" { on = "turn", turn = 100, run = function(world)
      world:add_houses(world:cells(world.townsfolk:gt(0)), -1000, "script")
    end }`;
  return withPage(browser, run(["--seed", "1", "--size", "tiny", "--turns", "101"], { mod }), DESKTOP, async (page) => {
    const ruinsIn = (turn) =>
      page.evaluate((turn) => {
        app.world.turn = turn;
        const mark = app.world.data.marks.find(({ list }) => list === "towns");
        return standingSites(app.world, mark).filter(({ look }) => look.symbol === "ruin").length;
      }, turn);
    assert.ok((await ruinsIn(101)) > (await ruinsIn(99)) + 3);
  });
});
