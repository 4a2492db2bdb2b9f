// An earlier year, against a run that stopped there.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { LAPTOP, ROOT, factsOf, go, launch, namesOn, run, withPage, worldIn } from "./support.js";

const YEAR = 230;

let browser, folder, world, stopped, then;
before(async () => {
  folder = run(["--seed", "7", "--export", "html,json,gazetteer"]);
  stopped = run(["--seed", "7", "--turns", `${YEAR}`, "--export", "html,json"]);
  [world, then] = [folder, stopped].map(worldIn);
  browser = await launch();
});
after(() => browser?.close());

/** Runs `read(page)` on a page of its own, and returns what that gives. */
async function readFrom(folder, read) {
  let result;
  await withPage(browser, folder, LAPTOP, async (page) => void (result = await read(page)));
  return result;
}

/** Every mark and path of the view, whether or not it has room, and what is drawn and written. */
function mapOf(page) {
  return page.evaluate(() => ({
    marks: app.view.marks.flatMap((mark) =>
      standingSites(app.world, mark).map(({ cell, look }) => ({ list: mark.list, cell, ...look })),
    ),
    paths: app.view.lines.map((line) =>
      openPaths(app.world, line).map(([look, path]) => [line.looks[look], app.world.data.paths[path]]),
    ),
    drawn: app.renderer.marks.map(({ cell, look, size }) => [cell, look.symbol, size]),
    written: app.renderer.lettering.written.map(({ text, spot, pen }) => [text, spot.x, spot.y, pen.size]),
  }));
}

/** The pages of some entries, with their long lists open and without being drawn: the rows, and each list's keys. */
function pagesOf(page, keys) {
  return page.evaluate((keys) => {
    app.folds.open = app.world.data.lists.map(({ name }) => `related ${name}`);
    return keys.map((key) => {
      const body = element("div", "", ...entryFacts(app, app.world.entryByKey(key))),
        all = (selector) => [...body.querySelectorAll(selector)];
      return {
        rows: Object.fromEntries(all("dt").map((term) => [term.textContent, term.nextSibling.textContent])),
        related: all(".entries .link").flatMap((link) => JSON.parse(link.dataset.to).entry ?? []),
        note: body.querySelector(".unkept")?.textContent,
      };
    });
  }, keys);
}

const keysOf = (list, entries) => entries.map(({ id }) => `${list}.${id}`).sort();
const among = (list, { related }) => related.filter((key) => key.startsWith(`${list}.`)).sort();

test("the marks, paths and names of a year are those of a run that stopped there", async () => {
  const read = async (page) => {
    const maps = [];
    for (const view of ["faiths&at=0.5_0.5_1.01", "empires&at=0.3_0.4_2"]) {
      await go(page, `turn=${YEAR}&view=${view}`);
      maps.push(await mapOf(page));
    }
    return maps;
  };
  const maps = await readFrom(folder, read);
  assert.deepEqual(maps, await readFrom(stopped, read));
  const marksOf = (list) => maps[1].marks.filter((mark) => mark.list === list && mark.symbol !== "ruin");
  assert.deepEqual(
    marksOf("towns").map(({ cell, label, legend }) => [cell, label, legend.toLowerCase().replace(" ", "_")]),
    then.towns.filter(({ abandoned }) => !abandoned).map(({ cell, name, rank }) => [cell, name, rank]),
  );
  assert.deepEqual(
    marksOf("empires").map(({ cell, label }) => [cell, label]),
    then.empires
      .filter(({ id, cell, fell }) => !fell && then.layers.empire[cell] === id)
      .map(({ cell, name, capital }) => [cell, capital === name ? undefined : capital]),
  );
});

test("the ruler and towns of an empire, and the empires of a faith, are those of the year", async () => {
  const empires = then.empires.filter(({ fell }) => !fell),
    faiths = then.faiths.map(({ id }) => `faiths.${id}`);
  const read = async (page) => {
    await go(page, `turn=${YEAR}`);
    return [await pagesOf(page, empires.map(({ id }) => `empires.${id}`)), await pagesOf(page, faiths)];
  };
  const [ofEmpires, ofFaiths] = await readFrom(folder, read);
  empires.forEach(({ id, capital, peak }, index) => {
    const { rows, note } = ofEmpires[index],
      own = (entries) => entries.filter(({ empire }) => empire === id);
    assert.equal(rows.ruler, own(then.rulers).find(({ ended }) => !ended)?.title);
    assert.equal(rows.capital, capital);
    assert.equal(parseInt(rows.peak), peak);
    assert.deepEqual(among("towns", ofEmpires[index]), keysOf("towns", own(then.towns)));
    assert.deepEqual(among("rulers", ofEmpires[index]), keysOf("rulers", own(then.rulers)));
    assert.ok(!("strength" in rows));
    assert.match(note, /^Not kept for year 230: .*strength/);
  });
  const courts = ofFaiths.map((facts) => among("empires", facts));
  assert.ok(courts.flat().length > 10);
  assert.deepEqual(
    courts,
    (await readFrom(stopped, read))[1].map((facts) => among("empires", facts)),
  );
});

test("an empire's peak is the gazetteer's, and a ruler has traits", () =>
  withPage(browser, folder, LAPTOP, async (page) => {
    const gazetteer = readFileSync(join(folder, "gazetteer.md"), "utf8");
    const fallen = world.empires.filter(({ fell }) => fell),
      pages = await pagesOf(page, keysOf("empires", fallen));
    const sorted = (numbers) => numbers.map(Number).sort((a, b) => a - b);
    assert.ok(fallen.length > 20);
    assert.deepEqual(
      sorted(pages.map(({ rows }) => parseInt(rows.peak))),
      sorted([...gazetteer.matchAll(/having held (\d+) hexes/g)].map((found) => found[1])),
    );

    const ruler = world.rulers.find(({ traits }) => traits.length > 1);
    await go(page, `entry=rulers.${ruler.id}`);
    assert.equal((await factsOf(page)).traits, ruler.traits.join(", ").replaceAll("_", " "));
  }));

test("a resettled town is a ruin in its gap, and a style that needs what was not kept says so", () => {
  const mod = `
    patch.tuning "towns" { city = 1 }
    define.mark "mighty" { list = "empires", style = function(empire) return { label = "M" .. empire.strength } end }
    define.hook "gap" { on = "turn", turn = 20, run = function(world)
      world:add_houses(world:cells { world.towns[1].cell }, -1000, "script")
    end }
    -- It is a capital, which the rules would resettle under its old name later in the turn.
    define.system "refound" { before = "empire_strength", run = function(world)
      if world.turn == 21 then assert(world:found_town(world.towns[1].cell, { name = "Newtown" })) end
    end }`;
  const folder = run(["--seed", "1", "--size", "duel", "--turns", "25", "--export", "html"], { mod });
  return withPage(browser, folder, LAPTOP, async (page) => {
    const years = [];
    for (const turn of [19, 20, 21]) {
      await go(page, `entry=towns.1&turn=${turn}`);
      const { marks } = await mapOf(page);
      years.push([await page.textContent("#hex-title"), marks.find(({ list }) => list === "towns").symbol]);
      assert.equal(await page.textContent(".sort"), "Town · founded 0 · abandoned 20 · back in 21");
      assert.ok(!marks.some(({ label }) => /^M\d/.test(label)));
    }
    assert.deepEqual(
      years.map(([name, symbol]) => [name === "Newtown", symbol === "ruin"]),
      [
        [false, false],
        [false, true],
        [true, false],
      ],
    );
    assert.match(await page.innerText("#notice"), /how empires looked then was not kept/);
    await go(page, "turn=25");
    assert.ok((await mapOf(page)).marks.some(({ label }) => /^M\d/.test(label)));
    assert.ok(await page.isHidden("#notice"));
  });
});

test("before an edit that sank them, the land, rivers, place names and starts are as they were", async () => {
  const words = ["--seed", "7", "--size", "tiny", "--export", "html,save", "--turns"];
  const mod = `define.hook "sink" { on = "resumed", run = function(world)
    world:reshape_land(world:disk(world.starts[1].cell, 8), 5)
  end }`;
  const save = join(run([...words, "30"]), "world.wgs"),
    sunk = run([save, "--turns", "5", "--export", "html"], { script: "resume", mod });
  const sightOf = async (page, turn) => {
    await go(page, `view=terrain&turn=${turn}`);
    const picture = await page.evaluate(() => app.renderer.canvas.toDataURL()),
      names = await namesOn(page);
    await go(page, `view=resources&turn=${turn}`);
    return { names, marks: (await mapOf(page)).marks, picture };
  };
  const expected = await readFrom(run([...words, "20"]), (page) => sightOf(page, 20));
  await withPage(browser, sunk, LAPTOP, async (page) => {
    const now = await sightOf(page, 35),
      { names, marks, picture } = await sightOf(page, 20);
    assert.notDeepEqual(now.names, names);
    assert.ok(now.marks.length < marks.length);
    assert.deepEqual([names, marks], [expected.names, expected.marks]);
    assert.ok(picture === expected.picture);
  });
});

test("an early year of an old save says what was not kept, and does not give the last year's instead", () => {
  const words = [join(ROOT, "spec/saves/1.1.0.wgs"), "--turns", "0", "--export", "html,json"];
  const folder = run(words, { script: "resume" }),
    { turn, towns } = worldIn(folder);
  const town = towns.find(({ founded, empire }) => founded === 0 && empire);
  return withPage(browser, folder, LAPTOP, async (page) => {
    const keys = [`towns.${town.id}`, `empires.${town.empire}`];
    assert.equal((await pagesOf(page, keys))[0].rows.population.replace(",", ""), String(town.population));
    await go(page, `turn=${turn - 1}`);
    const [ofTown, ofEmpire] = await pagesOf(page, keys);
    assert.ok(!("population" in ofTown.rows));
    assert.match(ofTown.note, /Not kept for year \d+: .*population/);
    assert.deepEqual(among("towns", ofEmpire), []);
    assert.match(ofEmpire.note, /towns/);
    assert.match(await page.innerText("#notice"), /earlier release/);
  });
});
