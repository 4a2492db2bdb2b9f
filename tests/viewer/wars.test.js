// Wars, treaties and provinces: their views, their pages, and the links between them.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import * as support from "./support.js";

const { LAPTOP, click, factsOf, go, namesOn, run, worldIn } = support;

const MOD = `
  define.list "leagues" { recorded = true, fields = { members = { type = "table", list = "empires" } } }
  define.hook "league" { on = "turn", turn = 5, run = function(world)
    world.leagues:add { name = "Hanse", members = { 1, "junk", 2 } }
  end }
  define.hook "league_grows" { on = "turn", turn = 10, run = function(world)
    world.leagues[1].members = { 1, 2, 3 }
  end }`;
const WORDS = ["--seed", "7", "--size", "small", "--export", "html,json", "--turns"];

let browser, folder, world;
before(async () => {
  folder = run([...WORDS, "300"], { mod: MOD });
  world = worldIn(folder);
  browser = await support.launch();
});
after(() => browser?.close());

const withPage = (use) => support.withPage(browser, folder, LAPTOP, use);
const openEntry = (page) => page.evaluate(() => app.entry.key);

async function open(page, entry, turn) {
  await page.evaluate(([entry, turn]) => [{ turn }, { entry }].forEach((to) => app.follow(to)), [entry, turn]);
  await support.settled(page);
}

/** The entries that a row of the facts links to, or the list under a heading. */
function linksOf(page, words) {
  return page.$$eval(
    "#hex-body :is(dt, h2, h3)",
    (terms, words) =>
      [...(terms.find((term) => term.textContent === words)?.nextSibling.querySelectorAll(".link") ?? [])]
        .flatMap((link) => Object.values(link.dataset))
        .flatMap((to) => (to.startsWith("{") && JSON.parse(to).entry) || []),
    words,
  );
}

const keys = (list, ids) => ids.map((id) => `${list}.${id}`);

test("a war links its sides, its peace its parties and provinces, and a province its neighbours", () =>
  withPage(async (page) => {
    const treaty = world.treaties.find(({ kind, provinces }) => kind === "peace" && provinces?.length > 0),
      war = world.wars[treaty.war - 1],
      province = world.provinces[treaty.provinces[0] - 1];
    await open(page, `wars.${war.id}`, war.ended - 1);
    assert.equal(await page.evaluate(() => app.view.name), "wars");
    assert.deepEqual(await linksOf(page, "attackers"), keys("empires", war.attackers));
    assert.deepEqual(await linksOf(page, "defenders"), keys("empires", war.defenders));
    await open(page, `treaties.${treaty.id}`, treaty.signed);
    assert.deepEqual(await linksOf(page, "parties"), keys("empires", treaty.parties));
    assert.deepEqual(await linksOf(page, "provinces"), keys("provinces", treaty.provinces));
    await click(page, `#hex-body dd .link:text-is("${province.name}")`);
    assert.equal(await openEntry(page), `provinces.${province.id}`);
    assert.deepEqual(await linksOf(page, "neighbors"), keys("provinces", province.neighbors));
  }));

test("an empire lists its wars, treaties and provinces, and a ruler gives birth and parent", () =>
  withPage(async (page) => {
    const { id, government } = support.largestOf(world);
    await open(page, `empires.${id}`, world.turn);
    assert.equal((await factsOf(page)).government, government.replaceAll("_", " "));
    while ((await page.locator("#hex-body .more .link", { hasText: /more/ }).count()) > 0) {
      await click(page, '#hex-body .more .link:text-matches("more")');
    }
    const expected = {
      wars: world.wars.filter((war) => [...war.attackers, ...war.defenders].includes(id)),
      treaties: world.treaties.filter(({ parties }) => parties.includes(id)),
      provinces: world.provinces.filter(({ empire }) => empire === id),
    };
    for (const [list, entries] of Object.entries(expected)) {
      assert.ok(entries.length > 0, list);
      assert.deepEqual((await linksOf(page, list)).sort(), entries.map((entry) => `${list}.${entry.id}`).sort());
    }
    const heir = world.rulers.find(({ parent, born }) => parent && born > 0);
    await open(page, `rulers.${heir.id}`, heir.began);
    assert.equal((await factsOf(page)).born, String(heir.born));
    assert.deepEqual(await linksOf(page, "parent"), [`rulers.${heir.parent}`]);
  }));

test("a mod's array of ids links those of the year", () =>
  withPage(async (page) => {
    await open(page, "leagues.1", 7);
    assert.deepEqual(await linksOf(page, "members"), keys("empires", [1, 2]));
    await open(page, "leagues.1", 12);
    assert.deepEqual(await linksOf(page, "members"), keys("empires", [1, 2, 3]));
  }));

test("the view of wars paints and joins those of a run that stopped in that year", () =>
  withPage(async (page) => {
    const turn = world.wars.findLast(({ began, ended }) => ended > began + 1).began + 1,
      then = worldIn(run([...WORDS, String(turn)], { mod: MOD })),
      wars = then.wars.filter(({ ended }) => !ended);
    await go(page, `view=wars&turn=${turn}`);
    const { painted, lines } = await page.evaluate(() => ({
      painted: [...maskOf(app.world, app.view.paints.find(({ legend }) => legend?.startsWith("Attacking")))],
      lines: app.view.lines.map((line) => openPaths(app.world, line).map(([, path]) => app.world.data.paths[path])),
    }));
    const attackers = wars.flatMap((war) => war.attackers),
      bonds = then.treaties.filter(({ kind, ended }) => !ended && ["alliance", "vassalage"].includes(kind)),
      capitals = (ids) => ids.map((id) => then.empires[id - 1].cell);
    assert.deepEqual(painted, then.layers.empire.map((id) => Number(attackers.includes(id))));
    assert.deepEqual(lines, [
      bonds.map(({ parties }) => capitals(parties)),
      wars.map((war) => capitals([war.attackers[0], war.defenders[0]])),
    ]);
    assert.match(await page.textContent("#key"), /Attacking/);
    await go(page, "view=wars&turn=0");
    assert.doesNotMatch(await page.textContent("#key"), /Attacking/);
  }));

test("the view of provinces names most of them", () =>
  withPage(async (page) => {
    await go(page, "view=provinces");
    const names = await namesOn(page);
    assert.ok(world.provinces.filter(({ name }) => names.includes(name)).length > world.provinces.length / 2);
  }));
