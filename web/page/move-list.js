// The moves of a game in two columns, with comments and variations between them.

import { button, element } from "../board/dom.js";
import { signsOf } from "./signs.js";
import { alternativesTo, lineFrom } from "./tree.js";

/** @import {Node} from "./tree.js" */

/** These are for programs, as `[%clk 0:05:00]` is. */
const COMMANDS = /\[%[^\]]*\]/g;
/** What a match writes on every move: `book`, or a score, a depth and a time such as `+0.31/12 0.048s`. */
const MATCH_NOTE = /^(?:book|(?:[+-]M?[\d.]+)?\/\d+(?: [\d.]+s)?|(?:[+-]M?[\d.]+ )?[\d.]+s)$/;

/** @param {Node} node */
const isBlacks = (node) => node.label.endsWith("...");

/** @param {(string | undefined)[]} comments */
function shownComments(...comments) {
  const text = comments.join(" ").replaceAll(COMMANDS, "").trim();
  return text ? [element("span", "comment", text)] : [];
}

/** @type {(list: HTMLElement, root: Node, current: Node, onPick: (node: Node) => void) => void} */
export function listMoves(list, root, current, onPick) {
  /** @type {(node: Node, prefix: string) => HTMLElement} */
  const moveButton = (node, prefix) => {
    const sign = signsOf(node.glyphs);
    const looks = `${isBlacks(node) ? "blacks" : "whites"} ${node.glyphs.includes(4) ? "blunder" : node.glyphs.includes(2) ? "slip" : ""}`;
    const move = button(looks, () => onPick(node), prefix + node.move + sign);
    const note = MATCH_NOTE.test(node.comment) ? node.comment : "";
    if (note) move.append(Object.assign(element("small", "note", note.split(" ")[0]), { title: note }));
    const ariaLabel = `${node.label} ${node.move}${sign} ${note}`.trim();
    Object.assign(move, { ariaLabel, ariaCurrent: String(node === current), tabIndex: node === current ? 0 : -1 });
    return move;
  };
  /** @type {(node: Node) => HTMLElement[]} */
  const asides = (node) => {
    const hasOwnRow = node.comment && (node === root || !MATCH_NOTE.test(node.comment));
    return [...shownComments(hasOwnRow ? node.comment : ""), ...alternativesTo(node).flatMap((it) => [variation(it), ...shownComments(it.outro)])];
  };
  /** @type {(first: Node) => HTMLElement} */
  const variation = (first) => {
    const words = lineFrom(first).flatMap((node) => {
      const isCutOff = node === first || (node.parent && alternativesTo(node.parent).length);
      const prefix = isCutOff || !isBlacks(node) ? `${node.label} ` : "";
      return [...shownComments(node.intro, node.lead), moveButton(node, prefix), ...asides(node)];
    });
    return element("div", "variation", ...words);
  };

  const rows = asides(root).length ? [element("div", "aside", ...asides(root))] : [];
  /** @type {?HTMLElement} */
  let openRow = null;
  for (const node of lineFrom(root.children[0])) {
    for (const comment of shownComments(node.intro, node.lead)) {
      rows.push(element("div", "aside", comment));
      openRow = null;
    }
    if (!openRow || !isBlacks(node)) rows.push((openRow = element("div", "row", element("span", "number", node.label.replaceAll(".", "")))));
    openRow.append(moveButton(node, ""));
    const more = asides(node);
    if (more.length) rows.push(element("div", "aside", ...more));
    if (more.length || isBlacks(node)) openRow = null;
  }
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...rows);
  const shown = /** @type {?HTMLElement} */ (list.querySelector("[aria-current=true]"));
  // `scrollIntoView` would scroll the page too, and take the board off a phone's screen.
  list.scrollTop = shown ? shown.offsetTop - list.clientHeight / 2 : 0;
  if (hadFocus) shown?.focus({ preventScroll: true });
}
