// What the card beside the board says of a game that is being played.

import { sentence } from "./controls.js";
import { COLOURS, SIDES } from "./seats.js";
import { task } from "./stage.js";
import { t, tell } from "./words.js";

/** @import {Status} from "./controls.js" */
/** @import {Snapshot, GameView} from "./types.js" */
/** @typedef {Record<"goOn" | "changePlayers" | "review" | "rematch" | "comeBack" | "exportGame", () => unknown>} Actions */

/** Warns of a draw by rule that is near. @param {Snapshot} state */
function nearDraw({ draws }) {
  const left = draws.quiet_limit === null ? Infinity : draws.quiet_limit - draws.quiet_plies;
  if (draws.repetitions + 1 === draws.repetition_limit) return t("repetition-near");
  return left <= 20 ? t("quiet-limit-near", { count: left }) : "";
}

/** Tells a newcomer what a mill is, where a mill takes a man from the first move on. @param {Snapshot} state */
function aim({ white, black, rules }) {
  const takes = ["takes", "marks"].includes(rules.switches.PlacingMill ?? "");
  return black.men.length < 2 && white.men.length < 2 ? (takes ? t("aim-takes") : t("aim-see-rules")) : "";
}

/** @type {(view: GameView, names: string[], past: ?Snapshot, actions: Actions) => Status} */
export function playStatus(view, names, past, actions) {
  if (past) {
    const turns = past.history.length;
    const headline = turns ? t("after-move", { move: `${past.labels[turns - 1]} ${past.history[turns - 1].move}` }) : t("the-start");
    return { headline, detail: t("earlier-position"), actions: [[t("back-to-game"), actions.comeBack]] };
  }
  const status = plainStatus(view, names, actions);
  const news = view.unsaved ? t("cannot-save", { cause: sentence(view.unsaved) }) : view.notice && tell(view.notice);
  if (!news) return status;
  const isUrgent = view.ending || view.trouble;
  /** @type {NonNullable<Status["actions"]>} */
  const rescue = view.unsaved ? [[t("export"), actions.exportGame]] : [];
  return { ...status, detail: isUrgent ? `${status.detail} ${news}` : news, tone: status.tone || "warn", actions: [...(status.actions ?? []), ...rescue] };
}

/** @type {(view: GameView, names: string[], actions: Actions) => Status} */
function plainStatus({ state, players, result, ending, trouble, paused }, names, actions) {
  const [side, you] = [COLOURS.indexOf(state.turn), names.indexOf(t("you"))];
  if (ending) {
    const winner = ["1-0", "0-1"].indexOf(result);
    const headline = winner < 0 ? t("a-draw") : winner === you ? t("you-win") : t("name-wins", { name: names[winner] });
    const tone = winner < 0 || you < 0 ? "" : winner === you ? "good" : "bad";
    return { headline, detail: `${tell(ending)}.`, tone, actions: [[t("play-again"), actions.rematch], [t("review-the-game"), actions.review]] };
  }
  if (trouble) {
    return { headline: t("engine-stopped"), detail: `${tell(trouble)}.`, tone: "bad", actions: [[t("try-again"), actions.goOn], [t("change-players"), actions.changePlayers]] };
  }
  if (paused) return { headline: t("paused"), detail: `${t("side-to-move", { side: SIDES[side] })}.`, actions: [[t("continue"), actions.goOn]] };
  const isPerson = players[side] === "person";
  const headline = !isPerson ? t("name-thinks", { name: names[side] }) : side === you ? t("your-move") : t("side-to-move", { side: names[side] });
  return { headline, detail: [...(isPerson ? [task(state), aim(state)] : []), nearDraw(state)].filter(Boolean).join(" ") };
}
