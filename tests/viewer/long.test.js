// A history of 5,000 turns, which has forgotten many of its rulers.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { LAPTOP, launch, run, settled, withPage, worldIn } from "./support.js";

const MOD = 'patch.tuning "rulers" { most_listed = 1000 }';

let browser, folder, world, entries;
before(async () => {
  folder = run(["--seed", "7", "--size", "36x24", "--turns", "5000", "--export", "html,json"], { mod: MOD });
  world = worldIn(folder);
  const lists = "cultures places empires towns rulers faiths starts city_states wonders".split(" ");
  lists.push("provinces", "wars", "treaties");
  entries = new Map(lists.flatMap((list) => world[list].map((entry) => [`${list}.${entry.id}`, entry])));
  assert.ok(world.rulers.at(-1).id > world.rulers.length);
  browser = await launch();
});
after(() => browser?.close());

const firstYear = ({ founded, began, opened, signed }) => founded ?? began ?? opened ?? signed ?? 0;

test("every link of the chronicle and of the empires' pages leads to the right entry", () =>
  withPage(browser, folder, LAPTOP, async (page) => {
    const visits = world.empires.map(({ id, founded, fell }) => [id, (founded + (fell ?? world.turn)) >> 1]);
    const { told, pages } = await page.evaluate((visits) => {
      // A browser refuses thousands of addresses in a row.
      app.address.jump = (move) => move();
      const follow = (parent, turn) =>
        [...parent.querySelectorAll(".link[data-to*=entry]")].map((link) => {
          app.world.turn = turn;
          app.follow(JSON.parse(link.dataset.to));
          return { text: link.textContent, key: app.entry.key, term: link.closest("dd")?.previousSibling.textContent };
        });
      return {
        told: app.chronicle.all.items.map((item, index) => {
          const { turn, text } = app.world.events[index];
          return { turn, text, links: follow(item, turn) };
        }),
        pages: visits.map(([id, turn]) => {
          app.world.turn = turn;
          return follow(element("div", "", ...yearFacts(app, app.world.entry("empires", id))), turn);
        }),
      };
    }, visits);

    const events = new Map(world.events.map((event) => [`${event.turn} ${event.text}`, event]));
    assert.ok(told.flatMap(({ links }) => links).length > 5000);
    for (const { turn, text, links } of told) {
      const { actors, ruler, town, faith } = events.get(`${turn} ${text}`);
      const subjects = [...actors.map((id) => `empires.${id}`), `rulers.${ruler}`, `towns.${town}`, `faiths.${faith}`];
      for (const link of links) {
        assert.equal(link.text, entries.get(link.key).name, text);
        assert.ok(firstYear(entries.get(link.key)) <= turn, text);
      }
      // A namesake must not take the place of the entry that the event is about.
      for (const key of subjects) {
        const same = links.filter((link) => link.text === entries.get(key)?.name && link.key[0] === key[0]);
        assert.ok(same.length === 0 || same.some((link) => link.key === key), text);
      }
    }
    visits.forEach(([id, turn], index) => {
      const links = pages[index],
        reigning = world.rulers.find(({ empire, began, ended }) => empire === id && began <= turn && !(ended <= turn));
      for (const { key, text } of links) {
        const { name, kind } = entries.get(key),
          isCalled = name ? text.includes(name) : text.toLowerCase().startsWith(kind);
        assert.ok(isCalled && firstYear(entries.get(key)) <= turn, `${key} in ${turn}`);
      }
      if (reigning) assert.equal(links.find(({ term }) => term === "ruler").key, `rulers.${reigning.id}`);
    });
  }));

test("the towns of an early year all have their names, and a search finds one", () =>
  withPage(browser, folder, LAPTOP, async (page) => {
    const then = worldIn(run(["--seed", "7", "--size", "36x24", "--turns", "700", "--export", "json"], { mod: MOD }));
    const named = await page.evaluate(() => {
      app.timeline.jump(700);
      const sites = standingSites(app.world, app.view.marks.find(({ list }) => list === "towns"));
      return sites.flatMap(({ cell, look }) => (look.symbol === "ruin" ? [] : [[cell, look.label]]));
    });
    const standing = then.towns.filter(({ abandoned }) => !abandoned);
    assert.deepEqual(
      named,
      standing.map(({ cell, name }) => [cell, name]),
    );
    await page.fill("#search", standing[0].name);
    await settled(page);
    assert.ok((await page.textContent("#found")).includes(standing[0].name));
    const shown = await page.$$eval("#matches li", (items) => items.map((item) => item.textContent));
    assert.ok(shown.length > 0 && shown.every((text) => text.toLowerCase().includes(standing[0].name.toLowerCase())));
  }));
