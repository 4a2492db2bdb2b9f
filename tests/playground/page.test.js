// The playground, opened from disk as a user would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { DESKTOP, ROOT, launch, run } from "../viewer/support.js";

const PAGE = join(ROOT, "build/playground/index.html"),
  ADDRESS = pathToFileURL(PAGE).href;
const SMALL = "#script=standard&seed=1&size=duel&turns=20";

let browser;
before(async () => (browser = await launch()));
after(() => browser?.close());

const done = (page) => page.waitForFunction(() => document.getElementById("status").textContent.startsWith("Done"));
const failed = (page) => page.waitForFunction(() => !problem.hidden && document.getElementById("stop").disabled);

async function withPlayground(hash, use) {
  const context = await browser.newContext(DESKTOP),
    page = await context.newPage(),
    faults = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => /^(file|data|about|blob):/.test(request.url()) || faults.push(request.url()));
  try {
    await page.goto(ADDRESS + hash);
    await done(page);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

async function type(page, text) {
  await page.click(".cm-content");
  await page.keyboard.press("Control+A");
  await page.keyboard.insertText(text);
}

async function typeAndRun(page, text) {
  await type(page, text);
  await page.keyboard.press("Control+Enter");
}

async function download(page, text) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: text, exact: true }).click()]);
  return file.path();
}

/** Unpacks the user's files, and runs the command that the page shows. */
async function nativeWorld(page) {
  const zip = await download(page, "my_mod.zip"),
    folder = dirname(zip);
  execFileSync("python3", ["-m", "zipfile", "-e", zip, folder]);
  if (existsSync(join(folder, "rules"))) assert.ok(existsSync(join(folder, "rules/empires/mod.json")));
  const env = { ...process.env, PATH: `${join(ROOT, "build/release")}:${process.env.PATH}` };
  execFileSync("sh", ["-c", `${await page.textContent("#command")} --export json --out native`], { cwd: folder, env });
  return readFileSync(join(folder, "native/world.json"));
}

test("the page is under 5 MB, and its address makes the command line's world", () => {
  assert.ok(readFileSync(PAGE).length < 5e6);
  return withPlayground("#script=pangaea&seed=web&size=tiny&turns=80", async (page) => {
    const native = run(["--seed", "web", "--size", "tiny", "--turns", "80", "--export", "json"], { script: "pangaea" });
    assert.ok(readFileSync(await download(page, "world.json")).equals(readFileSync(join(native, "world.json"))));
    assert.equal(readFileSync(await download(page, "map.png")).toString("latin1", 1, 4), "PNG");
    for (const text of await page.locator("#downloads button").allTextContents()) {
      if (text !== "my_mod.zip") assert.ok(readFileSync(await download(page, text)).length > 100, text);
    }
    assert.ok(await page.isHidden("#problem"));
  });
});

test("a mod is edited, fails at its line, is mended, is stopped, and outlasts a reload", () =>
  withPlayground(SMALL, async (page) => {
    const map = await page.$("iframe");
    await typeAndRun(page, '-- quicker\npatch.tuning "empires" { sprad_chance = 0.5 }');
    await failed(page);
    assert.match(await page.textContent("#problem"), /^my_mod\/my_mod\.lua:2: .*Did you mean "spread_chance"/);
    assert.match((await page.locator(".cm-lintRange-error").allTextContents()).join(""), /sprad_chance/);
    assert.ok(await map.evaluate((frame) => frame.isConnected));

    await typeAndRun(page, 'define.system "stuck" { run = function() while true do end end }');
    await page.getByText("Turn 0 of 20").waitFor();
    await page.click("#stop");
    await failed(page);
    assert.equal(await page.textContent("#problem"), "Stopped.");

    await type(page, 'patch.tuning "empires" { spread_chance = 0.5 ^ 1.3 }');
    await page.reload();
    await done(page);
    assert.match(await page.textContent(".cm-content"), /0\.5 \^ 1\.3/);
    assert.ok(readFileSync(await download(page, "world.json")).equals(await nativeWorld(page)));
  }));

test("a base rule, a setting and a script of one's own all reach the world and the command", () =>
  withPlayground(SMALL, async (page) => {
    await page.selectOption("#start-from", "scripts/pangaea");
    await page.selectOption("#file", "rules/rulers/traits.lua");
    await typeAndRun(page, 'define.trait "sleepy" {}');
    await done(page);
    await page.getByRole("button", { name: "Settings" }).click();
    await page.selectOption("[name=resources]", "abundant");
    await done(page);
    const world = readFileSync(await download(page, "world.json")),
      { rulers, settings } = JSON.parse(world);
    assert.deepEqual([rulers[0].traits, settings.resources, settings.land], [["sleepy"], "abundant", 42]);
    assert.deepEqual(JSON.parse(await nativeWorld(page)).layers, JSON.parse(world).layers);
  }));

test("an address carries a mod, whose text stays text, and leaves one's own work to go back to", async () => {
  let shared;
  await withPlayground(SMALL, async (page) => {
    await typeAndRun(page, `define.hook "h" { on = "generated", run = function(world)
      local markup = "</script><img src=x onerror=alert(1)>"
      world:rename(world.empires[1], markup); world:note(markup); print(markup) end }`);
    await done(page);
    shared = page.url();
  });
  await withPlayground(SMALL, async (page) => {
    await type(page, "-- mine");
    await page.goto("about:blank");
    await page.goto(shared);
    await done(page);
    assert.match(await page.textContent("#summary"), /Note +<\/script><img/);
    await Promise.all([page.waitForNavigation({ waitUntil: "load" }), page.click("#restore")]);
    await page.getByText("-- mine").waitFor();
  });
});

test("a chain of joins that moves Lua's stack works here too", () =>
  withPlayground(SMALL, async (page) => {
    await typeAndRun(page, readFileSync(join(ROOT, "tests/joins.lua"), "utf8") + '\nprint("joined")');
    await page.locator("#problem", { hasText: "joined" }).waitFor();
    await done(page);
  }));

test("a map too large is refused with a size that fits", () =>
  withPlayground(SMALL, async (page) => {
    await page.fill("#size", "4000x2000");
    await page.press("#size", "Enter");
    await failed(page);
    assert.match(await page.textContent("#problem"), /too large for the browser, where 1448x724 fits/);
  }));

test("every mod of the tutorial can be made here", () =>
  withPlayground(SMALL, async (page) => {
    const files = [...readFileSync(join(ROOT, "docs/tutorial.md"), "utf8").matchAll(/```lua\n-- (\S+\.lua)\n(.*?)```/gs)];
    assert.ok(files.length >= 5);
    for (const [, path, text] of files) {
      if (path.startsWith("my_mod/")) {
        await page.fill("#new-name", path);
        await page.click("#new-file");
      } else {
        await page.selectOption("#start-from", "scripts/standard");
      }
      await typeAndRun(page, text);
      await done(page);
    }
    assert.match(await page.textContent("#summary"), /heath.*honey|honey.*heath/s);
  }));

const EUROPE = join(ROOT, "../shared/data/heightmaps/europe.png");
test("a heightmap gives the command line's land", { skip: !existsSync(EUROPE) && "../shared is not there" }, () =>
  withPlayground(SMALL, async (page) => {
    await page.setInputFiles("#heightmap", EUROPE);
    await page.locator("#command", { hasText: "europe.png" }).waitFor();
    await page.reload();
    await done(page);
    const native = run(["--seed", "1", "--size", "duel", "--turns", "20", "--export", "json", "--heightmap", EUROPE]);
    assert.ok(readFileSync(await download(page, "world.json")).equals(readFileSync(join(native, "world.json"))));
  }),
);

const TURNED = join(ROOT, "tests/playground/turned");
test("a heightmap is turned by its EXIF as on the command line", () =>
  withPlayground(SMALL, async (page) => {
    for (const name of readdirSync(TURNED)) {
      await page.setInputFiles("#heightmap", join(TURNED, name));
      await page.locator("#command", { hasText: name }).waitFor();
      await page.reload();
      await done(page);
      const native = run(["--seed", "1", "--size", "duel", "--turns", "20", "--export", "json", "--heightmap", join(TURNED, name)]);
      assert.ok(readFileSync(await download(page, "world.json")).equals(readFileSync(join(native, "world.json"))), name);
    }
  }));
