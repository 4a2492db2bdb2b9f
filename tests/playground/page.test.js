// The playground's editing, running, saves and layout.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { ROOT, pointOf, run, stateOf } from "../viewer/support.js";
import {
  HEIGHTMAP, PAGE, SMALL, assertCommandAgrees, assertSame, code, done, download, failed, fileOf, nativeWorld, openFile,
  sharedHash, stopped, tab, type, typeAndRun, viewerOf, withPlayground, worldOf,
} from "./support.js";

const NO_WORLD = { wait: stopped };
const DUEL = ["--seed", "1", "--size", "duel"];
const jsonIn = (folder) => readFileSync(join(folder, "world.json"), "utf8");
const sizeOf = (png) => [png.readUInt32BE(16), png.readUInt32BE(20)];

test("the first screen says what this is, and an address gives the command line's world and picture #firefox", () => {
  assert.ok(readFileSync(PAGE).length < 5e6);
  return withPlayground("#script=pangaea&seed=web&size=duel&turns=20&set=picture_size%3D400", async (page) => {
    assert.match(await page.innerText("#intro"), /makes a world of hexes.*128x80 hexes, for 500 turns/s);
    const words = ["--seed", "web", "--size", "duel", "--turns", "20", "--set", "picture_size=400"];
    assert.equal(await page.textContent("#command"), `wgsim pangaea ${words.join(" ")} --export png,html,json,save`);
    const native = run([...words, "--export", "json,png"], { script: "pangaea" });
    assertSame(await worldOf(page), jsonIn(native));
    const picture = readFileSync(await download(page, "map.png"));
    assert.deepEqual(sizeOf(picture), sizeOf(readFileSync(join(native, "map.png"))));
    await page.click("#more");
    assert.match(readFileSync(await download(page, "chronicle.md"), "utf8"), /^# /);
    assert.match(await download(page, "geojson"), /geojson\.zip$/);
    assert.ok(await page.isHidden("#problem"));
  });
});

test("a mod fails at its line, is stopped, is fixed, prints, and outlasts a reload #firefox", () =>
  withPlayground(SMALL, async (page) => {
    const map = await page.$("iframe");
    await typeAndRun(page, '-- quicker\npatch.tuning "empires" { sprad_chance = 0.5 }');
    assert.match(await failed(page), /^my_mod\/my_mod\.lua:2: .*Did you mean "spread_chance"/);
    assert.match((await page.locator(".cm-lintRange-error").allTextContents()).join(""), /sprad_chance/);
    assert.ok(await map.evaluate((frame) => frame.isConnected));

    await typeAndRun(page, 'define.system "stuck" { run = function() while true do end end }');
    await page.getByText("Turn 0 of 5").waitFor();
    await page.click("#stop");
    assert.equal(await failed(page), "Stopped.");

    await type(page, 'patch.tuning "empires" { spread_chance = 0.5 ^ 1.3 } print("hello")');
    await page.reload();
    await done(page);
    assert.deepEqual([await page.innerText("#printed"), await page.isHidden("#problem")], ["hello", true]);
    await assertCommandAgrees(page);
  }));

test("undo outlasts a change of file, the view a run, and a stale map says so", () =>
  withPlayground(SMALL, async (page) => {
    const hint = await code(page);
    await type(page, "-- mine");
    assert.equal(await page.textContent("#status"), "The map is out of date.");
    await page.selectOption("#file", "rules/rulers/traits.lua");
    await page.selectOption("#file", "my_mod/my_mod.lua");
    await page.focus(".cm-content");
    await page.keyboard.press("Control+z");
    assert.equal(await code(page), hint);
    assert.match(await page.textContent("#status"), /^Done/);

    const viewer = await viewerOf(page);
    await viewer.evaluate(() => restoreState(app, new URLSearchParams("view=biomes&at=0.3_0.4_3&hex=12_9")));
    await page.getByRole("button", { name: "Explain 12,9" }).waitFor();
    const before = await stateOf(viewer);
    await page.selectOption("#file", "rules/rulers/traits.lua");
    await typeAndRun(page, 'define.trait "sleepy" {}');
    await done(page);
    assert.deepEqual(await stateOf(await viewerOf(page)), before);

    await page.click("#discard");
    assert.equal(await page.textContent("#status"), "The map is out of date.");
    assert.ok(await page.isVisible("#stale"));
  }));

test("a save goes to the command line and back, runs further, is explained and is zoomed #firefox", () =>
  withPlayground(SMALL, async (page) => {
    const folder = dirname(await download(page, "world.wgs"));
    const further = run([join(folder, "world.wgs"), "--turns", "5", "--export", "save"], { script: "resume" });
    await openFile(page, join(further, "world.wgs"), "resume");
    await tab(page, "world");
    // In Firefox, Playwright adds to a number field what it should replace it with.
    await page.locator("#more-turns").clear();
    await page.fill("#more-turns", "5");
    await page.getByRole("button", { name: "More turns" }).click();
    await done(page);
    assertSame(await worldOf(page), jsonIn(run([...DUEL, "--turns", "15", "--export", "json"])));

    const viewer = await viewerOf(page),
      box = await (await page.$("iframe")).boundingBox(),
      { x, y } = await pointOf(viewer, 12 * 40 + 30);
    await page.mouse.click(box.x + x, box.y + y);
    await page.locator("#explanation", { hasText: "30,12 (cell 510) of seed 1, on turn 15" }).waitFor();
    await page.fill("#topic-name", "taiga");
    await page.press("#topic-name", "Enter");
    await page.locator("#explanation", { hasText: "taiga", hasNotText: "Villages" }).waitFor();
    await page.locator("#explanation .place", { hasText: "biomes.lua" }).first().click();
    assert.equal(await page.inputValue("#file"), "rules/terrain/biomes.lua");

    await viewer.evaluate(() => restoreState(app, new URLSearchParams("at=0.5_0.5_4&hex=20_12")));
    await page.getByRole("button", { name: "Explain 20,12" }).click();
    await page.getByRole("button", { name: "Zoom in" }).click();
    await done(page);
    assert.match(await page.textContent("#command"), /^wgsim zoom world.wgs 15,\d+,10,\d+ /);
    const parent = dirname(await download(page, "Download the save that it names"));
    assertSame(await worldOf(page), nativeWorld(await page.textContent("#command"), parent));

    await tab(page, "project");
    await page.getByRole("button", { name: "standard, seed 1, turn 5" }).click();
    await page.locator("#status", { hasText: "from a save: turn 5" }).waitFor();
    await tab(page, "world");
    await page.fill("#focus", "Nowhere at all");
    await page.press("#focus", "Enter");
    assert.match(await failed(page), /Nowhere at all/);
  }));

test("a picture that is dropped on the map gives the command line's land, through a reload", () =>
  withPlayground(SMALL, async (page) => {
    await viewerOf(page);
    const data = { items: [], files: [HEIGHTMAP], dragOperationsMask: 1 },
      session = await page.context().newCDPSession(page);
    for (const type of ["dragEnter", "dragOver", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 700, y: 400, data });
    }
    await page.waitForFunction(() => command.textContent.includes("--heightmap"));
    await page.reload();
    await done(page);
    await assertCommandAgrees(page);
  }));

test("a map from Azgaar's generator is imported", () =>
  withPlayground(SMALL, async (page) => {
    const points = Array.from({ length: 8 }, (_, i) => [(i % 4) * 100 + 50, Math.floor(i / 4) * 100 + 50]),
      height = (i) => (i % 4) * 15 + 10;
    const map = {
      info: { width: 400, height: 200, mapName: "Isle" },
      mapCoordinates: { latN: 50, latS: 30, lonT: 40 },
      grid: { points, cells: points.map((_, i) => ({ h: height(i), temp: 12, prec: 9 })) },
      pack: {
        cells: points.map((p, i) => ({ i, p, h: height(i), fl: 0, biome: 6, culture: 1, state: 0 })),
        cultures: [{ i: 0 }, { i: 1, name: "Islanders", type: "Naval", center: 1 }],
        states: [{ i: 0 }], burgs: [0], rivers: [],
      },
    };
    await openFile(page, fileOf("my isle.json", JSON.stringify(map)), "--import my_isle.json");
    assert.match(await page.textContent("#summary"), /Islanders/);
  }, NO_WORLD));

test("an address carries a mod, whose text stays text, and whose joins may move Lua's stack", () =>
  withPlayground(SMALL, async (page) => {
    await type(page, `${readFileSync(join(ROOT, "tests/joins.lua"), "utf8")}
      define.hook "h" { on = "generated", run = function(world)
        local markup = "</script><img src=x onerror=alert(1)>"
        world:rename(world.empires[1], markup); world:note(markup); print(markup) end }`);
    await withPlayground(await sharedHash(page), async (receiver) => {
      await viewerOf(receiver);
      for (const id of ["#summary", "#printed"]) assert.match(await receiver.textContent(id), /<\/script><img/);
    });
  }, NO_WORLD));

test("the map has its pane's width, the panes resize, and a map too large is refused with a size that fits", () =>
  withPlayground(SMALL, async (page) => {
    const map = await (await viewerOf(page)).locator("#map").boundingBox();
    assert.ok(map.width > 800 && map.height > 400, JSON.stringify(map));
    const { x } = await page.locator("#divider").boundingBox();
    await page.mouse.move(x + 1, 300);
    await page.mouse.down();
    await page.mouse.move(700, 300, { steps: 3 });
    await page.mouse.up();
    assert.equal(Math.round((await page.locator("#editor").boundingBox()).width), 700);
    await page.fill("#size", "4000x2000");
    await page.press("#size", "Enter");
    await page.locator("#problem", { hasText: /too large for the browser, where 1448x724 fits/ }).waitFor();
  }));

test("on a phone, the map has the whole width, no controls overlap, and an error leaves room to fix it #firefox", () =>
  withPlayground(SMALL, async (page) => {
    const map = await (await viewerOf(page)).locator("#map").boundingBox();
    assert.ok(map.width === 390 && map.height > 190, JSON.stringify(map));
    for (const name of ["map", "project", "code", "settings", "world"]) {
      await tab(page, name);
      const faults = await page.$$eval("button, select, input", (all) => {
        const pane = document.querySelector("aside").getBoundingClientRect();
        const boxes = all
          .filter((one) => one.checkVisibility({ visibilityProperty: true }))
          .map((one) => [one.id || one.name || one.textContent, one.getBoundingClientRect(), one.closest("aside")])
          .filter(([, box, inPane]) => !inPane || box.bottom <= pane.bottom);
        const meet = (a, b) =>
          a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
        return boxes
          .filter(([, a]) => a.right > innerWidth || boxes.some(([, b]) => a !== b && meet(a, b)))
          .map(([label]) => label);
      });
      assert.deepEqual(faults, [], name);
    }
    await type(page, 'patch.tuning "empires" { sprad_chance = 0.5 }');
    await tab(page, "map");
    await page.click("#run");
    await failed(page);
    assert.ok((await page.locator("#editor").boundingBox()).height > 300);
    assert.ok(await page.isVisible(".cm-lintRange-error"));
  }, { device: { viewport: { width: 390, height: 720 } } }));
