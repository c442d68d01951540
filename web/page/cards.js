// Makes puzzles of a reviewed game's mistakes, of a pack's solutions, and of bare positions.

import { briefAdvice } from "./api.js";
import { changeCard } from "./progress.js";
import { namesOf } from "./seats.js";
import { treeOf } from "./tree.js";

/** @import {Card, Finding} from "./progress.js" */
/** @import {Node} from "./tree.js" */
/** @import {Candidate, RecordJson, Reviewed} from "./types.js" */
/** @typedef {Omit<Card, "streak" | "due">} NewCard */

/** Estimates this near to the best on the bar, which runs from -1 to 1, are as good. */
const NEAR = 0.07;

/** @type {(record: RecordJson, reviewed: Reviewed, side: number) => {finding: Finding, cards: NewCard[]}} */
export function lessonsOf(record, { review: { frames }, verdicts, spans, opening }, side) {
  const { rules } = record;
  const moves = record.moves.slice(0, 2).map(({ move }) => move).join(" ");
  /** @type {Finding} */
  const finding = { opening: opening ?? moves, moves, rules, side, isExact: true, phases: {} };
  /** @type {NewCard[]} */
  const cards = [];
  for (const [index, { side: mover, played, label }] of frames.entries()) {
    if (mover !== side || !played) continue;
    const { position, phase, mistake } = verdicts[index];
    const counts = (finding.phases[phase] ??= [0, 0]);
    counts[0]++;
    finding.isExact &&= played.exact;
    // A mistake that no one move is blamed for counts, but makes no puzzle.
    if (mistake || spans.includes(index)) counts[1]++;
    // Nor does a third repetition, which is no mistake in a puzzle, since that has no past.
    if (!mistake || (index === record.moves.length - 1 && record.status?.includes("repetition"))) continue;
    const graded = (/** @type {string} */ word) => Object.keys(mistake.grades).filter((move) => mistake.grades[move].endsWith(word));
    const right = [...new Set([mistake.best_line[0], ...graded("right")])];
    const basis = Object.values(mistake.grades).every((it) => it === "right" || it === "wrong") ? "exact" : "estimate";
    const origin = [namesOf(record).join(" – "), record.tags?.Date, `${label} ${played.move}${played.sign}`].filter(Boolean).join(", ");
    cards.push({ rules, position, origin, lines: right.map((move) => [move]), unclear: graded("unclear"), basis, played: played.move });
  }
  return { finding, cards };
}

/** @param {Node} node @returns {string[][]} */
const linesAfter = ({ children }) => children.flatMap((it) => (it.children.length ? linesAfter(it) : [[]]).map((rest) => [it.move, ...rest]));

/** A puzzle is about its start, and any other record about its last position. @type {(record: RecordJson, isPuzzle: boolean, file: string) => NewCard} */
export function cardOf(record, isPuzzle, file) {
  const [{ rules, start }, origin] = [record, [record.tags?.Event ?? file, record.comment].filter(Boolean).join(": ")];
  return isPuzzle ? { rules, position: start, origin, lines: linesAfter(treeOf(record)), basis: "author" } : { rules, position: record.final ?? start, origin, lines: [] };
}

/** Asks the engine which moves keep a bare position's value. @type {(card: NewCard, signal: AbortSignal) => Promise<Partial<Card>>} */
async function solutionOf({ rules, position }, signal) {
  const { moves, solved } = await briefAdvice({ rules, start: position, moves: [] }, signal);
  const [best] = moves;
  // Every move keeps a loss. The best hold out longest, and with no distances that is a guess.
  const isLost = best.value === "loss" && best.cp === undefined;
  const isGuess = isLost && !best.plies;
  /** @param {Candidate} it */
  const keeps = (it) => it.value === best.value && (it.cp === undefined || best.height - it.height < NEAR);
  const right = isGuess ? [best] : moves.filter((it) => (isLost ? it.plies === best.plies : keeps(it)));
  const unclear = moves.filter((it) => !right.includes(it) && (isGuess || (it.cp !== undefined && best.height - it.height < 3 * NEAR)));
  return { lines: right.map(({ move }) => [move]), unclear: unclear.map(({ move }) => move), basis: solved && !isGuess ? "exact" : "estimate" };
}

/** Gives a card its solutions if it has none yet, and stores them. @type {(card: Card, signal: AbortSignal) => Promise<void>} */
export async function solveCard(card, signal) {
  if (card.lines.length) return;
  const solution = await solutionOf(card, signal);
  changeCard(Object.assign(card, solution), () => solution);
}
