// The strips above and below the board: each side's name, hand and clock.

import { byId, element } from "../board/dom.js";
import { t } from "./words.js";

/** @import {ClockView, RecordJson, Snapshot} from "./types.js" */
/** @typedef {Snapshot["turn"]} Colour */

/** @type {Colour[]} */
export const COLOURS = ["white", "black"];
export const SIDES = COLOURS.map((it) => t(it));

/** The names that mylly gives to players are stored in English. @param {string} name */
export function nameOf(name) {
  const level = /^mylly level (\d+)$/.exec(name)?.[1];
  return level ? t("mylly-level", { level }) : name === "Human" ? t("human") : name;
}

/**
 * The names for a record's seats. Two people are both saved as `Human`, which would not tell them apart.
 * @param {?Pick<RecordJson, "white" | "black">} record
 */
export function namesOf(record) {
  const names = [record?.white ?? SIDES[0], record?.black ?? SIDES[1]];
  return names.every((name) => name === "Human") ? SIDES : names.map(nameOf);
}

/** @type {(side: number, part: string) => HTMLElement} */
export const ofSeat = (side, part) => /** @type {HTMLElement} */ (byId(`${COLOURS[side]}-seat`).querySelector(part));

/** @type {(state: Snapshot, names: string[], below: number) => void} */
export function showSeats(state, names, below) {
  for (const [side, colour] of COLOURS.entries()) {
    const [seat, { hand, men, phase }] = [byId(`${colour}-seat`), state[colour]];
    seat.classList.toggle("below", side === below);
    seat.classList.toggle("to-move", state.turn === colour && !state.ending);
    ofSeat(side, ".name").textContent = names[side];
    ofSeat(side, ".count").textContent = hand ? t("in-hand", { count: hand }) : t("men-left", { count: men.length, flying: phase === "flying" });
    const tray = ofSeat(side, ".hand");
    while (tray.children.length > hand) tray.lastElementChild?.remove();
    while (tray.children.length < hand) tray.append(element("i", `stone ${colour}`));
  }
}

/** @param {number} left In milliseconds. */
function clockFace(left) {
  const seconds = Math.floor(left / 1000);
  const face = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return left < 10_000 ? `${face}.${Math.floor(left / 100) % 10}` : face;
}

let ticker = 0;

/**
 * The server keeps the time. This only counts down from what it said at `heardAt`.
 * @type {(clock: ?ClockView, heardAt?: number) => void}
 */
export function showClocks(clock, heardAt = 0) {
  const tick = () => {
    for (const [side, colour] of COLOURS.entries()) {
      const face = Object.assign(ofSeat(side, ".clock"), { hidden: !clock });
      if (!clock) continue;
      // A game whose server has gone will go on from the times of its last move.
      const isRunning = clock.running === colour && Boolean(byId("gone").hidden);
      const spent = isRunning ? Math.max(0, performance.now() - heardAt - clock.delay) : 0;
      const left = Math.max(0, clock.left[side] - spent);
      face.textContent = clockFace(left);
      face.classList.toggle("running", isRunning);
      face.classList.toggle("low", left < 10_000);
    }
  };
  clearInterval(ticker);
  tick();
  if (clock?.running) ticker = setInterval(tick, 100);
}
