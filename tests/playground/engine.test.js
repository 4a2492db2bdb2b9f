// The WebAssembly engine, against the native program.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { ROOT, launch, run } from "../viewer/support.js";
import { fflate, openWorker } from "./worker.js";

const DUEL = ["--seed", "1", "--size", "duel"];

let browser, worker;
before(async () => (worker = await openWorker((browser = await launch()))));
after(() => browser?.close());

const scratch = run([...DUEL, "--turns", "0", "--export", "json"]);

/** Runs the same words natively, and returns a reader of what they wrote. */
function native([script, ...words], files = {}, exports = "json") {
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(scratch, name), bytes);
  const placed = words.map((word) => (word in files ? join(scratch, word) : word)),
    folder = run([...placed, "--export", exports], { script });
  return (name) => readFileSync(join(folder, name));
}

async function assertSameWorld(words, files) {
  const made = await worker.make(words, files);
  assert.ok((await worker.write("json"))["world.json"].equals(native(words, files)("world.json")), words.join(" "));
  return made;
}

test("a save goes to the native program and back, and is zoomed and explained", async () => {
  const made = await worker.make(["standard", ...DUEL, "--turns", "20"]);
  assert.ok((await worker.write("save"))["world.wgs"].equals(made.save));
  const files = { "a.wgs": native(["resume", "a.wgs", "--turns", "10"], { "a.wgs": made.save }, "save")("world.wgs") };
  const { turn, declared } = await assertSameWorld(["resume", "a.wgs", "--turns", "10"], files);
  assert.deepEqual([turn, declared.turns, declared.usual], [40, 10, { size: "128x80", turns: 500 }]);
  assert.ok((await worker.write("json"))["world.json"].equals(native(["standard", ...DUEL, "--turns", "40"])("world.json")));

  await worker.make(["resume", "a.wgs", "--turns", "0"], files);
  const program = join(ROOT, process.env.WGSIM_BUILD ?? "build/release", "wgsim"),
    told = execFileSync(program, ["explain", join(scratch, "a.wgs"), "20,12"], { encoding: "utf8" }),
    squeezed = (text) => text.trim().replace(/ +/g, " ");
  assert.equal(squeezed((await worker.explain({ x: 20, y: 12 })).map((line) => line.join(" ")).join("\n")), squeezed(told));
  await assert.rejects(worker.explain({ x: 900, y: 0 }), /900,0 is off the map/);

  assert.equal((await assertSameWorld(["zoom", "a.wgs", "16,8,8,6", "--size", "32x24"], files)).turn, 30);
});

test("a save of 1.0.0 opens, and a damaged one is refused", async () => {
  const old = readFileSync(join(ROOT, "spec/saves/1.0.0.wgs"));
  await assertSameWorld(["resume", "old.wgs", "--turns", "2"], { "old.wgs": old });
  await assert.rejects(worker.make(["resume", "cut.wgs"], { "cut.wgs": old.subarray(0, 999) }), /cut\.wgs.*(damaged|cut short)/);
});

test("a zipped mod loads, and what it prints is apart from warnings and errors", async () => {
  const zipped = (text, name = "mod/init.lua") => ({ "mod.zip": fflate.zipSync({ [name]: Buffer.from(text) }) }),
    words = ["standard", ...DUEL, "--turns", "0", "--mod", "mod.zip"];
  const made = await worker.make(words, zipped('print("héllo") define.stage "mine" { run = function(world) world:warn("mind") end }'));
  assert.equal(made.printed, "héllo\n");
  assert.match(made.warnings, /^wgsim: warning: .*mind\n$/);
  await assert.rejects(worker.make(words, zipped('print("so far") error("no")')), { printed: "so far\n", message: /init\.lua:1: no/ });
  await assert.rejects(worker.make(words, zipped("", "../init.lua")), /has a \.\. part/);
});

test("heightmaps give the native worlds", async () => {
  const folder = join(ROOT, "tests/playground/turned"),
    words = (name) => ["standard", ...DUEL, "--turns", "0", "--heightmap", name];
  for (const name of readdirSync(folder)) await assertSameWorld(words(name), { [name]: readFileSync(join(folder, name)) });
  await assert.rejects(worker.make(words("a.tif"), { "a.tif": "II*\0\0\0\0\0" }), /TIFF.*reads PNG and JPEG/);
  const cut = readFileSync(join(folder, "grey_5.png")).subarray(0, 60);
  await assert.rejects(worker.make(words("cut.png"), { "cut.png": cut }), /cut\.png.*(damaged|cut short)/);
});

test("a gzipped import gives the native world", async () => {
  const points = Array.from({ length: 8 }, (_, i) => [(i % 4) * 100 + 50, (i >> 2) * 100 + 50]),
    height = (i) => (i % 4) * 15 + 10;
  const map = {
    info: { width: 400, height: 200, mapName: "Avalon" },
    mapCoordinates: { latN: 50, latS: 30, lonT: 40 },
    grid: { points, cells: points.map((_, i) => ({ h: height(i), temp: 12, prec: 9 })) },
    pack: {
      cells: points.map((p, i) => ({ i, p, h: height(i), fl: 200, biome: 6, culture: 1, state: 1 })),
      cultures: [{ i: 0 }, { i: 1, name: "Avalon", type: "Naval", center: 1 }],
      states: [{ i: 0 }, { i: 1, name: "Avalon", color: "#102030", capital: 1, culture: 1 }],
      burgs: [0, { i: 1, name: "Avalton", x: 250, y: 50, population: 4.2 }],
      rivers: [],
    },
  };
  await assertSameWorld(["standard", ...DUEL, "--turns", "5", "--import", "a.json.gz"], { "a.json.gz": gzipSync(JSON.stringify(map)) });
});

/** The mean difference of a channel, out of 255, over the whole picture and in its worst square of 32 pixels. */
function difference(one, other) {
  return worker.page.evaluate(async (files) => {
    const [a, b] = await Promise.all(
      files.map(async (base64) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))])),
          context = new OffscreenCanvas(image.width, image.height).getContext("2d");
        context.drawImage(image, 0, 0);
        return context.getImageData(0, 0, image.width, image.height);
      }),
    );
    if (a.width !== b.width || a.height !== b.height) throw new Error(`${a.width}x${a.height}, not ${b.width}x${b.height}`);
    const squares = [];
    for (let i = 0; i < a.data.length; i++) {
      const square = (((i >> 2) / a.width) >> 5) * a.width + (((i >> 2) % a.width) >> 5);
      squares[square] = (squares[square] ?? 0) + Math.abs(a.data[i] - b.data[i]);
    }
    const sums = Object.values(squares);
    return { mean: sums.reduce((x, y) => x + y) / (3 * a.width * a.height), worst: Math.max(...sums) / (3 * 32 * 32) };
  }, [one, other].map((bytes) => bytes.toString("base64")));
}

// Two rasterisers smooth edges differently. The second bound is for one missing or misplaced name.
async function assertAlike(ours, theirs, slack = 1) {
  const { mean, worst } = await difference(ours, theirs);
  assert.ok(mean < slack && worst < 6 * slack, `the pictures differ by ${mean}, and at worst by ${worst}`);
}

const PANGAEA = ["pangaea", ...DUEL, "--turns", "60", "--set", "picture_size=700"];

test("map.png is like the native one, and holds its origin", async () => {
  await worker.make(PANGAEA);
  const ours = (await worker.write("png"))["map.png"],
    theirs = native(PANGAEA, {}, "png")("map.png"),
    comment = (png) => png.toString("latin1", 33, 41 + png.readUInt32BE(33));
  await assertAlike(ours, theirs);
  assert.match(comment(ours), /tEXtComment/);
  assert.equal(comment(ours), comment(theirs));
});

test("the picture's year and focus, and the other pictures, are as the native ones", async () => {
  const words = [...PANGAEA, "--set", "picture_year=30", "--set", "picture_focus=10,6,20,12"],
    theirs = native(words, {}, "png,svg,heightmap");
  await worker.make(words);
  await assertAlike((await worker.write("png"))["map.png"], theirs("map.png"));
  assert.equal((await difference((await worker.write("heightmap"))["heightmap.png"], theirs("heightmap.png"))).worst, 0);
  const shapes = (svg) => svg.toString().match(/<path [^>]*>/g);
  assert.deepEqual(shapes((await worker.write("svg"))["map.svg"]), shapes(theirs("map.svg")));
});

test("history.gif is like the native one, though each has its own palette", async () => {
  const words = ["pangaea", ...DUEL, "--turns", "1", "--set", "picture_size=300"];
  await worker.make(words);
  await assertAlike((await worker.write("gif"))["history.gif"], native(words, {}, "gif")("history.gif"), 3);
});

test("the hex crawl is marked as lacking, and refused", async () => {
  const { declared } = await worker.make(["standard", ...DUEL, "--turns", "0"]);
  assert.deepEqual(declared.exports.filter((one) => one.lacking).map((one) => one.name), ["hexcrawl"]);
  await assert.rejects(worker.write("hexcrawl"), /is a PDF, which only wgsim for Linux writes/);
});
