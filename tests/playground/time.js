// For the benchmark: prints the seconds from opening the playground to the default world's being on screen.
// With a path, it also saves a screenshot there, of the width that follows.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT, launch, settled } from "../viewer/support.js";

const [picture, width = "1440"] = process.argv.slice(2);
const browser = await launch(),
  page = await browser.newPage({ viewport: { width: Number(width), height: width < 1000 ? 1100 : 900 } });
page.setDefaultTimeout(120_000);
const began = performance.now();
await page.goto(`${pathToFileURL(join(ROOT, "build/playground/index.html"))}#script=standard&seed=1`);
await settled(await (await page.waitForSelector("iframe")).contentFrame());
console.log((performance.now() - began) / 1000);
if (picture) {
  await page.click("#tabs [value=project]");
  await page.selectOption("#start-from", "mods/volcano");
  await page.click("#run");
  await page.waitForFunction(() => document.getElementById("command").textContent.includes("volcano"));
  await settled(await (await page.waitForSelector("iframe")).contentFrame());
  await page.screenshot({ path: picture });
}
await browser.close();
