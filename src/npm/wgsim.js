#!/usr/bin/env node
// The npm package's command. The engine runs in thread.js; this thread has the signals, the output and the exit status.
import { constants } from "node:os";
import { isatty } from "node:tty";
import { Worker } from "node:worker_threads";
import { BEATS, CATCHING, PLACES, STOP, processorTime } from "./shared.js";

/**
 * @typedef {object} Report one of these, from thread.js
 * @property {{ fd: number, bytes: Uint8Array }} [print]
 * @property {{ seconds: number, complaint: string }} [limit]
 * @property {number} [status]
 */

const SIGNAL_STATUS = 128, INTERRUPTED = SIGNAL_STATUS + constants.signals.SIGINT;
// npx passes on a Ctrl-C that the terminal has sent here too.
const ECHO_MILLISECONDS = 300;
const GRACE_SECONDS = 2, WATCH_MILLISECONDS = 250;

const shared = new Int32Array(new SharedArrayBuffer(4 * PLACES));
const thread = new Worker(new URL("thread.js", import.meta.url), {
  workerData: { words: process.argv.slice(2), terminals: [0, 1, 2].map(isatty), shared },
  resourceLimits: { stackSizeMb: 16 },
});

/** @param {string} message */
function fail(message) {
  process.stderr.write(`wgsim: ${message}\n`);
  process.exitCode = 1;
  thread.terminate();
}

let firstStop = 0;
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
  process.on(signal, () => {
    if (Atomics.load(shared, CATCHING)) {
      if (!Atomics.compareExchange(shared, STOP, 0, constants.signals[signal])) firstStop = Date.now();
      if (signal === "SIGHUP" || Date.now() - firstStop < ECHO_MILLISECONDS) return;
    }
    if (process.platform === "win32") process.exit(SIGNAL_STATUS + constants.signals[signal]);
    process.removeAllListeners(signal).kill(process.pid, signal);
  });
}

// The engine stops a rule itself, unless that is inside one long call, such as a pattern's.
let limit = { seconds: Infinity, complaint: "" }, beats = 0, lastBeat = 0;
const watch = setInterval(() => {
  const count = Atomics.load(shared, BEATS);
  if (count !== beats) [beats, lastBeat] = [count, processorTime()];
  if (processorTime() - lastBeat <= limit.seconds + GRACE_SECONDS) return;
  clearInterval(watch);
  fail(limit.complaint);
}, WATCH_MILLISECONDS).unref();

let outputFailed = false;
// A reader that has left, such as head, did not want the rest.
process.stdout.on("error", (error) => (outputFailed ||= error.code !== "EPIPE"));
process.stderr.on("error", () => {});
process.once("beforeExit", () => outputFailed && fail("cannot write to standard output"));

thread.on("error", (error) => fail(process.env.WGSIM_TRACE ? String(error.stack) : error.message));
thread.on("message", (/** @type {Report} */ { print, status, ...report }) => {
  if (print) (print.fd === 1 ? process.stdout : process.stderr).write(print.bytes);
  limit = report.limit ?? limit;
  if (status === undefined) return;
  const stop = Atomics.load(shared, STOP);
  process.exitCode = status === INTERRUPTED && stop ? SIGNAL_STATUS + stop : status;
});
