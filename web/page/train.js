// Train: puzzles, which carry their solutions, and endings, which the engine defends.

import { byId } from "../board/dom.js";
import { sameTurn } from "../board/moves.js";
import { Latest, ask, briefAdvice, hello, lineOf, stateAfter, stateOf } from "./api.js";
import { enable, onClick, say } from "./controls.js";
import { settings, tab } from "./memory.js";
import { goTo, modes } from "./modes.js";
import { COLOURS, SIDES } from "./seats.js";
import { canSolve } from "./solve.js";
import { bringBoardIntoView, pause, pointAt, show, showBar, task } from "./stage.js";
import { recordOfState } from "./tree.js";
import { t, tell } from "./words.js";

/** @import {Status} from "./controls.js" */
/** @import {Puzzle, PuzzleChoice, Snapshot, Topic} from "./types.js" */
/** @typedef {Puzzle["solution"]} Solution */

/** How long a move stands on the board before it is answered or taken back. */
const PAUSE_MS = 450;

const working = new Latest();
const form = /** @type {HTMLFormElement} */ (byId("train-form"));
const [topic, level] = ["topic", "level"].map((name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name)));
/** @type {Puzzle} */
let puzzle;
/** @type {Snapshot} */
let state;
let side = 0;
const score = tab.get("score", { solved: 0, tried: 0, isCounted: false });

/** What is left of the solution after the whole turns of `at`. @param {Snapshot} at */
function solutionAt(at) {
  /** @type {Solution | undefined} */
  let solution = puzzle.solution;
  for (const [index, { move }] of at.history.entries()) {
    if (index % 2 === 0 && !(at.open && index + 1 === at.history.length)) solution = entryFor(solution, move)?.[1]?.then;
  }
  return solution ?? {};
}

/** @type {(solution: Solution | undefined, move: string) => [string, Solution[string]] | undefined} */
const entryFor = (solution, move) => Object.entries(solution ?? {}).find(([right]) => sameTurn(right, move));

function goal() {
  const steps = new Set(Object.keys(puzzle.solution).map((move) => move.split("x")[0])).size;
  const left = (puzzle.moves ?? 0) - Math.floor(state.history.length / 2);
  return t(`goal-${puzzle.goal}`, { count: puzzle.goal === "finish" ? left : steps });
}

/** Only the first try at a puzzle counts. @param {boolean} [isSolved] */
function count(isSolved) {
  if (isSolved !== undefined && !score.isCounted) Object.assign(score, { solved: score.solved + Number(isSolved), tried: score.tried + 1, isCounted: true });
  tab.set("score", score);
  byId("train-score").textContent = score.tried ? t("score", score) : "";
}

/** @type {(next: Snapshot, canMove: boolean) => void} */
function draw(next, canMove) {
  state = next;
  show({ state, below: side, names: SIDES.map((name, index) => (index === side ? t("you") : name)), onPart: canMove ? play : undefined });
  enable("train-hint", canMove);
}

/** @type {(next: Snapshot, status?: Partial<Status>) => void} */
function offer(next, status) {
  draw(next, true);
  if (!next.open) tab.set("puzzle", { puzzle, moves: lineOf(next).moves });
  const length = puzzle.goal === "ending" && !next.history.length ? ` ${t("best-play-takes", { count: puzzle.moves ?? 0 })}` : "";
  say({ headline: goal(), detail: `${t("you-are", { side: SIDES[side] })} ${task(next)}${length}`, ...status });
}

/** @type {(headline: string, detail: string, isSolved: boolean) => void} */
function end(headline, detail, isSolved) {
  count(isSolved);
  say({ headline, detail, tone: isSolved ? "good" : "bad", actions: [isSolved ? [t("next-puzzle"), fetchPuzzle] : [t("start-again"), () => begin(puzzle, [])]] });
}

/** @type {(tried: Snapshot, why: string, signal: AbortSignal) => Promise<void>} */
async function takeBack(tried, why, signal) {
  count(false);
  const status = { headline: t(why, { move: tried.history.at(-1)?.move, sure: true }), tone: /** @type {const} */ ("bad") };
  say(status);
  await pause(PAUSE_MS, signal);
  const before = await stateOf(lineOf(tried, tried.history.length - 1), signal);
  state = before;
  offer(before, { ...status, detail: `${t("try-again")}. ${goal()}.` });
}

/** @param {string} part */
async function play(part) {
  const [signal, solution] = [working.next(), solutionAt(state)];
  const next = await stateAfter(state, part, signal);
  if (next.open) return offer(next);
  draw(next, false);
  if (puzzle.goal === "ending") return defend(next, signal);
  const entry = entryFor(solution, next.history.at(-1)?.move ?? "");
  if (!entry) return takeBack(next, { hold: "move-loses", win: "move-drops-win", finish: "move-too-slow" }[puzzle.goal], signal);
  if (!entry[1]) return end(t("solved"), next.ending ? `${tell(next.ending)}.` : t(puzzle.goal === "hold" ? "move-holds" : "move-wins", { move: entry[0] }), true);
  await pause(PAUSE_MS, signal);
  offer(await stateAfter(next, entry[1].reply, signal), { tone: "good" });
}

/** @param {Snapshot} last */
function finish(last) {
  const isWon = last.status.startsWith(COLOURS[side]);
  end(isWon ? t("you-have-won") : t("win-has-gone"), last.ending ? `${tell(last.ending)}.` : "", isWon);
}

/** @type {(position: Snapshot, signal: AbortSignal) => Promise<void>} */
async function defend(position, signal) {
  if (position.ending) return finish(position);
  const [advice] = await Promise.all([briefAdvice(lineOf(position), signal), pause(PAUSE_MS, signal)]).catch(async (error) => {
    if (!signal.aborted) offer(await stateOf(lineOf(position, position.history.length - 1), signal));
    throw error;
  });
  const [{ worth }, [best]] = [advice, advice.moves];
  if (worth && worth.cp === undefined && worth.value !== "loss") return takeBack(position, worth.value === "win" ? "move-loses" : "move-drops-win", signal);
  const next = await stateAfter(position, best.move, signal);
  if (next.ending) {
    draw(next, false);
    return finish(next);
  }
  offer(next, best.plies ? { detail: t("you-win-in", { count: Math.floor(best.plies / 2) }) } : {});
}

async function hint() {
  const begun = state.open ? (state.history.at(-1)?.move ?? "") : "";
  count(false);
  if (puzzle.goal === "ending") return pointAt([[(await briefAdvice(lineOf(state), working.next())).moves[0].move, "best"]]);
  const right = Object.keys(solutionAt(state));
  const fitting = right.find((move) => move.startsWith(begun));
  if (!fitting) offer(await stateOf(lineOf(state, state.history.length - 1), working.next()));
  pointAt([[fitting ?? right[0], "best"]]);
}

/** @type {(chosen: Puzzle, moves: string[]) => Promise<void>} */
async function begin(chosen, moves) {
  const first = await stateOf({ rules: "standard", start: chosen.position, moves }, working.next());
  [puzzle, side] = [chosen, COLOURS.indexOf(first.turn)];
  pointAt([]);
  bringBoardIntoView();
  offer(first);
}

async function fetchPuzzle() {
  const choice = /** @type {Omit<PuzzleChoice, "number">} */ ({ topic: topic.value, level: level.value });
  const counter = `puzzle-${choice.topic}-${choice.level}`;
  const number = settings.get(counter, Math.floor(Math.random() * 1e9));
  settings.set("training", choice);
  settings.set(counter, number + 1);
  const chosen = await ask("puzzle", { ...choice, number }, working.next());
  score.isCounted = false;
  count();
  await begin(chosen, []);
}

({ topic: topic.value, level: level.value } = settings.get("training", { topic: "placing", level: "easy" }));

/** An ending is offered only if mylly knows all its values. */
function showTopics() {
  for (const radio of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name=topic]"))) {
    radio.disabled = !hello.topics.includes(/** @type {Topic} */ (radio.value));
    if (radio.disabled && radio.checked) topic.value = "placing";
  }
  const [words, solve] = /** @type {HTMLElement[]} */ ([...byId("train-source").children]);
  solve.hidden = !canSolve("standard");
  words.textContent = `${hello.tables ? t("puzzles-from-tables") : t("puzzles-built-in")} ${solve.hidden ? "" : t("puzzles-solve")}`;
}

onClick("train-learn", () => goTo("learn"));
form.addEventListener("change", fetchPuzzle);
onClick("train-next", fetchPuzzle);
onClick("train-hint", hint);
onClick("train-again", () => begin(puzzle, []));
onClick("train-analyse", () => goTo("analyse", { record: recordOfState(state), turns: Infinity }));

modes.set("train", {
  enter() {
    showBar(null);
    count();
    showTopics();
    const kept = tab.get("puzzle", /** @type {?{puzzle: Puzzle, moves: string[]}} */ (null));
    return kept && hello.topics.includes(kept.puzzle.topic) ? begin(kept.puzzle, kept.moves) : fetchPuzzle();
  },
  leave() {
    working.next();
    pointAt([]);
  },
});
