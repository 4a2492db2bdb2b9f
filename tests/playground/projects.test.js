// The playground never loses work: projects, tabs, a failing store, zips and links.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateRawSync } from "node:zlib";
import { ROOT } from "../viewer/support.js";
import {
  ADDRESS, HEIGHTMAP, SMALL, addMod, assertCommandAgrees, assertSame, code, done, download, downloadProject, failed,
  fileOf, nativeWorld, openFile, projectNames, sharedHash, stopped, tab, type, typeAndRun, unzip, withPlayground,
  worldOf, zipOf,
} from "./support.js";

const NO_WORLD = { wait: stopped };
const note = (text) => `define.hook "${text}" { on = "generated", run = function(world) world:note("${text}") end }`;
const baseText = (file) => readFileSync(join(ROOT, "rules", file), "utf8");
const oldLink = (files) =>
  `${SMALL}&${new URLSearchParams({ files: deflateRawSync(JSON.stringify(files)).toString("base64") })}`;
const countProjects = (page, count) => page.waitForFunction((count) => projects.options.length === count, count);

async function choose(page, label) {
  await page.selectOption("#projects", { label });
  await page.waitForFunction((label) => document.title.startsWith(`${label} ·`), label);
}

async function prepend(page, file, text) {
  await page.selectOption("#file", `rules/${file}`);
  await page.focus(".cm-content");
  await page.keyboard.press("Control+Home");
  await page.keyboard.insertText(text);
}

test("two tabs that change one project keep both changes, and say so #firefox", () =>
  withPlayground(SMALL, async (first, openTab) => {
    const second = await openTab("", stopped);
    // As in two windows side by side, of which one is typed in before it has caught up.
    await second.evaluate(() => addEventListener("focus", (event) => event.stopImmediatePropagation(), true));
    await first.bringToFront();
    await type(first, "-- first");
    await first.reload();
    await stopped(first);
    await second.bringToFront();
    await type(second, "-- second");
    assert.match(await second.textContent("#clash-notice"), /Both are kept/);
    await second.reload();
    await stopped(second);
    assert.equal(await code(second), "-- second");
    assert.deepEqual(await projectNames(second), ["Shared world", "Shared world (second version)"]);
    await choose(second, "Shared world");
    assert.equal(await code(second), "-- first");
  }, NO_WORLD));

test("a slow reload just after an edit returns to the edited project", () =>
  withPlayground(SMALL, async (page) => {
    // Longer than the page waits before it writes its address.
    await page.route(ADDRESS, (route) => sleep(1000).then(() => route.continue()));
    await page.evaluate(() => addEventListener("input", () => setTimeout(() => location.reload())));
    await Promise.all([page.waitForEvent("load"), type(page, "-- precious")]);
    await stopped(page);
    assert.deepEqual([await code(page), await projectNames(page)], ["-- precious", ["Shared world"]]);
  }, NO_WORLD));

test("a tab whose project another has deleted says so, and can keep it", () =>
  withPlayground(SMALL, async (first, openTab) => {
    await type(first, "-- precious");
    const second = await openTab("", stopped);
    await tab(second, "project");
    await second.click("#delete-project");
    await second.waitForFunction(() => document.title.startsWith("My project"));
    await stopped(second);
    await first.bringToFront();
    await first.evaluate(() => dispatchEvent(new Event("focus")));
    await first.getByRole("button", { name: "Keep it" }).click();
    await first.waitForSelector("#deleted-notice", { state: "detached" });
    const later = await openTab("", stopped);
    await choose(later, "Shared world");
    assert.equal(await code(later), "-- precious");
  }, NO_WORLD));

test("the tutorial asks before it replaces one's own file, and only then", () =>
  withPlayground(SMALL, async (page) => {
    await type(page, "-- precious");
    const asked = [];
    let agrees = false;
    page.removeAllListeners("dialog").on("dialog", (dialog) => {
      asked.push(dialog.message());
      return agrees ? dialog.accept() : dialog.dismiss();
    });
    async function follow(step) {
      await page.$eval(`.help-step:nth-of-type(${step}) .help-run`, (button) => button.click());
      await stopped(page);
      return code(page);
    }
    assert.equal(await follow(2), "-- precious");
    agrees = true;
    assert.match(await follow(2), /habitability/);
    assert.match(await follow(3), /habitabilty/);
    assert.deepEqual(asked.map((text) => text.includes("my_mod/my_mod.lua")), [true, true]);
  }, NO_WORLD));

test("a link holds the scripts that its script uses, and an opened script hides no shipped one", () =>
  withPlayground(SMALL, async (page, openTab) => {
    const scripts = { unused: "", dry: "defaults { land = 60 }", pangaea: 'use "dry"' };
    const files = Object.entries(scripts).map(([name, text]) => fileOf(`${name}.lua`, `use "standard"\n${text}`));
    await openFile(page, files, "pangaea_2.lua");
    const world = await worldOf(page),
      hash = await sharedHash(page);
    await tab(page, "project");
    await page.click("#delete-project");
    await page.waitForFunction(() => document.title.startsWith("My project"));
    await stopped(page);
    const receiver = await openTab(hash);
    assertSame(await worldOf(receiver), world);
    assert.deepEqual(await receiver.locator("#file [label=Scripts] option").allTextContents(),
      ["dry.lua", "pangaea_2.lua"]);
  }, NO_WORLD));

test("a friend's my_mod.zip runs beside one's own my_mod, and a project that was zipped again is the same", () =>
  withPlayground(SMALL, async (page) => {
    let count = 1;
    async function assertZippedAgain(under, folder = "") {
      const unpacked = join(unzip(await downloadProject(page)), folder),
        hash = await sharedHash(page);
      const files = readdirSync(unpacked, { recursive: true })
        .filter((path) => path.includes("."))
        .map((path) => [under + path, readFileSync(join(unpacked, path))]);
      if (!folder) files.push([`${under}out/standard-1/world.json`, "{}"]);
      await page.setInputFiles("#chooser", zipOf("again.zip", Object.fromEntries(files)));
      await countProjects(page, ++count);
      await stopped(page);
      assert.equal(await sharedHash(page), hash, under);
    }
    await type(page, note("mine"));
    // A download would add one, and so change the link.
    await page.fill("#new-name", "mod.json");
    await page.click("#new-file");
    await assertZippedAgain("My project/");
    await assertZippedAgain("", "my_mod");
    await assertZippedAgain("my_mod 2/", "my_mod");

    const theirs = { "my_mod/mod.json": '{ "name": "my_mod" }', "my_mod/my_mod.lua": note("theirs") };
    await openFile(page, zipOf("my_mod.zip", theirs), "my_mod_2");
    await page.check('[name="mod my_mod"]');
    await done(page);
    assert.deepEqual((await page.textContent("#summary")).match(/mine|theirs/g), ["mine", "theirs"]);
    await assertZippedAgain("My project/");
  }, NO_WORLD));

test("each link is a new project, once, and one's own work stays #firefox", () =>
  withPlayground(SMALL, async (page, openTab) => {
    await type(page, "-- mine");
    for (const [index, text] of ["-- one", "-- two"].entries()) {
      await page.evaluate((hash) => void (location.hash = hash), oldLink({ "my_mod/my_mod.lua": text }));
      await countProjects(page, index + 2);
      assert.equal(await code(page), text);
    }
    await page.reload();
    await stopped(page);
    const again = await openTab(oldLink({ "my_mod/my_mod.lua": "-- one" }), stopped);
    await countProjects(again, 3);
    assert.equal(await again.title(), "Shared world 2 · wgsim");
    await choose(again, "Shared world");
    assert.equal(await code(again), "-- mine");
    await tab(again, "project");
    await again.click("#delete-project");
    await countProjects(again, 2);
  }, NO_WORLD));

test("work that 1.1.0 left becomes projects, once", () =>
  withPlayground(SMALL, async (page, openTab) => {
    await page.evaluate(async () => {
      const work = (text) => ({ script: "pangaea", seed: "7", size: "duel", turns: "0", settings: { land: "40" },
        files: { "my_mod/my_mod.lua": text, "rules/rulers/traits.lua": 'define.trait "sleepy" {}' } });
      localStorage.setItem("wgsim work", JSON.stringify({ hash: "#old", work: work("-- last") }));
      localStorage.setItem("wgsim earlier work", JSON.stringify({ hash: "#older", work: work("-- aside") }));
      const opening = indexedDB.open("wgsim");
      opening.onupgradeneeded = () =>
        opening.result.createObjectStore("files").put(new File(["?"], "a.png"), "heightmap");
      await new Promise((resolve) => (opening.onsuccess = resolve));
    });
    await openTab("", stopped);
    const later = await openTab("", stopped);
    await countProjects(later, 3);
    assert.deepEqual(await projectNames(later), ["From 1.1.0", "Put aside in 1.1.0", "Shared world"]);
    assert.deepEqual([await code(later), await later.textContent("#land")], ["-- last", "From a.png."]);
    await choose(later, "Put aside in 1.1.0");
    await done(later);
    assert.match(await later.textContent("#command"), /pangaea --seed 7 .* --mod my_mod --set land=40/);
  }, NO_WORLD));

test("a blocked store is said at once, with a download of the work", () =>
  withPlayground(SMALL, async (page) => {
    assert.match(await page.textContent("#store-notice"), /not being kept.*blocked/);
    await type(page, "-- precious");
    const folder = unzip(await download(page, "Download my work"));
    assert.equal(readFileSync(join(folder, "my_mod/my_mod.lua"), "utf8"), "-- precious");
  }, {
    prepare: () => {
      const get = () => { throw new DOMException("Access is denied.", "SecurityError"); };
      for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get });
    },
  }));

test("a full store is said at once, and the work is stored when there is room", () =>
  withPlayground(SMALL, async (page) => {
    await page.evaluate(() => {
      window.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    });
    await type(page, "-- precious");
    assert.match(await page.textContent("#store-notice"), /store is full.*Download my work/);
    await page.evaluate(() => void (IDBObjectStore.prototype.put = window.put));
    await page.keyboard.insertText("!");
    await page.waitForSelector("#store-notice", { state: "detached" });
    await page.reload();
    await stopped(page);
    assert.equal(await code(page), "-- precious!");
  }, NO_WORLD));

test("two mods lie side by side, and the project's zip loads back and on the command line #firefox", () =>
  withPlayground(SMALL, async (page) => {
    await type(page, note("heath"));
    await addMod(page, "honey", note("honey"));
    await tab(page, "project");
    await page.selectOption("#start-from", "scripts/pangaea");
    await tab(page, "project");
    await page.uncheck('[name="mod my_mod"]');
    await done(page);
    assert.deepEqual((await page.textContent("#summary")).match(/honey|heath/g), ["honey"]);
    await page.locator("#worlds li", { hasText: "honey" }).getByLabel("Keep").check();
    await assertCommandAgrees(page);

    const world = await worldOf(page);
    await page.setInputFiles("#chooser", await downloadProject(page));
    await countProjects(page, 2);
    await page.waitForSelector("#opened-notice");
    await done(page);
    assertSame(await worldOf(page), world);
    assert.ok(await page.locator("#worlds li", { hasText: "honey" }).getByLabel("Keep").isChecked());
    await page.check('[name="mod my_mod"]');
    await done(page);
    assert.deepEqual((await page.textContent("#summary")).match(/honey|heath/g), ["heath", "honey"]);
  }, NO_WORLD));

test("four changed base files fit in a link, and in a zip that --mod takes #firefox", () =>
  withPlayground(SMALL, async (page, openTab) => {
    const largest = readdirSync(join(ROOT, "rules"), { recursive: true })
      .filter((file) => file.endsWith(".lua"))
      .sort((a, b) => baseText(b).length - baseText(a).length)
      .slice(0, 3);
    for (const file of largest) await prepend(page, file, "-- changed\n");
    await page.selectOption("#file", "rules/rulers/traits.lua");
    await typeAndRun(page, 'define.trait "sleepy" {}');
    await done(page);
    const world = await worldOf(page),
      hash = await sharedHash(page);
    assert.deepEqual(JSON.parse(world).rulers[0].traits, ["sleepy"]);
    assert.ok(hash.length < 2500, `${hash.length} characters`);

    await tab(page, "project");
    const zip = await download(page, "my_mod.zip");
    const held = readdirSync(join(unzip(zip), "my_mod"), { recursive: true }).filter((file) => file.includes("."));
    const replaced = [...largest, "rulers/traits.lua", "originals.json"].map((file) => `replace/${file}`);
    assert.deepEqual(held.sort(), ["mod.json", ...replaced].sort());
    for (const mod of [zip, await downloadProject(page)]) {
      assertSame(nativeWorld(`wgsim standard --seed 1 --size duel --turns 5 --mod ${mod}`, dirname(mod)), world);
    }

    await page.click("#delete-project");
    await page.waitForFunction(() => document.title.startsWith("My project"));
    await stopped(page);
    assertSame(await worldOf(await openTab(hash)), world);
  }, NO_WORLD));

test("what a link cannot hold is told to the sender and to the receiver", () =>
  withPlayground(SMALL, async (page, openTab) => {
    const long = Array.from({ length: 2000 }, (_, line) => `-- ${Math.sin(line)}`).join("\n");
    await openFile(page, [fileOf("my_mod.lua", long), HEIGHTMAP], "--heightmap");
    await page.click("#share");
    assert.match(await page.textContent("#lacks"), /cannot hold the heightmap \S+ and the mod my_mod/);
    assert.ok(readdirSync(unzip(await download(page, "Download as a file"))).some((name) => /\.(png|jpg)$/.test(name)));
    await page.waitForFunction(() => location.href === link.value);
    const receiver = await openTab(new URL(page.url()).hash, stopped);
    assert.match(await receiver.textContent("#link-notice"), /not the sender's world.*heightmap.*my_mod/);
  }, NO_WORLD));

test("zips of mods and of 1.1.0, and plain Lua files, are added and overwrite nothing", () =>
  withPlayground(SMALL, async (page) => {
    await type(page, note("mine"));
    const old = { "my_mod/a.lua": note("old"), "rules/terrain/biomes.lua": baseText("terrain/biomes.lua"),
      "rules/empires/mod.json": baseText("empires/mod.json"), "rules/rulers/traits.lua": 'define.trait "sleepy" {}' };
    await openFile(page, [
      zipOf("my_mod.zip", old),
      zipOf("download.zip", { "mod.json": '{ "name": "guilds" }', "rules.lua": note("guilds") }),
      fileOf("honey bees.lua", note("honey")),
      fileOf("twins.lua", 'use "standard"\r\n'),
    ], "twins.lua");
    assert.match(await page.textContent("#command"), / 5 --mod my_mod_2 --mod guilds --mod honey_bees --export/);
    assert.deepEqual(await page.locator("#file optgroup[label*=my_mod] option").allTextContents(),
      ["my_mod/my_mod.lua", "my_mod_2/a.lua", "my_mod_2/replace/rulers/traits.lua"]);
  }, NO_WORLD));

test("neither a link nor an export can write over the engine's own Lua", () =>
  withPlayground(SMALL, async (page) => {
    const target = "wgsim/src/wasm/calls.lua";
    for (const path of [`../${target}`, `my_mod/../../${target}`, `rules/../../../${target}`, `/${target}`]) {
      await page.evaluate((hash) => void (location.hash = hash), oldLink({ [path]: "" }));
      await page.locator("#link-notice", { hasText: `it holds ${path}, which is no file of a mod` }).waitFor();
    }
    await typeAndRun(page, `define.export "escape" { write = function(_, out) out:file("../${target}") end }`);
    await done(page);
    await tab(page, "world");
    await page.getByRole("button", { name: "escape" }).click();
    assert.match(await failed(page), /my_mod\.lua:1: .*calls\.lua/);
  }, NO_WORLD));

test("a damaged zip, save, picture or link names its cause, and leaves the project as it was", () =>
  withPlayground(SMALL, async (page) => {
    await typeAndRun(page, note("mine"));
    await done(page);
    const hash = await sharedHash(page),
      save = readFileSync(await download(page, "world.wgs")),
      zip = readFileSync(zipOf("a.zip", { "a.lua": note("theirs") })),
      altered = Buffer.from(zip);
    altered[zip.indexOf("PK\x01\x02") + 16] ^= 1;
    for (const [name, bytes, cause] of [
      ["cut.zip", zip.subarray(0, -30), /cut short/],
      ["altered.zip", altered, /a\.lua in it is damaged/],
      ["cut.wgs", save.subarray(0, -100), /cut short|damaged/],
      ["text.png", "no picture at all", /PNG/],
      ["empty.json", "{}", /Azgaar|export/],
    ]) {
      await page.setInputFiles("#chooser", fileOf(name, bytes));
      await page.locator("#problem", { hasText: `${name} cannot be opened` }).waitFor();
      assert.match(await failed(page), cause);
    }
    for (const cut of [hash.slice(0, -9), hash.split("&files")[0], oldLink({ "a.lua": "" }).slice(0, -12)]) {
      await page.goto("about:blank");
      await page.goto(ADDRESS + cut);
      assert.match(await page.textContent("#link-notice"), /cut short or damaged/);
    }
    await stopped(page);
    assert.deepEqual([await sharedHash(page), await projectNames(page)], [hash, ["Shared world"]]);
    assert.equal(await page.locator("#worlds li", { hasText: "cut.wgs" }).count(), 0);
  }, NO_WORLD));
