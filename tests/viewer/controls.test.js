// The legend, the search, the keyboard, and phones.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import * as support from "./support.js";

const { LAPTOP, PHONE, click, go, press, run, settled, stateOf, worldIn } = support;

let browser, folder, world;
before(async () => {
  folder = run(["--seed", "7", "--export", "html,json"]);
  world = worldIn(folder);
  browser = await support.launch();
});
after(() => browser?.close());

const withPage = (use, device = LAPTOP) => support.withPage(browser, folder, device, use);
const scrolled = (page) => page.$eval("#events", (list) => list.scrollTop);
const isPlaying = (page) => page.evaluate(() => app.timeline.playing);

/** The text of those that are not wholly on the screen, or are too small for what they hold. */
function cutOff(page, selector) {
  return page.$$eval(selector, (found) =>
    found
      .filter((item) => {
        const box = item.getBoundingClientRect(),
          spills = item.scrollWidth > item.clientWidth + 1 || item.scrollHeight > item.clientHeight + 4;
        return box.width > 0 && (spills || box.left < 0 || box.right > innerWidth || box.bottom > innerHeight);
      })
      .map((item) => item.textContent),
  );
}

/** Those under 44 px high. A link within a sentence or a row of facts is as high as its line. */
function lowControls(page) {
  const controls =
    "select, input, button:not(.link, .event *), .event, :is(.shares, .entries, .dated, .compare) .link";
  return page.$$eval(controls, (found) =>
    found
      .filter((control) => control.getClientRects().length > 0 && control.getBoundingClientRect().height < 44)
      .map((control) => control.id || control.textContent),
  );
}

/** The names that are wider than the menu of views, less its padding and arrow. */
function viewsCutShort(page) {
  return page.$eval("#view", (menu) => {
    const pen = document.createElement("canvas").getContext("2d");
    const { fontSize, fontFamily } = getComputedStyle(menu);
    pen.font = `${fontSize} ${fontFamily}`;
    const names = [...menu.options].map(({ text }) => text);
    return names.filter((name) => pen.measureText(name).width > menu.clientWidth - 28);
  });
}

test("the legend takes a slow click while the history plays", () =>
  withPage(async (page) => {
    await go(page, "turn=100&speed=4");
    await page.click("#play");
    await page.hover(".shares .link");
    await page.mouse.down();
    const { entry } = JSON.parse(await page.getAttribute(".shares .link", "data-to"));
    const { turn } = await stateOf(page);
    await page.waitForFunction((turn) => app.world.turn > turn + 2, turn);
    await page.mouse.up();
    assert.equal((await stateOf(page)).entry, entry);
  }));

test("a reload while playing returns to the view, the zoom and the year, and plays on", () =>
  withPage(async (page) => {
    await go(page, "turn=100&speed=4");
    for (const key of [" ", "2", "+"]) await page.keyboard.press(key);
    await page.waitForURL(/view=terrain&at=[^&]*_1\.7&turn=(?!10[0-2])/);
    const before = await stateOf(page);
    await page.reload();
    await page.waitForFunction(() => window.app?.timeline.playing);
    const now = await stateOf(page);
    assert.deepEqual([now.view, now.camera], [before.view, before.camera]);
    assert.ok(now.turn > 102 && now.turn < 500);
  }));

test("the keyboard moves a marked cursor a hex at a time, and keeps its focus through the years", () =>
  withPage(async (page) => {
    const picture = () => page.evaluate(() => app.renderer.canvas.toDataURL()),
      plain = await picture();
    await page.focus("#map");
    await settled(page);
    assert.notEqual(await picture(), plain);
    await press(page, "Enter");
    const { selected } = await stateOf(page);
    await press(page, "ArrowRight", "ArrowRight", "ArrowDown", "Enter");
    assert.equal((await stateOf(page)).selected, selected + 2 + world.width);

    const focus = () => page.evaluate(() => document.activeElement.dataset.to);
    await go(page, `entry=empires.${support.largestOf(world).id}`);
    for (const selector of [".shares li:nth-child(2) .link", "#hex-body dd .link[data-to*=cultures]"]) {
      await page.locator(selector).first().focus();
      const before = await focus();
      await press(page, ",", ",");
      assert.equal(await focus(), before);
    }
    await page.focus("#events .latest .year");
    const { event } = JSON.parse(await focus());
    await press(page, "ArrowUp", "Enter");
    assert.equal((await stateOf(page)).turn, world.events[event - 1].turn);
  }));

test("Space plays and pauses after a click on anything", () =>
  withPage(async (page) => {
    await go(page, "speed=4&turn=100");
    for (const selector of ["#views button", "#zoom-in", ".shares .link", "#events .year", "#hex-close"]) {
      await click(page, selector);
      for (const playing of [true, false]) {
        await page.keyboard.press(" ");
        assert.equal(await isPlaying(page), playing, selector);
      }
    }
  }));

test("at 1280x800 every view's legend is in sight and whole, and a long ranking opens", () =>
  withPage(async (page) => {
    for (const view of await page.evaluate(() => app.views.map(({ name }) => name))) {
      await go(page, `view=${view}`);
      assert.deepEqual(await cutOff(page, "#legend, #legend li, #legend .name, #views button"), [], view);
      assert.equal(await page.locator("#legend ul:empty").count(), 0, view);
    }
    await go(page, "view=empires");
    await click(page, ".shares .more .link");
    assert.equal(await page.locator(".shares .name").count(), new Set(world.layers.empire.filter(Boolean)).size);
    const rim = await page.$eval(".swatch", (swatch) => getComputedStyle(swatch).backgroundColor);
    assert.ok(
      rim.match(/\d+/g).every((channel) => channel < 140),
      "pale colours have a dark rim",
    );
  }));

test("a search for nothing says so, and clearing it returns to the place in the list", () =>
  withPage(async (page) => {
    await go(page, "turn=300");
    await page.$eval("#events", (list) => (list.scrollTop -= 333));
    const before = await scrolled(page);
    assert.ok(before > 0);
    await page.fill("#search", "qqqq");
    await settled(page);
    assert.match(await page.innerText("#chronicle"), /No name or event has “qqqq”/);
    await page.fill("#search", "");
    await settled(page);
    assert.equal(await scrolled(page), before);
  }));

for (const [held, width, height] of [
  ["upright", 360, 700],
  ["on its side", 740, 360],
]) {
  test(`on a phone ${held}, controls are whole and 44 px high, and panels keep their places off the map`, () =>
    withPage(
      async (page) => {
        const tap = (selector) => page.tap(selector).then(() => settled(page));
        assert.deepEqual(await cutOff(page, "header > *, #tabs button, #search, #play, #turn, #track"), []);
        await page.selectOption("#view", "resources");
        await go(page, "turn=300");
        const before = await scrolled(page);
        assert.deepEqual(await viewsCutShort(page), []);
        await tap("#tabs [value=legend]");
        await tap("#tabs [value=chronicle]");
        assert.ok(before > 0 && (await scrolled(page)) === before);
        await tap("#events .latest .year");
        assert.ok(await page.isVisible("#events .latest"));
        await tap("#map");
        const [map, facts] = await Promise.all(["#map", "#inspector"].map((id) => page.locator(id).boundingBox()));
        assert.ok(await page.isVisible("#hex-title"));
        assert.ok(facts.y >= map.y + map.height || facts.x >= map.x + map.width);
        assert.deepEqual(await lowControls(page), []);
        assert.ok(map.width * map.height > (width * height) / 3 && facts.height > 200);
      },
      { ...PHONE, viewport: { width, height }, reducedMotion: "reduce" },
    ));
}
