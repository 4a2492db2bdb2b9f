// A page inside another.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { LAPTOP, click, launch, run, settled, stateOf } from "./support.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser?.close());

test("in a sandboxed frame, Back works without an address, and the page shows and reports a state", async () => {
  const folder = run(["--seed", "1", "--size", "duel", "--turns", "60", "--export", "html"]);
  const inner = readFileSync(join(folder, "index.html"), "utf8").replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  writeFileSync(
    join(folder, "outer.html"),
    `<meta charset="utf-8"><script>
      addEventListener("message", ({ data, source }) => {
        if (data.wgsim === "ready") source.postMessage({ wgsim: "show", state: "hex=3_4" }, "*");
        else if (data.sight.hex) window.sight = [data.sight.hex, data.sight.region];
      });
    </script><iframe sandbox="allow-scripts" width="1200" height="700" srcdoc="${inner}"></iframe>`,
  );
  const page = await browser.newPage(LAPTOP),
    faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.setDefaultTimeout(120_000);
  await page.goto(pathToFileURL(join(folder, "outer.html")).href);
  assert.deepEqual(await (await page.waitForFunction(() => window.sight)).jsonValue(), [[3, 4], "0,0,40,24"]);
  const frame = page.frames()[1];
  await settled(frame);
  const before = await stateOf(frame);
  await click(frame, "#events .year");
  assert.notDeepEqual(await stateOf(frame), before);
  await click(frame, "#back");
  assert.deepEqual(await stateOf(frame), before);
  await page.close();
  assert.deepEqual(faults, []);
});
