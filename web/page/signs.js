// The signs that annotators give a move, by PGN's numbers for them.

/** A move has at most one of each group. @type {Record<number, string>[]} */
const GROUPS = [
  { 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□" },
  { 10: "=", 13: "∞", 14: "+=", 15: "=+", 16: "±", 17: "∓", 18: "+−", 19: "−+" },
  { 146: "N" },
];

/** @type {Record<number, string>} */
export const SIGNS = Object.assign({}, ...GROUPS);

/** The text that follows a move. @param {number[]} glyphs */
export const signsOf = (glyphs) => glyphs.map((it, index) => (index || it > 6 ? " " : "") + (SIGNS[it] ?? `$${it}`)).join("");

/** Takes `glyph` away, or else puts it in the place of the others of its group. @type {(glyphs: number[], glyph: number) => number[]} */
export function toggled(glyphs, glyph) {
  const others = glyphs.filter((it) => !GROUPS.some((group) => it in group && glyph in group));
  return glyphs.includes(glyph) ? others : [...others, glyph].toSorted((one, other) => one - other);
}
