// The page's words, in the language that was chosen or else in the browser's.

import { ask } from "./api.js";
import { settings } from "./memory.js";

/** @import {Phrase, Piece, ShownValue} from "./types.js" */
/** @typedef {Record<string, string | number | boolean | Phrase[] | undefined>} Arguments */

export const { language, languages, messages } = await ask("words", [settings.get("language", ""), ...navigator.languages]);
const plurals = new Intl.PluralRules(language);

/** @param {Arguments[string]} value @returns {string} */
function written(value) {
  if (Array.isArray(value)) return value.map(tell).join(", ");
  return typeof value === "boolean" ? (value ? "yes" : "no") : String(value);
}

/** @type {(pieces: Piece[], args: Arguments) => string} */
const filled = (pieces, args) => pieces.map((piece) => wordsOf(piece, args)).join("");

/** @type {(piece: Piece, args: Arguments) => string} */
function wordsOf(piece, args) {
  if (typeof piece === "string") return piece;
  if ("argument" in piece) return written(args[piece.argument]);
  const [value, { variants, usual }] = [args[piece.by], piece];
  const byPlural = typeof value === "number" ? variants[plurals.select(value)] : undefined;
  return filled(variants[written(value)] ?? byPlural ?? variants[usual], args);
}

/** Gives the message of this name. @type {(id: string, args?: Arguments) => string} */
export const t = (id, args = {}) => filled(messages[id], args);

/** Words what mylly has said. @param {Phrase} phrase */
export const tell = ({ id, args }) => t(id, args);

/** @type {(value: number, digits: number) => string} */
export const decimal = (value, digits) => value.toLocaleString(language, { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** Such as `win in 3` or `+0.35`. @param {ShownValue} worth */
export function worthText({ cp, value, plies, curse }) {
  if (cp !== undefined) return `${cp < 0 ? "−" : "+"}${decimal(Math.abs(cp) / 100, 2)}`;
  return plies ? t(`value-${value}-in`, { count: Math.ceil(plies / 2) }) : t(`value-${curse ?? value}`);
}

/** Puts each message in the place of its name in braces. @param {Node} root */
function translate(root) {
  const walker = document.createTreeWalker(root);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node instanceof HTMLTemplateElement) translate(node.content);
    for (const part of node instanceof Element ? node.attributes : [node]) {
      if (part.nodeValue?.includes("{")) part.nodeValue = part.nodeValue.replaceAll(/\{([\w-]+)\}/g, (_, id) => t(id));
    }
  }
}

document.documentElement.lang = language;
translate(document.body);
