// This is only type-checked, as a user's code would be.

import { Engine, Game, type SearchResult, presets, startWorker } from "mylly";
import { MillBoard } from "mylly/board";

const game: Game = new MillBoard().game;
const men: string[] = game.state().white.men;
const engine = await Engine.start({ hash: 4 });
const result: SearchResult = await engine.search(new Game({ rules: presets[0] }), { nodes: men.length, onInfo: ({ depth }) => depth.toFixed() });
const cp: number | undefined = result.score?.cp;
startWorker().postMessage(`go nodes ${cp}`);

// @ts-expect-error A finished game has no best move.
game.play(result.bestMove);
// @ts-expect-error There is no such option.
await engine.search(game, { time: 5 });
// @ts-expect-error There is no such field.
game.state().white.pieces.at(0);
