// Node.js has no flock, so a folder is held by a file in it that names the holder.
import fs from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";

const NAME = ".wgsim-lock";
const TIME_TO_SIGN = 10e3, LONGEST_HOLD = 24 * 3600e3;

/** @param {any} error */
const codeOf = (error) => error.code;

/** @param {number} id */
function isRunning(id) {
  try {
    return process.kill(id, 0);
  } catch (error) {
    return codeOf(error) !== "ESRCH";
  }
}

/** @param {string} file */
function isAbandoned(file) {
  const age = Date.now() - fs.statSync(file).mtimeMs;
  const [, id, machine] = /^(\d+) (.*)\n$/.exec(fs.readFileSync(file, "utf8")) ?? [];
  if (!id) return age > TIME_TO_SIGN;
  return age > LONGEST_HOLD || (machine === hostname() && !isRunning(Number(id)));
}

/**
 * Throws if the folder cannot be locked at all.
 * @param {string} folder
 * @returns {boolean} false if another holds it
 */
export function lock(folder) {
  const file = join(folder, NAME);
  try {
    if (isAbandoned(file)) fs.unlinkSync(file);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") return false;
  }
  try {
    fs.writeFileSync(file, `${process.pid} ${hostname()}\n`, { flag: "wx" });
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    unlock(folder); // a full disk leaves an empty file
    throw error;
  }
}

/** @param {string} folder */
export function unlock(folder) {
  fs.rmSync(join(folder, NAME), { force: true });
}
