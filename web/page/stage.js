// The board with all that is round it, which every screen fills in its own way.

import { Board } from "../board/board.js";
import { byId, element } from "../board/dom.js";
import { spell } from "../board/moves.js";
import { stateAfter } from "./api.js";
import { badges } from "./badges.js";
import { report } from "./controls.js";
import { Points } from "./points.js";
import { titleOf } from "./rule-book.js";
import { COLOURS, SIDES, ofSeat, showSeats } from "./seats.js";
import { knock } from "./sound.js";
import { t } from "./words.js";

/** @import {Candidate, Snapshot} from "./types.js" */

/**
 * @typedef {object} Show
 * @property {Snapshot} state
 * @property {string[]} [names]
 * @property {number} [below] The side that sits at the bottom.
 * @property {string} [result] To write in the middle.
 * @property {(part: string) => Promise<unknown>} [onPart] Without it, nothing can be moved.
 * @property {(point: string) => void} [onPoint] Takes every click, for setting up.
 */

let isFromHand = true;
const board = new Board(byId("board"), (side) => (isFromHand ? ofSeat(side, ".hand > :last-child") : null));
const [values, centre, inscription] = [element("div", "badges"), element("div", "centre"), element("span", "")];
values.ariaHidden = centre.ariaHidden = "true";
board.root.prepend(element("div", "inscription", inscription));
board.root.append(centre);
export const points = new Points(board);
board.root.append(values);

/** @type {Show | undefined} */
let shown;
/** @type {Candidate[]} */
let candidates = [];
/** The part that is on the board already, though the server has yet to answer. */
let anticipated = "";

export const shownState = () => shown?.state;

/** @param {Show} next */
export function show(next) {
  const { state, names = SIDES, below = 0, result = "" } = next;
  const [before, last] = [shown?.state, state.history.at(-1)];
  const isNew = before?.position !== state.position || before.history.length !== state.history.length;
  const mills = last?.call ? state[last.side].mills.filter((mill) => mill.includes(last.target ?? "")) : [];
  board.draw({ lines: state.board.lines, men: COLOURS.map((it) => state[it].men), marks: state.marks, mills, last: last?.move });
  showSeats(state, names, below);
  inscription.textContent = titleOf(state.rules.text);
  if (isNew) {
    showValues([]);
    board.point([]);
  }
  const call = result ? result.replaceAll("1/2", "½").replace("-", "–") : called(last?.call);
  if (isNew || centre.textContent !== call) centre.replaceChildren(...(call ? [element("span", result ? "result" : "call", call)] : []));
  if (isNew && last && before && [0, 1].includes(state.history.length - before.history.length)) {
    if (last.call && !before.open) knock(520, 660, 780);
    else if (!anticipated) knock(210);
    byId("spoken").textContent = `${t(last.side)} ${spoken(last.move)}. ${call}`;
  }
  [shown, anticipated] = [next, ""];
  board.root.dataset.turn = state.turn;
  board.root.dataset.position = state.position;
  offer(next, next.onPart ? state.parts : []);
}

/** @param {?string} [call] */
const called = (call) => (call ? t(`call-${call.replace(" ", "-")}`) : "");

/** On a phone, the buttons under the board may have scrolled it away. */
export function bringBoardIntoView() {
  if (byId("stage").getBoundingClientRect().top < 0) scrollTo(0, 0);
}

/** Lets a move stand on the board. @type {(milliseconds: number, signal: AbortSignal) => Promise<void>} */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}

/** Takes no more moves for the screen that is being left. */
export function freeze() {
  if (shown) offer((shown = { state: shown.state }), []);
}

/** @param {string} move */
function spoken(move) {
  const { source, target, captures } = spell(move);
  const step = source ? t("spoken-move", { source, target }) : target && t("spoken-place", { target });
  const taking = captures.length ? t("spoken-take", { points: captures.join(", ") }) : "";
  return step && taking ? t("both", { one: step, other: taking }) : step || taking;
}

/** @type {(show: Show, parts: string[]) => void} */
function offer({ state, onPoint }, parts) {
  const ownerOf = (/** @type {string} */ point) => COLOURS.find((colour) => state[colour].men.includes(point));
  board.root.classList.toggle("editing", Boolean(onPoint));
  points.offer({
    points: state.board.points.map(({ name }) => name),
    parts,
    describe: (point) => t(`point-${ownerOf(point) ?? (state.marks.includes(point) ? "barred" : "empty")}`),
    onPart: play,
    onSelect: () => showValues(candidates),
    onOther(point, selected) {
      if (onPoint) return onPoint(point);
      const step = selected ? `${selected}-${point}` : state.marks.includes(point) && point;
      const tried = state.removals ? ownerOf(point) && `x${point}` : !ownerOf(point) && step;
      // The server says why not, such as that the man stands in a mill.
      if (tried && parts.length) stateAfter(state, tried).catch(report);
    },
  });
}

/**
 * Moves the man at once, and leaves what follows from it to the server.
 * @type {(part: string, wasDragged: boolean) => void}
 */
function play(part, wasDragged) {
  const current = shown;
  if (!current?.onPart) return;
  const [{ state }, { source, target, captures }] = [current, spell(part)];
  const men = COLOURS.map((colour) => {
    const kept = state[colour].men.filter((point) => point !== source && point !== captures[0]);
    return colour === state.turn && target ? [...kept, target] : kept;
  });
  isFromHand = !wasDragged;
  board.draw({ lines: state.board.lines, men, marks: state.marks, last: state.open ? state.history.at(-1)?.move + part : part });
  [isFromHand, anticipated] = [true, part];
  board.point([]);
  showValues([]);
  offer(current, []);
  knock(210);
  current.onPart(part).catch((error) => {
    report(error);
    if (shown === current) show(current);
  });
}

/** @param {[move: string, kind: string][]} moves */
export const pointAt = (moves) => board.point(moves);

/** @param {Candidate[]} best The best first. */
export function showValues(best) {
  candidates = best;
  values.replaceChildren(...(shown && best.length ? badges(shown.state, best, points.selected) : []));
}

/**
 * @param {?number} height From -1 to 1, seen from White, or `null` for no bar.
 * @param {string} [text]
 */
export function showBar(height, text = "") {
  const bar = byId("bar");
  bar.classList.toggle("unused", height === null);
  bar.style.setProperty("--share", String(((height ?? 0) + 1) / 2));
  bar.ariaValueNow = String(height ?? 0);
  bar.ariaValueText = bar.title = text;
}

/** What the side to move has to do, for somebody who does not know the game. @param {Snapshot} state */
export function task({ removals, parts, turn, history, open, ...state }) {
  if (removals) {
    const { cause, count } = removals;
    // Only a settlement counts the mills, and no board is full after one.
    const isSettled = state.rules.switches.PlacingMill === "settlement";
    const why = { step: called(open ? history.at(-1)?.call : ""), board: isSettled ? t("removal-settled") : t("removal-full"), own: t("removal-no-mills"), block: t("removal-blocked") };
    return `${why[cause]} ${t(cause === "own" ? "task-give-up" : "task-take", { count })}`.trim();
  }
  const { phase } = state[turn];
  if (phase === "placing") return t("task-place", { slides: parts.some((it) => it.includes("-")) });
  return phase === "flying" ? t("task-fly") : t("task-slide");
}

for (const [side, colour] of COLOURS.entries()) {
  ofSeat(side, ".hand").addEventListener("pointerdown", (event) => shown?.state.turn === colour && points.dragFromHand(event, colour));
}
