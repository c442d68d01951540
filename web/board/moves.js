// The spelling of points and moves, and their shapes on the board. None of this is a rule.

import { shape } from "./dom.js";

/** @typedef {{x: number, y: number}} Place In steps of the grid, from the top left. */

/** @type {(point: string) => Place} */
export const placeOf = (point) => ({ x: point.charCodeAt(0) - 97, y: 7 - Number(point[1]) });

/** @type {(from: Place, to: Place) => number} */
export const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/** @type {(from: Place, to: Place, length: number) => Place} */
export function toward(from, to, length) {
  const share = length / distance(from, to);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** @type {(move: string) => {source?: string, target?: string, captures: string[]}} */
export function spell(move) {
  const [step, ...captures] = move.split("x");
  const points = step.split("-").filter(Boolean);
  return { source: points.at(-2), target: points.at(-1), captures };
}

/**
 * Whether two texts are one turn, whatever the order of its captures.
 * @type {(one: string, other: string) => boolean}
 */
export function sameTurn(one, other) {
  const [[step, ...taken], [otherStep, ...otherTaken]] = [one.split("x"), other.split("x")];
  return step === otherStep && taken.length === otherTaken.length && taken.every((it) => otherTaken.includes(it));
}

/** @param {string} point */
export function cross(point, reach = 0.17) {
  const { x, y } = placeOf(point);
  return `M${x - reach} ${y - reach}l${2 * reach} ${2 * reach}m0 ${-2 * reach}l${-2 * reach} ${2 * reach}`;
}

/**
 * A ring for a placement or an arrow for a slide, and a cross on each man taken.
 * @type {(move: string, kind: string) => SVGElement}
 */
export function drawMove(move, kind) {
  const { source, target, captures } = spell(move);
  const group = shape("g", { class: `move ${kind}`, "data-move": move });
  if (source && target) {
    const [from, to] = [placeOf(source), placeOf(target)];
    const [start, neck] = [toward(from, to, 0.2), toward(to, from, 0.3)];
    const [dx, dy] = [(to.y - neck.y) * 0.7, (neck.x - to.x) * 0.7];
    const head = `M${to.x} ${to.y}L${neck.x + dx} ${neck.y + dy}L${neck.x - dx} ${neck.y - dy}Z`;
    group.append(shape("path", { d: `M${start.x} ${start.y}L${neck.x} ${neck.y}` }), shape("path", { class: "head", d: head }));
  } else if (target) {
    const { x, y } = placeOf(target);
    group.append(shape("circle", { cx: x, cy: y, r: 0.4 }));
  }
  group.append(shape("path", { d: captures.map((point) => cross(point)).join("") }));
  return group;
}
