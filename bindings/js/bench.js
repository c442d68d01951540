// Measures the built package for `docs/benchmarks.md`. Run it as `node bindings/js/bench.js PATH_OF_NATIVE_MYLLY`.

import { spawnSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const lib = new URL("../../target/dist/package/lib/", import.meta.url);
const { Engine, Game } = await import(new URL("index.js", lib).href);

/** @type {(values: number[]) => number[]} */
const sorted = (values) => values.toSorted((one, other) => one - other);

/** The CPU time of so many benches, with the program's start. @type {(command: string[], count: number) => number} */
function seconds(command, count) {
  const { stderr } = spawnSync("bash", ["-c", 'TIMEFORMAT="%U %S"; time "$@"', "-", ...command], { input: "bench\n".repeat(count), encoding: "utf8" });
  const [user, system] = stderr.split(" ").map(Number);
  return user + system;
}

// The difference leaves out starting and compiling.
const programs = [[process.argv[2]], [process.execPath, fileURLToPath(new URL("cli.js", lib))]];
const [native, wasm] = programs.map((command) => (seconds(command, 5) - seconds(command, 1)) / 4);
console.log(`bench: ${native.toFixed(2)} s native, ${wasm.toFixed(2)} s here, a ratio of ${(native / wasm).toFixed(2)}`);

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
