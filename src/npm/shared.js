// What the two threads share, as places in one Int32Array.

/** The number of the first signal to stop that came, or 0. */
export const STOP = 0;
/** 1 once the engine will look at STOP. */
export const CATCHING = 1;
/** Counts the engine's looks at the clock. */
export const BEATS = 2;
export const PLACES = 3;

/** Seconds of it that the process has used. A busy or sleeping machine adds none. */
export function processorTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}
