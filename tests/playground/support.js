// Opens the playground from disk, and works it as a user would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { FIREFOX_DOWNLOADS, IN_FIREFOX, LAPTOP, ROOT, launch, settled } from "../viewer/support.js";

export const PAGE = join(ROOT, "build/playground/index.html"),
  ADDRESS = pathToFileURL(PAGE).href;
export const SMALL = "#script=standard&seed=1&size=duel&turns=5";
const TURNED = join(ROOT, "tests/playground/turned");
export const HEIGHTMAP = join(TURNED, readdirSync(TURNED)[0]);

const SCRATCH = mkdtempSync(join(tmpdir(), "wgsim-playground-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true }));

let browser;
before(async () => (browser = await launch()));
after(() => browser?.close());

/** Waits for the run that is under way to succeed. */
export async function done(page) {
  await page.waitForFunction(() => document.getElementById("status").textContent && progress.hidden);
  assert.match(await page.textContent("#status"), /^Done/, await page.textContent("#problem"));
}

/** Returns the error, once it is shown. */
export async function failed(page) {
  await page.waitForFunction(() => !problem.hidden && document.getElementById("stop").disabled);
  return page.textContent("#problem");
}

/**
 * Runs `use(page, openTab)` in a browser with an empty store, and fails on any error, alert or request beyond the disk.
 * Questions are answered with yes. `prepare` runs in each page before the page's own script.
 */
export async function withPlayground(hash, use, { device = LAPTOP, prepare, wait = done } = {}) {
  const context = await browser.newContext(device),
    faults = [];
  context.setDefaultTimeout(20_000);
  if (prepare) await context.addInitScript(prepare);
  async function openTab(hash, wait = done) {
    const page = await context.newPage();
    page.on("pageerror", (error) => faults.push(error.stack || error.message));
    page.on("dialog", (dialog) => {
      if (dialog.type() === "alert") faults.push(dialog.message());
      return dialog.accept();
    });
    page.on("request", (request) => /^(file|data|about|blob):/.test(request.url()) || faults.push(request.url()));
    await page.goto(ADDRESS + hash);
    await wait(page);
    return page;
  }
  try {
    await use(await openTab(hash, wait), openTab);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** For a test that needs no world. */
export async function stopped(page) {
  await page.waitForFunction(() => document.getElementById("status").textContent && projects.value);
  await page.evaluate(() => document.getElementById("stop").click());
}

export const tab = (page, name) => page.click(`#tabs [value=${name}]`);
export const code = (page) => page.locator(".cm-line").allTextContents().then((lines) => lines.join("\n"));
export const projectNames = (page) => page.locator("#projects option").allTextContents();

export async function type(page, text) {
  await tab(page, "code");
  await page.focus(".cm-content");
  await page.keyboard.press("Control+A");
  if (!IN_FIREFOX) return page.keyboard.insertText(text);
  // There Playwright's insertText edits the elements by hand, and adds a line. So the text is pasted.
  await page.$eval(".cm-content", (content, text) => {
    const clipboardData = { getData: () => text };
    content.dispatchEvent(Object.assign(new Event("paste", { bubbles: true, cancelable: true }), { clipboardData }));
  }, text);
}

export async function typeAndRun(page, text) {
  await type(page, text);
  await page.keyboard.press("Control+Enter");
}

export async function addMod(page, name, text) {
  await tab(page, "project");
  await page.fill("#mod-name", name);
  await page.click("#new-mod");
  await type(page, text);
}

export async function viewerOf(page) {
  const frame = await (await page.waitForSelector("iframe")).contentFrame();
  await frame.waitForFunction(() => window.app?.address.onSave);
  await settled(frame);
  return frame;
}

/** Returns the path of a new file in a folder of its own. */
export function fileOf(name, content) {
  const path = join(mkdtempSync(join(SCRATCH, "files-")), name);
  writeFileSync(path, content);
  return path;
}

/** Zips with another library than the page's. */
export function zipOf(name, files) {
  const zip = fileOf(name, ""),
    cwd = mkdtempSync(join(SCRATCH, "zipped-"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const tops = new Set(Object.keys(files).map((path) => path.split("/")[0]));
  execFileSync("python3", ["-m", "zipfile", "-c", zip, ...tops], { cwd });
  return zip;
}

/** Returns the folder. */
export function unzip(zip) {
  const folder = mkdtempSync(join(SCRATCH, "unzipped-"));
  execFileSync("python3", ["-m", "zipfile", "-e", zip, folder]);
  return folder;
}

/** Firefox writes to a .part file and renames it at the end. Before that, empty files come and go beside it. */
function isWhole(name) {
  return !name.endsWith(".part") && statSync(join(FIREFOX_DOWNLOADS, name), { throwIfNoEntry: false })?.size > 0;
}

/** Playwright misses Firefox's word of a blob's download, so this watches the folder. */
async function nextInFirefox() {
  for (const began = Date.now(); Date.now() - began < 60_000; await sleep(50)) {
    const name = readdirSync(FIREFOX_DOWNLOADS).find(isWhole);
    if (!name) continue;
    const bytes = readFileSync(join(FIREFOX_DOWNLOADS, name));
    rmSync(join(FIREFOX_DOWNLOADS, name));
    return fileOf(name, bytes);
  }
  assert.fail("nothing was downloaded");
}

/** Presses the button with this text, and returns the path of the file, under its own name. */
export async function download(page, text, within = page) {
  const button = within.getByRole("button", { name: text, exact: true }).first();
  if (IN_FIREFOX) return button.click().then(nextInFirefox);
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]),
    path = fileOf(file.suggestedFilename(), "");
  copyFileSync(await file.path(), path);
  return path;
}

export async function downloadProject(page) {
  await tab(page, "project");
  return download(page, "Download");
}

export async function worldOf(page) {
  return readFileSync(await download(page, "world.json"), "utf8");
}

/** Runs a command line in a folder, and returns its world.json. */
export function nativeWorld(command, cwd) {
  const PATH = `${resolve(ROOT, process.env.WGSIM_BUILD ?? "build/release")}:${process.env.PATH}`;
  execFileSync("sh", ["-c", `${command} --export json --quiet --out native`], { cwd, env: { ...process.env, PATH } });
  return readFileSync(join(cwd, "native/world.json"), "utf8");
}

/** Fails briefly, since a world's text is long. */
export function assertSame(world, expected) {
  assert.ok(world === expected, "the worlds differ");
}

/** The command that the page prints, run in the project's unpacked zip, makes the page's world. */
export async function assertCommandAgrees(page) {
  const folder = unzip(await downloadProject(page));
  assertSame(await worldOf(page), nativeWorld(await page.textContent("#command"), folder));
  return folder;
}

/** Opens a file, and waits for the world whose command has `word` in it. */
export async function openFile(page, path, word) {
  await page.setInputFiles("#chooser", path);
  await page.waitForFunction((word) => command.textContent.includes(word), word);
  await done(page);
}

export async function sharedHash(page) {
  await page.click("#share");
  const { hash } = new URL(await page.inputValue("#link"));
  await page.getByRole("button", { name: "Close", exact: true }).click();
  return hash;
}
