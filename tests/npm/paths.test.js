// What the package makes of Windows paths and shells, tested on any system.
import assert from "node:assert/strict";
import { posix, win32 } from "node:path";
import { test } from "node:test";
import { dataFolder, quoteForWindows, shell, toEngine, toSystem } from "../../src/npm/paths.js";

const r = String.raw;

test("a Windows path reaches the engine with slashes, and comes back as the same place", () => {
  for (const [typed, engine, same = typed] of [
    [r`mods\my mod\été.lua`, "mods/my mod/été.lua"],
    [".\\my_mod\\", "./my_mod/"],
    [r`..\out`, "../out"],
    [r`C:\Users\Zoë\世界`, "C:/Users/Zoë/世界"],
    ["c:/mixed\\\\ways", "c:/mixed/ways", r`c:\mixed\ways`],
    ["D:\\", "D:/"],
    [r`\top`, "/top"],
    [r`\\server\my share\a\b.wgs`, r`\\server\my share/a/b.wgs`],
    ["//server/share/a", r`\\server\share/a`, r`\\server\share\a`],
    [r`\\?\C:\long\name`, "C:/long/name", r`C:\long\name`],
    [r`\\?\UNC\server\share\a`, r`\\server\share/a`, r`\\server\share\a`],
  ]) {
    assert.equal(toEngine(win32, typed), engine);
    assert.equal(toEngine(win32, engine), engine, "a printed path can be typed again");
    assert.equal(toSystem(win32, engine), same);
  }
});

test("the first folder that the engine cuts from a path is the top of its drive or share", () => {
  const first = (typed) => toSystem(win32, toEngine(win32, typed).split("/")[0]);
  assert.equal(first(r`C:\a\b`), "C:\\");
  assert.equal(first(r`\\server\share\a`), "\\\\server\\share\\");
});

test("a drive with no backslash means its working folder", () => {
  const system = { ...win32, resolve: (path) => win32.resolve(r`D:\here`, path) };
  assert.equal(toEngine(system, "D:out"), "D:/here/out");
  assert.equal(toEngine(system, "D:"), "D:/here");
});

test("elsewhere a backslash and a colon are letters of a name", () => {
  assert.equal(toEngine(posix, r`C:\a`), r`C:\a`);
  assert.equal(toSystem(posix, "C:/a"), "C:/a");
});

test("the data folder needs no HOME", () => {
  assert.equal(dataFolder(win32, {}, r`C:\Users\A B`), "C:/Users/A B/.local/share");
  assert.equal(dataFolder(win32, { XDG_DATA_HOME: r`E:\data` }, r`C:\Users\A`), "E:/data");
  assert.equal(dataFolder(posix, { XDG_DATA_HOME: "relative" }, "/Users/a"), "/Users/a/.local/share");
  assert.equal(dataFolder(win32, {}, ""), "");
});

test("words are quoted for the system's shell", () => {
  assert.equal(shell(win32, {}), "windows");
  assert.equal(shell(win32, { MSYSTEM: "MINGW64" }), "posix");
  assert.equal(shell(posix, {}), "posix");
  for (const [word, quoted] of [
    ["C:/out/a-1", "C:/out/a-1"],
    ["land=45", "land=45"],
    ["png,json", '"png,json"'],
    ["it's a & b", `"it's a & b"`],
    ["@home", '"@home"'],
    ['$x "y" `', '"`$x `"y`" ``"'],
    ["a\nb", '"a$([char]10)b"'],
  ]) assert.equal(quoteForWindows(word), quoted);
});
