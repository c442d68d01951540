// What the card beside the board says of a game that is being played.

import { counted, sentence } from "./controls.js";
import { COLOURS, SIDES } from "./seats.js";
import { task } from "./stage.js";

/** @import {Status} from "./controls.js" */
/** @import {Snapshot, GameView} from "./types.js" */
/** @typedef {Record<"goOn" | "changePlayers" | "review" | "rematch" | "comeBack", () => unknown>} Actions */

/** Warns of a draw by rule that is near. @param {Snapshot} state */
function nearDraw({ draws }) {
  const left = draws.quiet_limit === null ? Infinity : draws.quiet_limit - draws.quiet_plies;
  if (draws.repetitions + 1 === draws.repetition_limit) return " One more return to this position draws.";
  return left <= 20 ? ` It is a draw after ${counted(left, "more turn")} with no capture.` : "";
}

/** @type {(table: GameView, names: string[], past: ?Snapshot, actions: Actions) => Status} */
export function playStatus({ state, players, result, ending, trouble, paused, unsaved }, names, past, actions) {
  const side = COLOURS.indexOf(state.turn);
  const you = names.indexOf("You");
  if (past) {
    const turns = past.history.length;
    const headline = turns ? `After ${past.labels[turns - 1]} ${past.history[turns - 1].move}` : "The start";
    return { headline, detail: "This is an earlier position.", actions: [["Back to the game", actions.comeBack]] };
  }
  if (result !== "*") {
    const winner = ["1-0", "0-1"].indexOf(result);
    const headline = winner < 0 ? "A draw" : winner === you ? "You win" : `${names[winner]} wins`;
    const tone = winner < 0 || you < 0 ? "" : winner === you ? "good" : "bad";
    return { headline, detail: `${ending}.`, tone, actions: [["Play again", actions.rematch], ["Review the game", actions.review]] };
  }
  if (trouble) {
    return { headline: "The engine has stopped", detail: `${trouble}.`, tone: "bad", actions: [["Try again", actions.goOn], ["Change players", actions.changePlayers]] };
  }
  if (paused) return { headline: "Paused", detail: `${SIDES[side]} is to move.`, actions: [["Continue", actions.goOn]] };
  const isPerson = players[side] === "person";
  const headline = !isPerson ? `${names[side]} is thinking` : side === you ? "Your move" : `${names[side]} to move`;
  if (unsaved) return { headline, detail: `The game cannot be saved. ${sentence(unsaved)}`, tone: "warn" };
  const aim = state.black.men.length < 2 && state.white.men.length < 2 ? " Three in a row make a mill, which takes an enemy man." : "";
  return { headline, detail: (isPerson ? task(state) + aim : "") + nearDraw(state) };
}
