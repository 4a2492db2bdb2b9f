// Runs wgsim, and opens its pages from disk in Chromium, or in Firefox under WGSIM_BROWSER=firefox.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM = resolve(ROOT, process.env.WGSIM_BUILD ?? "build/release", "wgsim");
const SCRATCH = mkdtempSync(join(tmpdir(), "wgsim-viewer-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true }));

export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const LAPTOP = { viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" };
export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** Returns the output folder. */
export function run(words, { mod, env, script = "standard", out = mkdtempSync(join(SCRATCH, "out-")) } = {}) {
  if (mod) writeFileSync(join(out, "mod.lua"), mod);
  const more = [...(mod ? ["--mod", join(out, "mod.lua")] : []), "--quiet", "--out", out];
  execFileSync(PROGRAM, [script, ...words, ...more], { env: { ...process.env, ...env } });
  return out;
}

export function worldIn(folder) {
  return JSON.parse(readFileSync(join(folder, "world.json"), "utf8"));
}

export const IN_FIREFOX = process.env.WGSIM_BROWSER === "firefox";
export const FIREFOX_DOWNLOADS = mkdtempSync(join(SCRATCH, "downloads-"));

/** The program that `variable` names, or else the first of these on PATH. */
function programOf(variable, ...names) {
  const found = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[variable] ?? found.find(existsSync);
  assert.ok(path, `install ${names[0]}, or set ${variable} to its path`);
  return path;
}

export function launch() {
  if (IN_FIREFOX) {
    // This channel drives a stock Firefox over WebDriver BiDi. From 1.65, playwright-core needs one newer than 153.
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: programOf("FIREFOX", "firefox-esr", "firefox"),
      downloadsPath: FIREFOX_DOWNLOADS,
      // BiDi cannot ask for this page by page.
      firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
    });
  }
  return chromium.launch({
    executablePath: programOf("CHROMIUM", "chromium", "chromium-browser", "google-chrome"),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
}

/** Waits until the page shows all that was asked for. */
export function settled(page) {
  return page.waitForFunction(() => window.app && !window.app.busy);
}

/** Runs `use(page)`, and fails on any console error, dialog or request beyond the disk. */
export async function withPage(browser, folder, device, use) {
  const context = await browser.newContext(device),
    page = await context.newPage(),
    faults = [];
  page.setDefaultTimeout(120_000);
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => /^(file|data|about):/.test(request.url()) || faults.push(request.url()));
  try {
    await page.goto(pathToFileURL(join(folder, "index.html")).href);
    await page.waitForFunction(() => window.app || !document.getElementById("problem").hidden);
    assert.deepEqual(faults, []);
    await settled(page);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** Where a hex's centre is on the screen. */
export function pointOf(page, cell) {
  return page.evaluate((cell) => {
    const { world, renderer, camera } = window.app,
      [x, y] = world.xy(cell),
      box = renderer.canvas.getBoundingClientRect();
    const [left, top] = renderer.frame.center(Math.round(camera.nearest(x)), y);
    return { x: box.left + camera.sight.left + left, y: box.top + camera.sight.top + top };
  }, cell);
}

/** Goes to a state, as a bookmark would. */
export async function go(page, hash) {
  await page.evaluate((hash) => void (location.hash = hash), hash);
  await settled(page);
}

/** The page writes its address a moment after a change, and a reload that overtakes the write loses it. */
export async function reload(page) {
  await page.waitForFunction(() => location.hash === `#${app.address.describe()}`);
  await page.reload();
  await settled(page);
}

export async function click(page, selector) {
  await page.locator(selector).first().click();
  await settled(page);
}

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settled(page);
  }
}

/** What Back and a reload must return to. */
export function stateOf(page) {
  return page.evaluate(() => ({
    view: app.view.name,
    turn: app.world.turn,
    camera: [app.camera.x, app.camera.y, app.camera.scale].map((number) => number.toFixed(2)),
    selected: app.selected,
    entry: app.entry?.key,
  }));
}

/** The rows of the panel of facts, by their terms. */
export function factsOf(page) {
  return page.$$eval("#hex-body dt", (terms) =>
    Object.fromEntries(terms.reverse().map((term) => [term.textContent, term.nextSibling.textContent])),
  );
}

/** The names on the map. */
export function namesOn(page) {
  return page.evaluate(() => app.renderer.lettering.written.map(({ text }) => text));
}

export function largestOf(world) {
  return world.empires.reduce((a, b) => (!b.fell && b.size > a.size ? b : a), { size: 0 });
}

export function addressOf(world, cell, separator = "_") {
  return `${cell % world.width}${separator}${Math.floor(cell / world.width)}`;
}
