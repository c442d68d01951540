// A game as a tree of variations, and as the record that the server reads and writes.

import { sameTurn } from "../board/moves.js";

/** @import {GameLine, RecordJson, MoveJson, Snapshot} from "./types.js" */

/**
 * @typedef {object} Node
 * @property {string} move Empty at the root.
 * @property {string} label Such as `12.` or `12...`.
 * @property {number[]} glyphs
 * @property {string} comment
 * @property {string} [intro] The comment that opens the variation which this move begins.
 * @property {string} [lead] The comment between the move's number and the move.
 * @property {string} [outro] The comment that follows the variation which this move begins.
 * @property {Node} [replaces] The first move of another variation, in whose brackets this one stood.
 * @property {?Node} parent
 * @property {Node[]} children The main line first.
 */

/** @type {(parent: Node, move: MoveJson) => Node} */
export function attach(parent, { move, label = "", glyphs = [], comment = "", intro, lead, outro }) {
  /** @type {Node} */
  const node = { move, label, glyphs, comment, intro, lead, outro, parent, children: [] };
  parent.children.push(node);
  return node;
}

/** @type {(parent: Node, line: MoveJson[], replaces?: Node) => void} */
function grow(parent, line, replaces) {
  for (const move of line) {
    const node = Object.assign(attach(parent, move), { replaces });
    for (const variation of move.variations ?? []) grow(parent, variation, placeAmongSiblings(node) ? node : undefined);
    [parent, replaces] = [node, undefined];
  }
}

/** @param {Pick<RecordJson, "moves" | "comment">} record */
export function treeOf({ moves, comment = "" }) {
  /** @type {Node} */
  const root = { move: "", label: "", glyphs: [], comment, parent: null, children: [] };
  grow(root, moves);
  return root;
}

/** @type {(state: Snapshot) => RecordJson} */
export const recordOfState = ({ rules, start, history, labels }) => ({
  version: 1,
  rules: rules.text,
  start,
  moves: history.map(({ move }, index) => ({ move, label: labels[index] })),
});

/** `node`, and the main line after it. @param {Node | undefined} node */
export function lineFrom(node) {
  const line = [];
  for (; node; node = node.children[0]) line.push(node);
  return line;
}

/** The nodes from the first move down to `node`. @param {Node} node */
export function pathTo(node) {
  const path = [];
  for (; node.parent; node = node.parent) path.unshift(node);
  return path;
}

/** @param {Node} node */
export const placeAmongSiblings = (node) => node.parent?.children.indexOf(node) ?? 0;

/**
 * The variations that are written after `node`. In `1. d6 (1. f4 (1. a1))`, that of d6 is f4, and
 * that of f4 is a1. If f4 is deleted, or a1 is put before it, they belong to the main line's move.
 * @param {Node} node
 */
export function alternativesTo(node) {
  const siblings = node.parent?.children ?? [];
  return siblings.filter(({ replaces }, place) => place > 0 && node === (replaces && siblings.slice(0, place).includes(replaces) ? replaces : siblings[0]));
}

/** @type {(first: Node | undefined) => MoveJson[]} */
const movesFrom = (first) =>
  lineFrom(first).map((node) => {
    const { move, label, glyphs, comment, intro, lead, outro } = node;
    return { move, label, glyphs, comment, intro, lead, outro, variations: alternativesTo(node).map(movesFrom) };
  });

/** @param {MoveJson[]} moves */
const spelt = (moves) => moves.map(({ move }) => move).join();

/**
 * `original` with the tree for its moves. Its result holds only while its main line does.
 * @type {(original: RecordJson, root: Node) => RecordJson}
 */
export function recordOf({ version, white, black, tags, rules, start, result, moves: played }, root) {
  const moves = movesFrom(root.children[0]);
  return { version, white, black, tags, rules, start, comment: root.comment, moves, result: spelt(moves) === spelt(played) ? result : undefined };
}

/** @type {(record: RecordJson, node: Node) => GameLine} */
export const lineTo = ({ rules, start }, node) => ({ rules, start, moves: pathTo(node).map(({ move }) => move) });

/** @type {(node: Node, move: string) => Node | undefined} */
export const childBy = (node, move) => node.children.find((child) => sameTurn(child.move, move));

/** @type {(node: Node, turns: number) => Node} */
export function stepFrom(node, turns) {
  for (; turns < 0 && node.parent; turns++) node = node.parent;
  for (; turns > 0 && node.children.length; turns--) node = node.children[0];
  return node;
}

/** Makes the way to `node` the main line, but for its first `kept` moves. @type {(node: Node, kept?: number) => void} */
export function promote(node, kept = 0) {
  for (const step of pathTo(node).slice(kept)) step.parent?.children.unshift(...step.parent.children.splice(placeAmongSiblings(step), 1));
}

/** How deep the variations after `node` nest. @param {Node} node @returns {number} */
export const nesting = (node) => Math.max(0, ...lineFrom(node).flatMap((step) => alternativesTo(step).map((it) => 1 + nesting(it))));

/** The nearest line above or below the one that `node` is in. @type {(node: Node, by: number) => Node | undefined} */
export const neighbourOf = (node, by) => pathTo(node).flatMap((step) => step.parent?.children[placeAmongSiblings(step) + by] ?? []).at(-1);
