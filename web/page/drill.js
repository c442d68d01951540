// The drill: today's puzzles, one after another. Only the first try at each counts.

import { byId } from "../board/dom.js";
import { sameTurn } from "../board/moves.js";
import { Latest, stateAfter, stateOf } from "./api.js";
import { solveCard } from "./cards.js";
import { enable, onClick, say } from "./controls.js";
import { goTo, modes } from "./modes.js";
import { dueCards, schedule } from "./progress.js";
import { COLOURS, SIDES } from "./seats.js";
import { bringBoardIntoView, pause, pointAt, show, showBar, task } from "./stage.js";
import { recordOfState } from "./tree.js";
import { t } from "./words.js";

/** @import {Status} from "./controls.js" */
/** @import {Card} from "./progress.js" */
/** @import {Snapshot} from "./types.js" */

const PAUSE_MS = 600;

const working = new Latest();
/** @type {Card} */
let card;
/** The position in which the learner is to find a move. @type {Snapshot} */
let asked;
let [side, isCounted, skipped] = [0, false, 0];

/** The solutions that the moves of `state` follow. @param {Snapshot} state */
const linesFor = ({ history }) => card.lines.filter((line) => history.every(({ move }, index) => sameTurn(move, line[index] ?? "")));

const goal = () => (card.played ? t("find-better-than", { move: card.played }) : t("find-the-best"));

/** @param {boolean} isSolved */
function count(isSolved) {
  if (!isCounted) schedule(card, isSolved);
  isCounted = true;
  byId("drill-left").textContent = t("puzzles-due", { count: dueCards().length });
}

/** @type {(state: Snapshot, canMove: boolean) => void} */
function draw(state, canMove) {
  show({ state, below: side, names: SIDES.with(side, t("you")), onPart: canMove ? (part) => play(state, part) : undefined });
  enable("drill-hint", canMove);
}

/** @type {(state: Snapshot, status?: Partial<Status>) => void} */
function offer(state, status) {
  draw((asked = state), true);
  say({ headline: goal(), detail: `${t("you-are", { side: SIDES[side] })} ${task(state)}`, ...status });
}

/** @type {(state: Snapshot, part: string) => Promise<void>} */
async function play(state, part) {
  const signal = working.next();
  let next = await stateAfter(state, part, signal);
  draw(next, next.open);
  if (next.open) return say({ headline: goal(), detail: task(next) });
  const [move, [line]] = [next.history.at(-1)?.move ?? "", linesFor(next)];
  const hedge = card.basis === "estimate" ? "likely-" : "";
  if (!line) {
    const isUnclear = card.unclear?.some((it) => sameTurn(it, move));
    if (!isUnclear) count(false);
    await pause(PAUSE_MS, signal);
    return offer(asked, { headline: t(isUnclear ? "grade-unclear" : card.basis === "author" ? "not-the-solution" : `grade-${hedge}wrong`, { move }), tone: isUnclear ? "warn" : "bad" });
  }
  while (line[next.history.length] && next.turn !== COLOURS[side]) {
    await pause(PAUSE_MS, signal);
    draw((next = await stateAfter(next, line[next.history.length], signal)), false);
  }
  if (line[next.history.length]) return offer(next, { headline: t("go-on"), tone: "good" });
  const detail = isCounted ? t("comes-back-tomorrow") : t("comes-back-later");
  count(true);
  say({ headline: t(`grade-${hedge}right`, { move }), detail, tone: "good", actions: [[t("next-puzzle"), nextCard]] });
}

async function nextCard() {
  const [signal, due] = [working.next(), dueCards()];
  if (!due.length) return goTo("learn");
  if (!isCounted) skipped++;
  [card, isCounted] = [due[skipped % due.length], false];
  await solveCard(card, signal);
  const state = await stateOf({ rules: card.rules, start: card.position, moves: [], goes_on: true }, signal);
  side = COLOURS.indexOf(state.turn);
  byId("drill-origin").textContent = card.origin;
  byId("drill-left").textContent = t("puzzles-due", { count: due.length });
  pointAt([]);
  bringBoardIntoView();
  offer(state);
}

onClick("drill-next", nextCard);
onClick("drill-back", () => goTo("learn"));
onClick("drill-analyse", () => goTo("analyse", { record: recordOfState(asked), turns: Infinity }));
onClick("drill-hint", () => {
  count(false);
  offer(asked);
  pointAt([[linesFor(asked)[0][asked.history.length], "best"]]);
});

modes.set("drill", {
  enter() {
    showBar(null);
    [isCounted, skipped] = [true, 0];
    return nextCard();
  },
  leave() {
    working.next();
    pointAt([]);
  },
});
