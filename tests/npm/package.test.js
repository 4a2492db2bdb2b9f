// The package, installed from its tarball outside the checkout, beside the native program.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import { hostname, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, before, test } from "node:test";

const NATIVE = resolve(process.env.WGSIM_BUILD ?? "build/release", "wgsim");
const TOP = fs.mkdtempSync(join(tmpdir(), "wgsim npm é-"));
const PACKAGE = join(TOP, "node_modules/wgsim"), COMMAND = join(TOP, "node_modules/.bin/wgsim");
const SMALL = ["standard", "--seed", "7", "--size", "duel", "--set", "picture_size=600"];
const env = { PATH: process.env.PATH, XDG_DATA_HOME: join(TOP, "data") };

const read = (path) => fs.readFileSync(join(TOP, path));
const list = (path) => fs.readdirSync(join(TOP, path)).sort();
function put(path, text) {
  fs.mkdirSync(dirname(join(TOP, path)), { recursive: true });
  fs.writeFileSync(join(TOP, path), text);
}

function attempt(program, ...words) {
  const { status, stdout, stderr } = spawnSync(program, words, { cwd: TOP, env, encoding: "utf8", timeout: 60e3 });
  return { status, stdout, stderr };
}

function run(program, ...words) {
  const result = attempt(program, ...words);
  assert.equal(result.status, 0, result.stderr);
  return result;
}

before(() => {
  put("package.json", "{}");
  const options = ["--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund"];
  execFileSync("npm", ["install", ...options, resolve(process.env.WGSIM_PACKAGE)], { cwd: TOP });
  for (const [program, out] of [[NATIVE, "native"], [COMMAND, "node"]]) {
    run(program, ...SMALL, "--turns", "20", "--export", "json,save,png,html", "--out", out);
  }
});
after(() => fs.rmSync(TOP, { recursive: true }));

test("it writes the command line's world.json", () => {
  assert.ok(read("node/world.json").equals(read("native/world.json")));
  assert.deepEqual(list("node"), list("native"));
});

test("its picture is like the command line's", async () => {
  const { createCanvas, loadImage } = createRequire(join(PACKAGE, "package.json"))("@napi-rs/canvas");
  const [ours, theirs] = await Promise.all(["node", "native"].map(async (folder) => {
    const image = await loadImage(read(`${folder}/map.png`));
    const context = createCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, image.width, image.height);
  }));
  assert.deepEqual([ours.width, ours.height], [theirs.width, theirs.height]);
  const mean = ours.data.reduce((sum, value, i) => sum + Math.abs(value - theirs.data[i]), 0) / ours.data.length;
  assert.ok(mean < 2, `the channels differ by ${mean} of 255`);
});

test("each program resumes the other's save, to the world of one longer run", () => {
  run(NATIVE, ...SMALL, "--turns", "30", "--export", "json", "--out", "whole");
  for (const [program, from] of [[NATIVE, "node"], [COMMAND, "native"]]) {
    run(program, "resume", `${from}/world.wgs`, "--turns", "10", "--export", "json", "--out", `${from} on`);
    assert.ok(read(`${from} on/world.json`).equals(read("whole/world.json")), from);
  }
});

test("commands give the command line's messages and statuses", () => {
  put("bad/bad.lua", 'patch.biome "dessert" {}\n');
  put("data/wgsim/mods/kept.lua", 'print("from the mods folder")\n');
  for (const words of [
    ["--version"],
    ["check", "--mod", "bad"],
    ["check", "--mod", "kept"],
    ["rules", "biome"],
    ["explain", "node", "10,10"],
    ["zoom", "node/world.wgs", "8,6,6,5", "--size", "24x20", "--export", "none"],
    ["resume", "package.json"],
    ["resume", "missing.wgs"],
    [...SMALL, "--turns", "x"],
    [...SMALL, "--out", "package.json/under"],
  ]) assert.deepEqual(attempt(COMMAND, ...words), attempt(NATIVE, ...words));
});

test("a new mod takes an edit, goes into a save, and comes out again", () => {
  assert.doesNotMatch(run(COMMAND, "new", "my 世界").stdout, /--watch|wgsim test/);
  assert.ok(fs.existsSync(JSON.parse(read("my 世界/.luarc.json"))["workspace.library"][0]));
  run(COMMAND, "edit", "terrain/biomes.lua", "my 世界");
  run(COMMAND, ...SMALL, "--turns", "0", "--mod", "my 世界", "--export", "save", "--out", "modded");
  run(COMMAND, "unpack", "modded/world.wgs");
  assert.deepEqual(read("unpacked/my 世界/my 世界.lua"), read("my 世界/my 世界.lua"));
});

test("it says what it lacks", () => {
  put("heights.tif", "II*\0\x08\0\0\0\0\0\0\0\0\0");
  const help = run("npx", "--no", "--", "wgsim", "--help").stdout;
  for (const [name, ...words] of [
    ["sweep", "sweep", "standard"],
    ["test", "test", "mod"],
    ["--watch", "standard", "--watch"],
    ["hexcrawl", ...SMALL, "--export", "hexcrawl"],
    ["TIFF", ...SMALL, "--heightmap", "heights.tif"],
  ]) {
    const { status, stderr } = attempt(COMMAND, ...words);
    assert.ok(status > 0);
    assert.match(stderr, new RegExp(`${name}.*Linux`));
    assert.match(help, new RegExp(`npm package lacks .*${name}`));
  }
});

test("it ships the licences", () => {
  for (const name of ["lua5.4", "libzstd", "fonts-ebgaramond"]) {
    assert.match(fs.readFileSync(join(PACKAGE, "licences", `${name}.txt`), "utf8"), /copyright/i);
  }
});

test("it keeps an earlier save, and clears away only what a dead run left", () => {
  put("shared/world.wgs", read("native/world.wgs"));
  put("shared/.wgsim-node-1.tmp/.wgsim-lock", `${process.pid} ${hostname()}\n`);
  put("shared/.wgsim-node-2.tmp/.wgsim-lock", `${spawnSync("true").pid} ${hostname()}\n`);
  put("shared/.wgsim-3.tmp/world.wgs", "the native program's, whose lock Node.js cannot see");
  const { stderr } = run(COMMAND, ...SMALL, "--turns", "0", "--export", "save", "--out", "shared");
  assert.match(stderr, /kept the earlier/);
  assert.ok(read("shared/world-earlier.wgs").equals(read("native/world.wgs")));
  const hidden = [".wgsim-3.tmp", ".wgsim-files", ".wgsim-node-1.tmp"];
  assert.deepEqual(list("shared"), [...hidden, "world-earlier.wgs", "world.wgs"]);
});

test("a runaway mod meets the time limit, in a loop or in one call", () => {
  put("loop.lua", "while true do end\n");
  put("pattern.lua", 'local _ = ("a"):rep(60):find(("a*"):rep(30) .. "b")\n');
  const words = ["check", "--time-limit", "1", "--mod"];
  assert.deepEqual(attempt(COMMAND, ...words, "loop.lua"), attempt(NATIVE, ...words, "loop.lua"));
  const { status, stderr } = attempt(COMMAND, ...words, "pattern.lua");
  assert.equal(status, 1);
  assert.match(stderr, /still running after 1 s/);
});

test("Ctrl-C saves, and prints a command that goes on", { timeout: 60e3 }, async () => {
  put("talk.lua", 'define.system "talk" { run = function(world) if world.turn == 3 then print("on") end end }\n');
  const words = [...SMALL, "--turns", "100000", "--mod", "talk.lua", "--export", "save", "--out", "it's stopped"];
  const child = spawn(COMMAND, words, { cwd: TOP, env });
  let said = "";
  child.stderr.on("data", (text) => (said += text));
  child.stdout.once("data", () => child.kill("SIGINT"));
  assert.deepEqual(await once(child, "close"), [130, null], said);
  const [, turn, command] = /interrupted after turn (\d+), and saved. To go on:\n {2}(.*)/.exec(said);
  const pasted = `PATH="$PWD/node_modules/.bin:$PATH"; ${command.replace(/--turns \d+/, "--turns 1")}`;
  assert.match(run("sh", "-c", pasted).stdout, new RegExp(`turn ${Number(turn) + 1}\n`));
});
