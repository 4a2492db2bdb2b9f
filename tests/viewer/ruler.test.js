// Measuring.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as support from "./support.js";

const { LAPTOP, click, pointOf, press, run, settled } = support;

let browser;
after(() => browser?.close());

test("a journey is measured by mouse and by keyboard, across the seam too", async () => {
  // Even columns take a day to cross, and odd ones three.
  const mod = `patch.layer "travel_days" { value = function(world) return world.x % 2 * 2 + 1 end }`;
  const words = "--seed 7 --size 40x24 --turns 0 --set hex_km=10 --set wrap=true --export html";
  const folder = run(words.split(" "), { mod });
  browser = await support.launch();
  await support.withPage(browser, folder, LAPTOP, async (page) => {
    const measured = () => page.textContent("#measured");
    const stopAt = async (x, y) => {
      const point = await pointOf(page, y * 40 + x);
      await page.mouse.click(point.x, point.y);
      await settled(page);
    };
    await click(page, "#measure");
    await stopAt(10, 10);
    await stopAt(15, 10);
    assert.equal(await measured(), "50 km · 5 hexes · 10 days");
    await stopAt(15, 14);
    assert.match(await measured(), /^85 km · 9 hexes/);
    assert.equal(await page.isHidden("#inspector"), true);
    await press(page, "Backspace");
    assert.equal(await measured(), "50 km · 5 hexes · 10 days");
    await press(page, "m", "m");
    await stopAt(1, 10);
    await stopAt(38, 10);
    assert.equal(await measured(), "30 km · 3 hexes · 6 days");
    await press(page, "Escape");
    assert.equal(await page.isHidden("#measured"), true);
    await press(page, "m", "Enter", "ArrowRight", "Enter");
    assert.equal(await measured(), "10 km · 1 hex · 2 days");
  });
});
