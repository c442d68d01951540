import assert from "node:assert/strict";
import { test } from "node:test";

import { Game, presets } from "mylly";

import { native } from "./common.js";

test("random games under every preset agree with the native program, and can be stored and undone", () => {
  let seed = 1;
  assert.equal(presets.length, 16);
  for (const rules of presets) {
    const [game, expected] = [new Game({ rules }), []];
    let lines = `setoption name Rules value ${rules}\n`;
    while (game.status() === "ongoing" && game.history().length < 120) {
      seed = (seed * 48271) % 2147483647;
      const move = game.moves()[seed % game.moves().length];
      game.play(move);
      lines += `moves ${move}\nfen\nstatus\nmoves\n`;
      expected.push(`fen ${game.fen()}`, `status ${game.status()}`, ["moves", ...game.moves()].join(" "));
    }
    expected.push(`state ${JSON.stringify(game.state())}\n`);
    assert.equal(native(`${lines}state\n`), expected.join("\n"));
    assert.deepEqual(new Game(JSON.parse(JSON.stringify(game))).state(), game.state());
    for (const move of game.history().toReversed()) assert.equal(game.undo(), move);
    assert.deepEqual([game.undo(), game.fen()], [undefined, new Game({ rules }).fen()]);
  }
});

test("a turn may be played in parts", () => {
  const game = new Game({ moves: ["a7", "b6", "d7", "d6"] });
  assert.throws(() => game.play("g7"), /illegal move g7/);
  game.playPart("g7");
  assert.deepEqual([game.turn(), game.moves()], ["white", ["xb6", "xd6"]]);
  game.play("xd6");
  assert.equal(game.undo(), "g7xd6");
});

test("bad input throws with its cause, and changes nothing", () => {
  const game = new Game({ moves: ["d6"] });
  game.addEventListener("change", assert.fail);
  assert.throws(() => game.play("d6"), /d6 is occupied/);
  for (const move of ["", "z9", "\ud800", "a1".repeat(100_000)]) assert.throws(() => game.play(move), { name: "Error" });
  assert.throws(() => game.play(null), /a move must be a string/);
  assert.deepEqual(game.history(), ["d6"]);
  assert.throws(() => new Game({ rules: "chess" }), /chess/);
  assert.throws(() => new Game({ fen: "WWW" }), { name: "Error" });
  assert.throws(() => new Game({ rule: "twelve" }), /there is no option rule/);
  for (const options of ["twelve", game, []]) assert.throws(() => new Game(options), /must be an object/);
});
