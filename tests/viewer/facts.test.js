// The pages of facts, and the ways to them and back.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import * as support from "./support.js";

const { LAPTOP, addressOf, click, factsOf, go, largestOf, namesOn, press, run, settled, stateOf, worldIn } = support;

// An empire that falls, and a list that the engine has never heard of.
const MOD = `
  define.list "shrines" {}
  define.mark "shrines" { list = "shrines", style = function(shrine)
    return not shrine.abandoned and { label = shrine.name }
  end }
  define.hook "shrine" { on = "turn", turn = 20, run = function(world)
    local cell = world.empires[1].cell + 3
    world.shrines:add { name = "Ancient Fane", cell = cell, founded = 20, abandoned = 90, empire = 1,
      gods = { "sun", "moon" }, bells = 12000, biome = rules.biome.taiga, _secret = "hidden" }
    world.events:add { turn = 20, kind = "built", cell = cell, text = "Monks built Ancient Fane." }
  end }`;
const WORDS = ["--seed", "7", "--size", "small", "--export", "html,json", "--turns"];

let browser, folder, world;
before(async () => {
  folder = run([...WORDS, "400"], { mod: MOD });
  world = worldIn(folder);
  browser = await support.launch();
});
after(() => browser?.close());

const withPage = (use) => support.withPage(browser, folder, LAPTOP, use);
const title = (page) => page.textContent("#hex-title");

async function clickHex(page, cell) {
  const { x, y } = await support.pointOf(page, cell);
  await page.mouse.click(x, y);
  await settled(page);
}

async function clickName(page, text) {
  const { x, y } = await page.evaluate((text) => {
    const { spot } = app.renderer.lettering.written.find((name) => name.text === text),
      box = app.renderer.canvas.getBoundingClientRect();
    return { x: box.left + app.camera.sight.left + spot.x, y: box.top + app.camera.sight.top + spot.y };
  }, text);
  await page.mouse.click(x, y);
  await settled(page);
}

test("the legend and a name on the map lead to an empire's facts, which are those of the year", () =>
  withPage(async (page) => {
    for (const then of [world, worldIn(run([...WORDS, "150"], { mod: MOD }))]) {
      const largest = largestOf(then);
      await go(page, `turn=${then.turn}`);
      await click(page, ".shares .link");
      const facts = await factsOf(page);
      assert.equal(await title(page), largest.title);
      assert.equal(facts.capital, largest.capital);
      assert.equal(facts.culture, then.cultures[largest.culture - 1].name);
      assert.equal(parseInt(facts.holds), then.layers.empire.filter((id) => id === largest.id).length);
      await press(page, "Escape");
      await clickName(page, largest.name.toUpperCase());
      assert.equal(await title(page), largest.title);
    }
  }));

test("a search finds a fallen empire, and goes to a year in which it stood", () =>
  withPage(async (page) => {
    const fallen = world.empires.find(({ fell, founded }) => fell > founded + 5);
    await page.fill("#search", fallen.name.toUpperCase());
    await press(page, "Enter");
    const { entry, turn } = await stateOf(page);
    assert.equal(entry, `empires.${fallen.id}`);
    assert.ok(turn >= fallen.founded && turn < fallen.fell);
    assert.match(await page.textContent(".sort"), new RegExp(`founded ${fallen.founded} · fell ${fallen.fell}`));
  }));

test("a mod's list has pages, which the chronicle and its owner's page lead to", () =>
  withPage(async (page) => {
    await click(page, "#events .link:text-is('Ancient Fane')");
    assert.equal(await title(page), "Ancient Fane");
    assert.equal((await stateOf(page)).turn, 20);
    assert.equal(await page.textContent(".sort"), "Shrine · founded 20 · abandoned 90");
    const { gods, bells, biome } = await factsOf(page);
    assert.deepEqual([gods, bells, biome], ["sun, moon", "12,000", "taiga"]);
    assert.match(await page.textContent("#hex-body"), /Monks built/);
    assert.doesNotMatch(await page.textContent("#hex-body"), /hidden/);
    assert.ok((await namesOn(page)).includes("Ancient Fane"));
    await go(page, "entry=empires.1&turn=90");
    assert.ok(!(await namesOn(page)).includes("Ancient Fane"));
    await click(page, "#hex-body .entries .link:text-is('Ancient Fane')");
    assert.equal((await stateOf(page)).turn, 89);
  }));

test("the map letters the world's own places", () =>
  withPage(async (page) => {
    const names = await namesOn(page),
      seas = world.places.filter(({ kind }) => kind === "sea").map(({ title }) => title);
    const lettered = names.filter((name) => /\b(Sea|Ocean)\b/.test(name) && !name.includes("Kingdom"));
    assert.ok(lettered.length > 0);
    for (const name of lettered) assert.ok(seas.includes(name), name);
  }));

test("an entry of every list can be opened", () =>
  withPage(async (page) => {
    const lists = await page.evaluate(() => app.world.data.lists.map(({ name }) => name));
    for (const name of ["empires", "cultures", "places", "starts"]) assert.ok(lists.includes(name), name);
    for (const name of lists) {
      for (const entry of world[name].slice(0, 1).concat(world[name].slice(-1))) {
        await page.evaluate((key) => app.follow({ entry: key }), `${name}.${entry.id}`);
        await settled(page);
        assert.ok((await title(page)).includes(entry.name ?? ""), name);
        assert.doesNotMatch(await page.textContent("#inspector"), /undefined|NaN|\[object|Infinity/, name);
      }
    }
  }));

test("Back and Forward retrace jumps", () =>
  withPage(async (page) => {
    await press(page, "2", "+", "<");
    const states = [await stateOf(page)];
    for (const selector of ["#events li:nth-child(9) .year", "#hex-body dd .link"]) {
      await click(page, selector);
      states.push(await stateOf(page));
    }
    assert.notDeepEqual(states[1], states[0]);
    assert.notDeepEqual(states[2], states[1]);
    const arrives = async (index, move) => {
      await page.evaluate(() => void (window.arrived = new Promise((done) => addEventListener("popstate", done))));
      await move();
      await page.evaluate(() => window.arrived.then(() => {}));
      await settled(page);
      assert.deepEqual(await stateOf(page), states[index]);
    };
    await arrives(1, () => page.click("#back"));
    await arrives(0, () => page.goBack());
    await arrives(1, () => page.goForward());
  }));

test("after a click on an event, a reload and Back both mark that event and keep the panels' places", () =>
  withPage(async (page) => {
    const places = () =>
      page.evaluate(() => ({
        marked: document.querySelector("#events .latest").textContent,
        tops: ["events", "hex-body"].map((id) => document.getElementById(id).scrollTop),
        facts: document.getElementById("inspector").innerText,
      }));
    const returns = async (expected, move) => {
      await move();
      await page.waitForFunction((text) => window.app && document.body.innerText.includes(text), expected.facts);
      await settled(page);
      assert.deepEqual(await places(), expected);
    };
    // The year alone would mark the next one.
    const index = world.events.findIndex(({ turn }, at) => turn > 200 && world.events[at + 1].turn === turn);
    await click(page, `#events li:nth-child(${index + 1}) .year`);
    const clicked = await places();
    assert.ok(clicked.marked.endsWith(world.events[index].text) && clicked.tops[0] > 0);
    await returns(clicked, () => support.reload(page));
    await click(page, ".shares .link");
    await click(page, "#hex-body ul:not([class]) .more .link");
    await page.$eval("#hex-body", (body) => (body.scrollTop = body.scrollHeight));
    const read = await places();
    assert.ok(read.tops[1] > 0);
    await click(page, "#hex-body ul:last-child li:nth-last-child(2) .year");
    assert.notEqual((await places()).marked, read.marked);
    await returns(read, () => page.goBack());
    await returns(read, () => support.reload(page));
    await returns(clicked, () => page.goBack());
  }));

test("a table beside the map compares the starts, and a click on a row or a star opens the start", () =>
  withPage(async (page) => {
    const assertMapIsClear = async () => {
      const [map, facts] = await Promise.all(["#map", "#inspector"].map((id) => page.locator(id).boundingBox()));
      assert.ok(facts.x >= map.x + map.width);
    };
    await go(page, "view=resources");
    await click(page, "#legend .compare .link");
    await assertMapIsClear();
    const texts = (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent));
    assert.deepEqual(await page.$$eval("#hex-body tr", texts), [
      ["start", "worth", "land worth", "nearest rival", "nearest land"],
      ...world.fairness.starts.map((start, index) => [
        `${index + 1}.\u00a0${start.name}`,
        ...[start.worth, start.land_worth, start.nearest_rival, start.nearest_land].map(String),
      ]),
    ]);
    for (const { id, cell } of world.starts) {
      await clickHex(page, cell);
      assert.equal((await stateOf(page)).entry, `starts.${id}`);
      await assertMapIsClear();
    }
    await click(page, "#hex-body .compare .link");
    await click(page, "#hex-body tbody tr:nth-child(2) td");
    assert.equal((await stateOf(page)).entry, "starts.2");
  }));

test("a click on a capital opens its town, and so does its name among its empire's facts", () =>
  withPage(async (page) => {
    const townOf = (empire) => world.towns.find(({ cell, abandoned }) => cell === empire.cell && !abandoned);
    const empire = largestOf({ empires: world.empires.filter(townOf) }),
      key = `towns.${townOf(empire).id}`;
    await clickHex(page, empire.cell);
    assert.equal((await stateOf(page)).entry, key);
    const drawn = await page.evaluate(() => app.renderer.marks.map(({ cell, look }) => `${cell} ${look.symbol}`));
    assert.ok(drawn.includes(`${empire.cell} star`));
    await go(page, `entry=empires.${empire.id}`);
    await click(page, "#hex-body dt:text-is('capital') + dd .link");
    assert.equal((await stateOf(page)).entry, key);
  }));

test("a start shows its worth and the resources of each ring, and a bonus has no amount", () =>
  withPage(async (page) => {
    const start = world.starts[0],
      { width, layers, legends } = world;
    const distance = (cell) => {
      const [[x, y], [column, row]] = [cell, start.cell].map((at) => [at % width, Math.floor(at / width)]);
      const across = [-width, 0, width].map((shift) => Math.abs(x + shift + (y & 1) / 2 - column - (row & 1) / 2));
      return Math.abs(y - row) + Math.max(Math.min(...across) - Math.abs(y - row) / 2, 0);
    };
    await go(page, `view=resources&entry=starts.${start.id}`);
    assert.equal(Number((await factsOf(page)).worth), Number(start.worth.toPrecision(4)));
    const rings = await page.$$eval(".ring", (lists) =>
      lists
        .map((list) => [...list.querySelectorAll("dt")].find((term) => term.textContent === "resource"))
        .map((term) =>
          [...(term?.nextSibling.children ?? [])].reduce((sum, count) => sum + parseInt(count.textContent), 0),
        ),
    );
    const held = layers.resource.flatMap((id, cell) => (id > 0 ? [cell] : []));
    assert.deepEqual(
      rings,
      [0, 1, 2, 3].map((ring) => held.filter((cell) => distance(cell) === ring).length),
    );

    const classOf = (cell) =>
      world.resources.find(({ name }) => name === legends.resource[layers.resource[cell]]).class;
    const near = held.find((cell) => [1, 2].includes(distance(cell)));
    await go(page, `view=resources&hex=${addressOf(world, near)}`);
    assert.equal((await factsOf(page))[`ring ${distance(near)} of`], start.name);
    for (const [kind, shown] of Object.entries({ bonus: false, strategic: true })) {
      await go(
        page,
        `hex=${addressOf(
          world,
          held.find((cell) => classOf(cell) === kind),
        )}`,
      );
      assert.equal("amount" in (await factsOf(page)), shown, kind);
    }
  }));

test("a layer of ids has its entries' colours and names", () =>
  withPage(async (page) => {
    const legend = await page.innerHTML("#ranking");
    await go(page, "view=layer:empire");
    assert.equal(await page.innerHTML("#ranking"), legend);
    assert.ok((await namesOn(page)).includes(largestOf(world).name.toUpperCase()));
    await go(page, "view=layer:place");
    const named = await page.textContent(".shares .name");
    assert.ok(world.places.some(({ title }) => title === named));
  }));
