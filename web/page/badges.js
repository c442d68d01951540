// The value of each legal move, written on the board.

import { put } from "../board/board.js";
import { element } from "../board/dom.js";
import { placeOf, spell, toward } from "../board/moves.js";
import { decimal, t } from "./words.js";

/** @import {Candidate, Snapshot, ShownValue} from "./types.js" */

/** @param {ShownValue} worth */
export const looksOf = (worth) => `worth ${worth.exact ? "exact" : "estimate"} ${worth.value}`;

/** @param {Candidate} candidate */
export const trapOf = ({ trap }) => (trap?.losing ? `${trap.losing}${trap.unknown ? "+" : ""}/${trap.replies}` : "");

/** @param {Candidate} candidate */
export const hardness = ({ trap }) => (trap ? trap.losing / trap.replies : 0);

/** @param {ShownValue} worth */
function shortly({ cp, value, plies, curse }) {
  if (cp !== undefined) return `${cp < 0 ? "−" : "+"}${decimal(Math.abs(cp) / 100, Math.abs(cp) < 995 ? 1 : 0)}`.replace(/^.(0.0)$/, "$1");
  if (curse) return `=${curse === "cursed-win" ? t("badge-win") : t("badge-loss")}`;
  return value === "draw" ? "=" : `${t(`badge-${value}`)}${plies ? Math.ceil(plies / 2) : ""}`;
}

/** @type {(state: Snapshot, move: string) => boolean} */
function followsRoad({ board }, move) {
  const { source = "", target = "" } = spell(move);
  return board.lines.some((line) => line.includes(source) && line.includes(target) && [source, target].includes(line[1]));
}

/**
 * A slide's value stands on its road. Where men fly, or may be placed too, each man shows his best
 * move, and all of them once he is picked up.
 * @type {(state: Snapshot, candidates: Candidate[], selected: ?string) => HTMLElement[]}
 */
export function badges(state, candidates, selected) {
  const onRoads = !selected && state.parts.every((part) => followsRoad(state, part));
  const hardest = Math.max(...candidates.map(hardness));
  /** @type {Map<string, HTMLElement>} */
  const shown = new Map();
  for (const candidate of candidates) {
    const { source, target, captures } = spell(candidate.move);
    if (selected && source !== selected) continue;
    const takeable = captures.filter((point) => state.parts.includes(`x${point}`));
    for (const point of target ? [selected ? target : (source ?? target)] : takeable) {
      const key = onRoads ? `${source}-${target}` : point;
      if (shown.has(key)) continue;
      const place = onRoads && target ? toward(placeOf(point), placeOf(target), 0.64) : placeOf(point);
      const isHardest = hardest > 0 && hardness(candidate) === hardest;
      const trap = trapOf(candidate) ? [element("small", "", trapOf(candidate))] : [];
      const pill = element("span", `${looksOf(candidate)} ${isHardest ? "hardest" : ""}`, shortly(candidate), ...trap);
      const badge = put(element("div", `spot badge ${onRoads ? "on-road" : ""}`, pill), place);
      badge.dataset.for = key;
      shown.set(key, badge);
    }
  }
  return [...shown.values()];
}
