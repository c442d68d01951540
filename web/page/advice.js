// The engine's side of the analysis board: the bar, the lines, and the table of moves.

import { button, byId, element } from "../board/dom.js";
import { Gone, Latest, hello, lineOf, stream } from "./api.js";
import { hardness, looksOf, trapOf } from "./badges.js";
import { field, isCalledOff, messageOf, report, say } from "./controls.js";
import { rememberedBox } from "./memory.js";
import { solveOffers } from "./solve.js";
import { pointAt, showBar, showValues } from "./stage.js";
import { t, tell, worthText } from "./words.js";

/** @import {Advice, Candidate, Snapshot, ShownValue} from "./types.js" */

const SHOWN_LINES = 3;

const thinking = new Latest();
export const isOn = rememberedBox(byId("advice-on"), true);
export const engine = field("advice-engine");
engine.append(new Option("mylly", ""), ...hello.engines.map((name) => new Option(name, name)));
engine.hidden = !hello.engines.length;

/** The move that the pointer is over, and the best. */
const arrows = { tried: "", best: "" };
let isPressed = false;

const drawArrows = () => pointAt([[arrows.best, "best"], [arrows.tried, "tried"]]);

/** The side that is ahead, or would win but for a draw by rule. @type {(state: Snapshot, worth: ShownValue) => string} */
function leader({ turn }, { cp, value, curse }) {
  const isMover = cp === undefined ? value === "win" || curse === "cursed-win" : cp > 0;
  return isMover === (turn === "white") ? t("white") : t("black");
}

/** @type {(state: Snapshot, worth: ShownValue) => string} */
function standing(state, worth) {
  const [side, { cp, value, plies, curse }] = [leader(state, worth), worth];
  if (curse) return t("drawn-by-curse", { side });
  // Words change less often than figures, and a screen reader reads out each change.
  if (cp !== undefined) return Math.abs(cp) < 30 ? t("about-level") : value === "draw" ? t("stands-better", { side }) : t("probably-winning", { side });
  return value === "draw" ? t("drawn-at-best") : plies ? t("wins-in", { side, count: Math.ceil(plies / 2) }) : t("wins-at-best", { side });
}

/** @param {Advice} advice */
function certainty({ worth, solved }) {
  if (solved) return t("all-exact");
  return worth?.exact ? t("partly-exact") : worth && worth.cp === undefined ? t("proved") : t("all-estimated");
}

/** @type {(move: string, className: string, play: (move: string) => void, ...cells: (Node | string)[]) => HTMLElement} */
function row(move, className, play, ...cells) {
  const node = button(className, () => play(move), ...cells);
  node.dataset.move = move;
  for (const [kind, tried] of [["pointerenter", move], ["pointerleave", ""]]) {
    node.addEventListener(kind, () => {
      arrows.tried = tried;
      drawArrows();
    });
  }
  return node;
}

/** @param {ShownValue} worth */
const pill = (worth) => element("span", looksOf(worth), worth.curse ? t(`short-${worth.curse}`) : worthText(worth));

/** @type {(id: string, rows: HTMLElement[]) => void} */
function fill(id, rows) {
  const focused = [...byId(id).children].findIndex((it) => it === document.activeElement);
  byId(id).replaceChildren(...rows);
  rows[focused]?.focus({ preventScroll: true });
}

/** @type {(state: Snapshot, advice: Advice, play: (move: string) => void) => void} */
function showAdvice(state, advice, play) {
  const { worth, depth, done, solved, unscored } = advice;
  const moves = [...advice.moves];
  // Among equal draws, those that set the opponent most problems come first. Where all is solved,
  // the search does not break their ties, since a row must not move from under the pointer.
  /** @type {(one: Candidate, other: Candidate) => number} */
  const hardestFirst = (one, other) => hardness(other) - hardness(one) || (solved ? one.move.localeCompare(other.move) : 0);
  for (let start = 0, end = 0; start < moves.length; start = end = Math.max(end, start + 1)) {
    while (moves[end]?.exact && moves[end].value === "draw" && moves[end].curse === moves[start].curse) end++;
    moves.splice(start, end - start, ...moves.slice(start, end).toSorted(hardestFirst));
  }
  if (worth) {
    showBar(state.turn === "white" ? advice.height : -advice.height, standing(state, worth));
    const detail = `${t("side-to-move", { side: t(state.turn) })}. ${worth.curse ? t("curse-explained") : certainty(advice)}`;
    say({ headline: standing(state, worth), detail, actions: solved ? [] : solveOffers(state.rules.text) });
  }
  byId("advice-depth").textContent = solved ? t("legend-exact") : depth ? t("depth", { depth, done }) : done ? "" : t("thinking");
  showValues(moves);
  arrows.best = worth && moves[0] && (moves[0].value !== "draw" || !solved || moves[1]?.value !== "draw") ? moves[0].move : (unscored?.[0] ?? "");
  drawArrows();
  // A row that is replaced between the press and the release would lose its click.
  if (isPressed) return;
  const lines = advice.moves.filter(({ pv }) => pv.length).map((it) => ({ pv: it.pv, value: pill(it) }));
  if (unscored) lines.unshift({ pv: unscored, value: element("span", "worth estimate", t("no-score")) });
  fill("advice-lines", lines.slice(0, SHOWN_LINES).map(({ pv, value }) => row(pv[0], "line", play, value, element("span", "pv", pv.join("  ")))));
  fill("advice-moves", moves.map((it) => row(it.move, "candidate", play, element("strong", "", it.move), pill(it), trapCell(it))));
}

/** @param {Candidate} candidate */
function trapCell(candidate) {
  const [losing, replies] = trapOf(candidate).split("/");
  const words = losing ? t("replies-lose", { losing, replies }) : candidate.trap ? t("no-reply-loses") : "";
  const cell = element("span", "trap", words);
  cell.style.setProperty("--share", String(hardness(candidate)));
  return cell;
}

export function stopAdvice() {
  const signal = thinking.next();
  arrows.best = arrows.tried = byId("advice-depth").textContent = "";
  for (const id of ["advice-lines", "advice-moves"]) byId(id).replaceChildren();
  showValues([]);
  drawArrows();
  return signal;
}

/** @type {(state: Snapshot, play: (move: string) => void) => Promise<void>} */
export async function advise(state, play) {
  const signal = stopAdvice();
  if (state.ending) {
    showBar(isOn.checked ? ({ white: 1, black: -1 }[state.status.split(" ")[0]] ?? 0) : null, tell(state.ending));
    return say({ headline: tell(state.ending) });
  }
  const plain = { headline: t("side-to-move", { side: t(state.turn) }) };
  if (!isOn.checked) showBar(null);
  if (!isOn.checked || document.hidden) return say(plain);
  // Most answers come at once, and a headline in between would only flicker.
  const waiting = setTimeout(() => {
    if (signal.aborted) return;
    say(plain);
    // The bar still has the last position's value, and some engines never give a score.
    showBar(null);
    byId("advice-depth").textContent ||= t("thinking");
  }, 300);
  try {
    for await (const advice of stream("advise", { line: { ...lineOf(state), goes_on: true }, engine: engine.value || null, brief: false }, signal)) {
      if (advice.worth) clearTimeout(waiting);
      showAdvice(state, advice, play);
    }
  } catch (error) {
    clearTimeout(waiting);
    if (error instanceof Gone || isCalledOff(error)) return report(error);
    showBar(null);
    byId("advice-depth").textContent = "";
    say({ headline: t("engine-stopped"), detail: `${messageOf(error)}.`, tone: "bad", actions: [[t("try-again"), () => advise(state, play)]] });
  }
}

byId("analyse-panel").addEventListener("pointerdown", () => (isPressed = true));
for (const kind of ["pointerup", "pointercancel"]) addEventListener(kind, () => (isPressed = false));
