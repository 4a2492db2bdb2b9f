// The default world's page, used as a person would use it.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import {
  DESKTOP,
  PHONE,
  addressOf,
  go,
  largestOf,
  launch,
  pointOf,
  reload,
  run,
  settled,
  withPage,
  worldIn,
} from "./support.js";

let browser, folder, world;
before(async () => {
  folder = run(["--seed", "7", "--export", "html,json"]);
  world = worldIn(folder);
  browser = await launch();
});
after(() => browser?.close());

const turnShown = async (page) => Number(await page.inputValue("#turn"));
const picture = (page) => page.evaluate(() => document.getElementById("map").toDataURL());
const cameraOf = (page) => page.evaluate(() => ({ x: app.camera.x, y: app.camera.y, scale: app.camera.scale }));
const field = (page, layer) => page.textContent(`#hex-body dd[data-layer=${layer}]`);
const placeOf = (cell) => `Hex ${addressOf(world, cell, ", ")}`;

test("the page is under 900 KB", () => assert.ok(statSync(join(folder, "index.html")).size < 900e3));

test("scrubbing, forwards and back, shows the world of a run to that turn", () =>
  withPage(browser, folder, DESKTOP, async (page) => {
    for (const turn of [137, 0, 311, 38, 500]) {
      const then = turn === 500 ? world : worldIn(run(["--seed", "7", "--turns", `${turn}`, "--export", "json"]));
      await page.fill("#scrub", String(turn));
      await settled(page);
      for (const name of ["empire", "houses", "water_level", "disaster", "height"]) {
        const shown = await page.evaluate(
          (name) => [...app.world.values(app.world.data.layers.find((layer) => layer.name === name).series)],
          name,
        );
        assert.deepEqual(shown, then.layers[name], `${name} at turn ${turn}`);
      }
      const largest = largestOf(then);
      await go(page, `turn=${turn}&hex=${addressOf(world, largest.cell)}`);
      assert.equal(await page.textContent("#hex-title"), placeOf(largest.cell));
      assert.equal(await field(page, "empire"), largest.title);
      assert.equal(await field(page, "height"), String(then.layers.height[largest.cell]));
      if (turn > 0) assert.equal(await page.textContent("#legend .shares .name"), largest.title);
      const seats = await page.evaluate(() =>
        standingSites(
          app.world,
          app.view.marks.find((mark) => mark.list === "empires"),
        ).map((site) => site.cell),
      );
      if (turn > 100) assert.ok(seats.includes(largest.cell), `the capital at turn ${turn}`);
    }
  }));

test("it plays, pauses, stops at the end, and follows a drag on the chart #firefox", () =>
  withPage(browser, folder, DESKTOP, async (page) => {
    const last = await picture(page);
    await page.selectOption("#speed", "slow");
    await page.click("#play");
    await page.waitForFunction(() => app.world.turn > 1 && app.world.turn < 500);
    await page.click("#play");
    await settled(page);
    assert.ok((await turnShown(page)) < 500);
    assert.notEqual(await picture(page), last);

    const box = await page.locator("#scrub").boundingBox();
    await page.mouse.move(box.x + box.width * 0.2, box.y + 30);
    await page.mouse.down();
    await page.mouse.move(box.x + box.width * 0.8, box.y + 30, { steps: 2 });
    await page.mouse.up();
    await settled(page);
    assert.ok(Math.abs((await turnShown(page)) - 400) <= 2);
    await page.selectOption("#speed", "racing");
    await page.click("#play");
    await settled(page);
    assert.equal(await turnShown(page), 500);
    assert.equal(await page.getAttribute("#play", "aria-label"), "Play");
  }));

test("every view draws a picture of its own with a legend, and so does every layer #firefox", () =>
  withPage(browser, folder, { viewport: { width: 1280, height: 560 } }, async (page) => {
    const pictures = new Set(),
      buttons = await page.locator("#views button").all();
    assert.ok(buttons.length >= 6);
    for (const button of buttons) {
      await button.click();
      await settled(page);
      pictures.add(await picture(page));
      assert.ok((await page.locator("#legend li, #legend .ramp").count()) > 0, await button.textContent());
    }
    assert.equal(pictures.size, buttons.length);
    for (const name of Object.keys(world.layers).filter((name) => name !== "downstream")) {
      await page.selectOption("#layers", `layer:${name}`);
      await settled(page);
      assert.equal(await page.evaluate(() => app.view.name), `layer:${name}`);
      if (world.layers[name].some(Boolean) && !world.legends[name]) assert.ok(await page.isVisible("#legend h2"), name);
    }
  }));

test("a click on an event goes to its place and turn #firefox", () =>
  withPage(browser, folder, DESKTOP, async (page) => {
    const event = world.events.find(({ turn, cell }) => turn > 150 && cell !== undefined);
    await page.fill("#search", event.text);
    await page
      .locator("#events .event:visible", { hasText: `${event.turn}${event.text}` })
      .first()
      .locator(".year")
      .click();
    await settled(page);
    assert.equal(await turnShown(page), event.turn);
    assert.equal(await page.textContent("#hex-title"), placeOf(event.cell));
    const point = await pointOf(page, event.cell),
      box = await page.locator("#map").boundingBox();
    assert.ok(Math.abs(point.x - box.x - box.width / 2) < 30 && point.y > box.y && point.y < box.y + box.height);
  }));

test("the mouse and the keyboard pan and zoom, and a reload keeps the place #firefox", () =>
  withPage(browser, folder, DESKTOP, async (page) => {
    const cell = 40 * world.width + 50,
      start = await cameraOf(page),
      point = await pointOf(page, cell);
    const isAt = async (x, y) => {
      await settled(page);
      const now = await pointOf(page, cell);
      assert.ok(Math.hypot(now.x - x, now.y - y) < 6, JSON.stringify({ now, x, y }));
    };
    await page.mouse.move(point.x, point.y);
    await page.mouse.wheel(0, -300);
    await page.waitForFunction((scale) => app.camera.scale > scale * 1.5, start.scale);
    await isAt(point.x, point.y);
    await page.mouse.down();
    await page.mouse.move(point.x + 120, point.y - 40);
    await page.mouse.up();
    await isAt(point.x + 120, point.y - 40);
    assert.ok(await page.isHidden("#inspector"));

    const dragged = await cameraOf(page);
    for (const key of ["Shift+ArrowRight", "+", ",", ",", "2"]) await page.keyboard.press(key);
    await settled(page);
    const keyed = await cameraOf(page),
      view = await page.textContent("#views [aria-pressed=true]");
    assert.ok(keyed.x > dragged.x && keyed.scale > dragged.scale);
    await reload(page);
    assert.equal(await turnShown(page), 498);
    assert.equal(await page.textContent("#views [aria-pressed=true]"), view);
    assert.ok(Math.abs((await cameraOf(page)).x - keyed.x) < 0.01);
  }));

test("on a phone it fits, pinches and takes a tap", () =>
  withPage(browser, folder, PHONE, async (page) => {
    assert.equal(await page.evaluate(() => document.body.scrollWidth), 390);
    const start = await cameraOf(page),
      touch = await page.context().newCDPSession(page);
    const fingers = (type, ...xs) =>
      touch.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 260, id })) });
    await fingers("touchStart", 160, 220);
    await fingers("touchMove", 100, 280);
    await fingers("touchEnd");
    await page.waitForFunction((scale) => Math.abs(app.camera.scale / scale - 3) < 0.05, start.scale);
    await settled(page);
    const cell = 39 * world.width + 62,
      { x, y } = await pointOf(page, cell);
    await page.touchscreen.tap(x, y);
    await page.waitForSelector("#inspector");
    assert.equal(await page.evaluate(() => app.selected), cell);
    await page.tap("#hex-close");
    await page.tap("#tabs [value=legend]");
    assert.ok((await page.isVisible("#ranking")) && (await page.isHidden("#events")));
  }));
