import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { on } from "node:events";
import { test } from "node:test";

import { Engine, Game, startWorker } from "mylly";

import { native, transcript } from "./common.js";

const PROGRAM = "node_modules/.bin/mylly";
const OPENING = ["d6", "f4", "a1", "b2", "g7", "c3", "e5", "d1", "b4", "e3"];

async function start(t, options) {
  const engine = await Engine.start(options);
  t.after(() => engine.close());
  return engine;
}

test("the bench count, counted searches and errors are the native program's", () => {
  const search = (rules) => `setoption name Rules value ${rules}\ngo nodes 3000\nprobe\nposition startpos moves ${OPENING.join(" ")}\neval\ngo nodes 60000\n`;
  const ending = "setoption name Rules value standard\nposition fen .../W.W/.../..B.B./.../B.W/... b 0 0\ngo depth 3\n";
  const text = `\ufeffbench\r\n${["standard", "twelve", "lasker", "morabaraba", "da-san-qi"].map(search).join("")}${ending}perft 3\nnonsense\n`;
  const lines = Buffer.concat([Buffer.from(text), Buffer.from([0xff, 10]), Buffer.from("fen")]);
  const expected = native(lines);
  assert.match(expected, /^\d{7,} nodes$[^]*score mate 12/m);
  assert.equal(transcript(PROGRAM, lines), expected);
});

test("the program refuses the native program's subcommands", () => {
  const { status, stderr } = spawnSync(PROGRAM, ["gui"], { encoding: "utf8" });
  assert.equal(status, 2);
  assert.match(stderr, /native program/);
});

test("a search is the native one, and searches that overlap take turns", async (t) => {
  const [engine, depths] = [await start(t), []];
  const games = [new Game(), new Game({ moves: OPENING })];
  const results = await Promise.all(games.map((game) => engine.search(game, { nodes: 10_000, onInfo: ({ depth }) => depths.push(depth) })));
  const expected = native(`go nodes 10000\nposition startpos moves ${OPENING.join(" ")}\ngo nodes 10000\n`);
  for (const { nodes, pv, bestMove } of results) assert.match(expected, new RegExp(`nodes ${nodes} .* pv ${pv.join(" ")}\n(info string.*\n)?bestmove ${bestMove}`));
  assert.deepEqual(results[0].score, { result: "draw", plies: null });
  assert.deepEqual(depths.slice(0, 3), [1, 2, 4]);
});

test("a win is a result, and a finished game has no move", async (t) => {
  const [engine, game] = [await start(t), new Game({ fen: "WW./.../.../.....W/.../.../BBB w 0 0" })];
  const { bestMove, score, lines } = await engine.search(game, { depth: 2, lines: 4 });
  assert.deepEqual([score, lines.length], [{ result: "win", plies: 1 }, 4]);
  game.play(bestMove);
  assert.equal((await engine.search(game)).bestMove, null);
});

test("a signal ends any search with its best move so far", async (t) => {
  const [engine, game] = [await start(t, { book: false }), new Game()];
  for (const limit of [{ infinite: true }, { depth: 100 }, { nodes: 1e15 }, { movetime: 1e9 }]) {
    const controller = new AbortController();
    const { bestMove, depth } = await engine.search(game, { ...limit, signal: controller.signal, onInfo: (it) => it.depth === 8 && controller.abort() });
    assert.ok(game.moves().includes(bestMove) && depth >= 8);
  }
  assert.ok((await engine.search(game, { infinite: true, signal: AbortSignal.abort() })).bestMove);
});

test("an error of onInfo ends its search, and the engine goes on", async (t) => {
  const [engine, game] = [await start(t, { book: false }), new Game()];
  await assert.rejects(engine.search(game, { depth: 100, onInfo: () => assert.fail("mine") }), /mine/);
  assert.equal((await engine.search(game, { depth: 2 })).depth, 2);
});

test("a download that falls silent is given up, and a slow one is not", async (t) => {
  const { readBytes } = await import("./node_modules/mylly/lib/host.js");
  let body;
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(globalThis, "fetch", async (_, { signal }) => {
    signal.addEventListener("abort", () => body.error(new Error("aborted")));
    return new Response(new ReadableStream({ start: (controller) => (body = controller) }));
  });
  async function download(seconds) {
    const bytes = readBytes(new URL("http://127.0.0.1/")).catch(({ message }) => message);
    for (const pause of seconds) {
      await new Promise(setImmediate);
      body.enqueue(Uint8Array.of(pause));
      await new Promise(setImmediate);
      t.mock.timers.tick(1000 * pause);
    }
    if (seconds.at(-1) < 60) body.close();
    return bytes;
  }
  assert.deepEqual(await download([58, 59]), Uint8Array.of(58, 59));
  assert.equal(await download([58, 60]), "nothing has come for 60 seconds");
});

test("a level holds for one search", async (t) => {
  const [engine, game] = [await start(t), new Game()];
  assert.ok((await engine.search(game, { level: 0, depth: 9 })).depth < 9);
  assert.equal((await engine.search(game, { depth: 9 })).depth, 9);
});

test("bad options and a closed engine are refused", async (t) => {
  const [engine, game] = [await start(t), new Game()];
  await assert.rejects(engine.search(game, { level: 21 }), /level must be a whole number from 0 to 20/);
  await assert.rejects(engine.search(game, { nodes: NaN }), /nodes must be/);
  await assert.rejects(engine.search(game, { time: 5 }), /there is no option time/);
  await assert.rejects(engine.search(game, { infinite: true }), /needs a signal/);
  await assert.rejects(engine.search(game, AbortSignal.abort()), /must be an object/);
  await assert.rejects(engine.search(game, { signal: new AbortController() }), /signal must be an AbortSignal/);
  await assert.rejects(engine.search(game, { onInfo: "log" }), /onInfo must be a function, not "log"/);
  await assert.rejects(Engine.start({ book: "false" }), /book must be a boolean/);
  await assert.rejects(engine.search(game.fen()), /must be a Game/);
  const running = assert.rejects(engine.search(game, { depth: 100 }), /closed/);
  await engine.close();
  await running;
  await assert.rejects(engine.search(game), /closed/);
});

test("the Worker hears lines while it searches and while it counts", async (t) => {
  const worker = startWorker();
  t.after(() => worker.terminate());
  const lines = on(worker, "message");
  async function exchange(command, reply) {
    worker.postMessage(command);
    while (!reply.test((await lines.next()).value[0]));
  }
  for (const junk of [null, 5, ["uci"], { go: 1 }]) await exchange(junk, /error: a message must be a string/);
  await exchange("uci", /^uciok$/);
  for (const name of ["TablePath", "EvalFile"]) await exchange(`setoption name ${name} value .`, /this build reads no files/);
  await exchange("position startpos moves d6\ngo infinite", /^info depth 9 /);
  await exchange("isready", /^readyok$/);
  await exchange("fen", /^fen .* b 8 9/);
  await exchange("stop", /^bestmove [a-g]\d/);
  await exchange("go ponder movetime 10", /^info depth 5 /);
  await exchange("ponderhit", /^bestmove /);
  await exchange("perft 30\nisready", /^readyok$/);
  await exchange("stop", /perft was stopped/);
});
