// usage: node build.js FOLDER SOURCES LUA_SOURCE LIBRARY...
// Joins the engine in FOLDER, the Lua files and the page into FOLDER/index.html. Run it from the top of the checkout.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { zipSync } from "fflate";
import { stepsOf } from "./tutorial.js";

const [folder, sources, luaSource, ...libraries] = process.argv.slice(2);
const HERE = "src/playground";
const SHIPPED = [
  "src/wgsim", "src/shipped", "src/present", "src/migrations", "src/viewer", "src/wasm", "rules", "scripts", "mods",
];
const SHIPPED_FILE = /\.lua$|^(?!src\/wasm).*\.(js|css|html)$|^(rules|mods)\/.*\.json$/;

/** @param {string} path */
const text = (path) => readFileSync(path, "utf8");

const paths = SHIPPED.flatMap((top) =>
  readdirSync(top, /** @type {any} */ ({ recursive: true })).map((path) => `${top}/${path}`),
);
const files = Object.fromEntries(
  paths.filter((path) => SHIPPED_FILE.test(path)).sort().map((path) => [path, readFileSync(path)]),
);
files["offers.json"] = readFileSync(`${folder}/offers.json`);
files["tutorial.json"] = Buffer.from(JSON.stringify(stepsOf(text("docs/tutorial.md"))));
files["src/argparse.lua"] = readFileSync("/usr/share/lua/5.4/argparse.lua");
for (const name of readdirSync(`${folder}/fonts`)) files[`fonts/${name}`] = readFileSync(`${folder}/fonts/${name}`);
files["engine.wasm"] = readFileSync(`${folder}/engine.wasm`);
files["worker.js"] = Buffer.from(text(`${folder}/engine.js`) + text(`${HERE}/worker.js`));
const archive = Buffer.from(zipSync(files, { level: 9, mtime: "2000-01-01" }));
writeFileSync(`${folder}/archive.zip`, archive); // for the engine's own tests

const { outputFiles, metafile } = buildSync({
  entryPoints: [`${HERE}/page/main.js`],
  bundle: true,
  minify: true,
  metafile: true,
  write: false,
  legalComments: "none",
});

const packages = new Set(
  Object.keys(metafile.inputs).flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
);
const licences = [
  ["lua5.4", `${luaSource}/debian/copyright`],
  ...libraries.map((name) => [name, `${sources}/${name}/debian/copyright`]),
  ...["lua-argparse", "emscripten", "fonts-ebgaramond"].map((name) => [name, `/usr/share/doc/${name}/copyright`]),
  ...[...packages].map((path) => [
    path.replace(/.*node_modules\//, ""),
    `${path}/${readdirSync(path).find((name) => /^licen[cs]e/i.test(name))}`,
  ]),
];

/** @type {Record<string, string>} */
const parts = {
  style: text(`${HERE}/style.css`) + text(`${HERE}/help.css`),
  script: outputFiles[0].text.replaceAll("<!--", "\\x3c!--"),
  archive: archive.toString("base64"),
  licences: licences
    .map(([name, path]) => `== ${name}\n\n${text(path)}`)
    .join("\n")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;"),
};
writeFileSync(`${folder}/index.html`, text(`${HERE}/page.html`).replace(/{{(\w+)}}/g, (_, name) => parts[name]));
console.log(`Open ${folder}/index.html in a browser.`);
