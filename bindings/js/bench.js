// Measures the built package for `docs/benchmarks.md`. Run it on Linux as `node bindings/js/bench.js PATH_OF_NATIVE_MYLLY`.

import assert from "node:assert";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const lib = new URL("../../target/dist/package/lib/", import.meta.url);
const { Engine, Game } = await import(new URL("index.js", lib).href);

/** @type {(values: number[]) => number[]} */
const sorted = (values) => values.toSorted((one, other) => one - other);

/** Starts a program. `bench` gives the CPU-seconds of one bench, as the mean of so many. @param {string[]} command */
function start([program, ...words]) {
  const { pid, stdin, stdout } = spawn(program, words);
  const lines = createInterface(stdout)[Symbol.asyncIterator]();
  // The fourteenth and fifteenth fields are the time of all threads, in hundredths of a second.
  const seconds = () => readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15).reduce((sum, ticks) => sum + Number(ticks) / 100, 0);
  /** @param {number} count */
  async function bench(count) {
    const before = seconds();
    stdin.write("bench\n".repeat(count));
    for (let done = 0; done < count; ) done += Number(/^\d+ nodes/.test((await lines.next()).value ?? assert.fail(`${program} has ended`)));
    return (seconds() - before) / count;
  }
  return { bench, end: () => stdin.end() };
}

// Both run at the same time, so that other work slows them alike. The first round includes compiling, and is left out.
const [native, wasm] = [start([process.argv[2]]), start([process.execPath, fileURLToPath(new URL("cli.js", lib))])];
/** @type {number[]} */
const ratios = [];
for (let round = 0; round <= 9; round++) {
  const [nativeTime, wasmTime] = await Promise.all([native.bench(2), wasm.bench(1)]);
  if (round) ratios.push(nativeTime / wasmTime);
}
for (const program of [native, wasm]) program.end();
const [least, median, most] = [0, 4, 8].map((index) => sorted(ratios)[index].toFixed(2));
console.log(`bench: ${median} of the native speed in the median, from ${least} to ${most}`);

const [engine, game] = [await Engine.start(), new Game({ moves: ["d6", "f4"] })];
/** @type {number[]} */
const waits = [];
await engine.search(game, { nodes: 500_000 });
for (let round = 0; round < 41; round++) {
  const controller = new AbortController();
  const search = engine.search(game, { infinite: true, signal: controller.signal });
  await setTimeout(40 + round);
  const stopped = performance.now();
  controller.abort();
  await search;
  waits.push(performance.now() - stopped);
}
await engine.close();
console.log(`stop: ${sorted(waits)[20].toFixed(1)} ms in the median, ${sorted(waits)[40].toFixed(1)} ms at worst`);
