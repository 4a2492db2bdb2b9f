// Completion, tooltips, jumps, the search and the tutorial.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../viewer/support.js";
import { SMALL, addMod, code, done, failed, stopped, tab, type, withPlayground } from "./support.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const withEditor = (use) => withPlayground(SMALL, use, { wait: stopped });
const shown = async (page) => [await page.inputValue("#file"), await page.textContent(".cm-activeLine")];

/** What Ctrl+Space lists at the end of this text. */
async function offered(page, text) {
  await type(page, text);
  await page.keyboard.press("Control+Space");
  await page.waitForSelector(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)");
  const labels = await page.locator(".cm-completionLabel").allTextContents();
  await page.keyboard.press("Escape");
  return labels;
}

/** The middle of the first such word in the editor. */
function pointAt(page, word) {
  return page.evaluate((word) => {
    const texts = document.createTreeWalker(document.querySelector(".cm-content"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode() && !texts.currentNode.data.includes(word));
    const range = new Range(),
      at = texts.currentNode.data.indexOf(word) + (word.length >> 1);
    range.setStart(texts.currentNode, at);
    range.setEnd(texts.currentNode, at + 1);
    const { x, y, height } = range.getBoundingClientRect();
    return [x + 1, y + height / 2];
  }, word);
}

test("typing offers a tuning's fields, says what one is, and Tab takes it #firefox", () =>
  withEditor(async (page) => {
    await type(page, 'patch.tuning "empires" { ');
    await page.keyboard.type("spread_c");
    await page.locator(".cm-completionInfo", { hasText: "from 0 to 1" }).waitFor();
    assert.match(await page.textContent(".cm-completionInfo"), /an owned hex tries.*0\.15.*rules\/empires\/tuning\.lua/);
    // CodeMirror ignores a key that comes as the list opens.
    await page.waitForTimeout(100);
    await page.keyboard.press("Tab");
    assert.equal(await code(page), 'patch.tuning "empires" { spread_chance = ');
  }));

test("each place offers what the reference lists for it, and the project's own names", () =>
  withEditor(async (page) => {
    const section = read("docs/reference.md").split("\n### biome\n")[1].split("\n### ")[0],
      fields = [...section.matchAll(/^\| `(\w+)`/gm)].map(([, name]) => name),
      biomes = /Defined: (.*)/.exec(section)[1].match(/\w+/g);
    await addMod(page, "magic", `define.biome "glade" {} -- define.biome "unused" {}
      define.kind "spell" { fields = { school = { type = "choice", values = { "fire", "ice" } }, on = "condition" } }
      define.tuning "mana" { flow = ranged(1, 0, 2), wells = { depth = 3 } }
      define.layer "ley" { of = "spell" } define.spell "zap" {}`);
    await page.selectOption("#file", "my_mod/my_mod.lua");

    const exactly = {
      'define.biome "b" { color = "#fff", ': ["doc", ...fields.filter((name) => name !== "color")],
      'patch.biome "': [...biomes, "glade"],
      'define.spell "s" { on = { biome = { "taiga", "': [...biomes, "glade"],
      'define.spell "s" { school = "': ["fire", "ice"],
      'define.spell "s" { on = { height = { ': ["min", "max", "except"],
      'patch.tuning "mana" { wells = { ': ["depth"],
      "local mine = tuning.mana\nprint(mine.": ["flow", "wells"],
      'world.ley:is("': ["zap"],
      'patch.disaster "drought" (function(old) return { causes = { ': ["dry_land", "weather"],
    };
    for (const [text, names] of Object.entries(exactly)) {
      assert.deepEqual((await offered(page, text)).sort(), names.sort(), text);
    }
    const first = {
      defin: "define",
      "remove.spe": "spell",
      "world.empire": "empire",
      "world.cultures[1].nam": "name",
      "world:found_t": "found_town",
      "world:spread { thr": "through",
      'world:emit("war_de': "war_declared",
      'define.hook "h" { on = "gen': "generated",
      'defaults { view = "bio': "biomes",
      "world.settings.lati": "latitude",
      'use "pang': "pangaea",
      "local far = (world.u - 0.5) * 2\nfar:cur": "curve",
      'define.stage "s" { run = function(world, rng) if world then rng:wei': "weighted",
      'define.stage "s" { run = function() if x then y("}") end end, aft': "after",
    };
    for (const [text, name] of Object.entries(first)) assert.equal((await offered(page, text))[0], name, text);
  }));

test("a name has a tooltip, whose text stays text, and F12 or Ctrl+click goes to its definition #firefox", () =>
  withEditor(async (page) => {
    const markup = "<img src=x onerror=alert(1)>";
    await addMod(page, "magic", `\ndefine.layer "mana" { doc = "${markup}", type = "number" }`);
    await page.selectOption("#file", "my_mod/my_mod.lua");
    await type(page, 'patch.biome "taiga" { on = { mana = 1 } }\nlocal x = tuning.empires.siege_turns');
    await page.mouse.move(...(await pointAt(page, "mana")));
    assert.equal(await page.textContent(".cm-tooltip-hover"), `layer "mana" number${markup}magic/magic.lua:2`);

    await page.keyboard.press("F12");
    const [path, line] = await shown(page);
    assert.deepEqual([path, line.trim().split(" ")[0]], ["rules/empires/tuning.lua", "siege_turns"]);

    await page.selectOption("#file", "my_mod/my_mod.lua");
    await page.keyboard.down("Control");
    await page.mouse.click(...(await pointAt(page, "taiga")));
    await page.keyboard.up("Control");
    assert.match((await shown(page))[1], /define\.biome "taiga"/);
  }));

test("the search finds rules by name and files by text, and follows a changed base file", () =>
  withEditor(async (page) => {
    async function search(query) {
      await tab(page, "help");
      await page.fill(".help [type=search]", query);
      await page.locator(".help-results li, .help p", { hasText: query.split(" ").pop() }).first().waitFor();
      await page.getByRole("button", { name: "Back to the tutorial" }).waitFor();
    }
    await search("disaster drought");
    assert.equal(await page.locator(".help-results b").first().textContent(), 'disaster "drought"');
    await page.locator(".help-place").first().click();
    assert.match((await shown(page))[1], /^define\.disaster "drought"/);

    await page.focus(".cm-content");
    await page.keyboard.insertText("-- parched pastures\n\n");
    await search("parched pastures");
    await page.locator(".help-place").first().click();
    assert.equal((await shown(page))[1], "-- parched pastures");
    await search("disaster drought");
    await page.locator(".help-place").first().click();
    assert.match((await shown(page))[1], /^define\.disaster "drought"/);

    await search("zzyzx");
    await page.getByText('No rule has "zzyzx"').waitFor();
  }));

test("the tutorial's buttons write its files and run them, and no step needs a terminal", () =>
  withEditor(async (page) => {
    const files = [...read("docs/tutorial.md").matchAll(/```lua\n(-- (\S+\.lua)\n.*?)```/gs)];
    await tab(page, "help");
    assert.doesNotMatch(await page.textContent(".help"), /--(seed|mod|set|watch)|terminal|<!--/);
    for (const step of (await page.locator(".help-step").all()).slice(1)) {
      await tab(page, "help");
      await step.locator("summary").click();
      if ((await step.locator(".help-run").count()) === 0) continue;
      await step.locator(".help-run").click();
      if (!(await step.textContent()).includes("Make a mistake")) {
        await done(page);
        continue;
      }
      assert.match(await failed(page), /my_mod\.lua:3: .*Did you mean "habitability"/);
      await type(page, files[0][1]);
    }
    assert.match(await page.textContent("#command"), /twins\.lua .*view=terrain/);
    const summary = await page.textContent("#summary");
    for (const name of ["heath", "honey", "desert_traders", "locusts"]) assert.ok(summary.includes(name), name);
    await tab(page, "code");
    for (const [, text, path] of files) {
      await page.selectOption("#file", path);
      assert.equal(await code(page), text);
    }
  }));
