// What the browser stores of a learner: the findings of his games, and the puzzles that come back.

import { t } from "./words.js";

/**
 * @typedef {object} Card
 * @property {string} rules
 * @property {string} position
 * @property {string} origin The game or the file that it comes from.
 * @property {string[][]} lines The solutions. With none, the engine is asked.
 * @property {string[]} [unclear] First moves that the estimates cannot judge.
 * @property {"exact" | "estimate" | "author"} [basis] What the solutions rest on.
 * @property {string} [played] The mistake that was made here.
 * @property {number} streak How many times in a row it was solved at the first try.
 * @property {string} due The day on which it comes back, such as `2026-12-30`.
 */
/**
 * @typedef {object} Finding One game, from the learner's side.
 * @property {string} opening A key that is the same for openings that mirror each other.
 * @property {string} moves The first moves.
 * @property {string} rules
 * @property {number} side
 * @property {boolean} isExact
 * @property {Record<string, [moves: number, mistakes: number]>} phases
 */
/** @typedef {{version: number, player: string, games: Record<string, Finding>, cards: Card[]}} Progress */

const KEY = "mylly-progress";
const VERSION = 1;
/** A card comes back after so many days, by its streak. */
const INTERVALS = [1, 3, 7, 21, 60];

/** The local date so many days from now. */
export function day(later = 0) {
  const date = new Date();
  return new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate() + later)).toISOString().slice(0, 10);
}

/** What this release cannot read is refused, so that it is never written over. @returns {Progress} */
export function readProgress() {
  const stored = JSON.parse(localStorage.getItem(KEY) ?? "null") ?? { version: VERSION, player: "", games: {}, cards: [] };
  if (stored.version !== VERSION) throw new Error(t("progress-newer"));
  return stored;
}

/** It is read afresh for each change, since another tab may have made one. @param {(progress: Progress) => void} change */
export function changeProgress(change) {
  const progress = readProgress();
  change(progress);
  try {
    localStorage.setItem(KEY, JSON.stringify(progress));
  } catch {
    throw new Error(t("progress-unstored"));
  }
}

export const forgetProgress = () => localStorage.removeItem(KEY);

/** The move counters make no other puzzle of a position. @param {Pick<Card, "rules" | "position">} card */
const keyOf = ({ rules, position }) => `${rules} ${position.split(" ").toSpliced(4, 2).join(" ")}`;

/** A mistake that is made again is due again. @type {(progress: Progress, cards: Omit<Card, "streak" | "due">[]) => void} */
export function addCards(progress, cards) {
  const known = new Map(progress.cards.map((it) => [keyOf(it), it]));
  for (const card of cards) if (card.played || !known.has(keyOf(card))) known.set(keyOf(card), { ...card, streak: 0, due: day() });
  progress.cards = [...known.values()];
}

/** @type {(card: Card, change: (stored: Card) => Partial<Card>) => void} */
export function changeCard(card, change) {
  changeProgress(({ cards }) => {
    const stored = cards.find((it) => keyOf(it) === keyOf(card));
    if (stored) Object.assign(stored, change(stored));
  });
}

/** @type {(card: Card, isSolved: boolean) => void} */
export function schedule(card, isSolved) {
  changeCard(card, (stored) => {
    const streak = isSolved ? stored.streak + 1 : 0;
    return { streak, due: day(INTERVALS[Math.min(streak, INTERVALS.length - 1)]) };
  });
}

/** What has waited longest comes first. */
export const dueCards = () => readProgress().cards.filter(({ due }) => due <= day()).toSorted((one, other) => one.due.localeCompare(other.due));
