// In the package this stands in for the page's `words.js`, of which the board needs only these.

/** @type {Record<string, string>} */
const WORDS = { "point-place": "place here", "point-take": "take him", "point-reach": "move here", "point-move": "can move" };

/** @type {(id: string) => string} */
export const t = (id) => WORDS[id];
