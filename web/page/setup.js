// Setting up a position by hand. The server says whether it can be played.

import { byId } from "../board/dom.js";
import { Latest, hello, stateOf } from "./api.js";
import { enable, field, isCalledOff, messageOf, onClick, say } from "./controls.js";
import { tab } from "./memory.js";
import { goTo, modes, unpack } from "./modes.js";
import { rulesField } from "./rule-book.js";
import { COLOURS } from "./seats.js";
import { show, showBar } from "./stage.js";
import { recordOfState } from "./tree.js";

/** @import {Colour} from "./seats.js" */
/** @import {Snapshot} from "./types.js" */

const checking = new Latest();
const rules = rulesField("setup");
const form = /** @type {HTMLFormElement} */ (byId("setup-form"));
/** What is on the board, which may be no position at all. @type {Snapshot} */
let draft;
/** @type {?Snapshot} */
let checked = null;

/** @param {string} name */
const radios = (name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name));

function positionText() {
  const letter = (/** @type {string} */ point) => (draft.white.men.includes(point) ? "W" : draft.black.men.includes(point) ? "B" : ".");
  const ranks = [..."7654321"].map((rank) => draft.board.points.flatMap(({ name }) => (name[1] === rank ? letter(name) : [])).join(""));
  const marks = draft.marks.length ? ` 0 1 marks=${draft.marks.join()}` : "";
  return `${ranks.join("/")} ${draft.turn[0]} ${draft.white.hand} ${draft.black.hand}${marks}`;
}

async function check() {
  if (!draft.white.hand && !draft.black.hand) draft.marks = [];
  draft = { ...draft, position: positionText(), history: [], ending: null };
  // Whether a side flies is not known until the position is.
  for (const colour of COLOURS) draft[colour].phase = "sliding";
  tab.set("setup", draft);
  show({ state: draft, onPoint });
  field("setup-text").value = draft.position;
  enable("setup-done", (checked = null));
  const headline = "Set up a position";
  try {
    checked = await stateOf({ rules: rules.get(), start: draft.position, moves: [] }, checking.next());
    say({ headline, detail: checked.ending ? `The game is over here. ${checked.ending}.` : "Click a point to put a man on it, and again to take him off." });
    enable("setup-done", checked);
  } catch (error) {
    if (!isCalledOff(error)) say({ headline, detail: `${messageOf(error)}.`, tone: "warn" });
  }
}

/** A man comes out of his side's hand while it has any, so the count stays right. @param {string} point */
function onPoint(point) {
  const [brush, owner] = [radios("brush").value, COLOURS.find((colour) => draft[colour].men.includes(point))];
  draft.marks = draft.marks.filter((it) => it !== point);
  for (const colour of COLOURS) {
    const side = (draft[colour] = { ...draft[colour], men: draft[colour].men.filter((it) => it !== point) });
    if (colour === brush && colour !== owner) [side.men, side.hand] = [[...side.men, point], Math.max(0, side.hand - 1)];
    else if (colour === owner && side.hand) side.hand++;
  }
  return load(draft, rules.get());
}

/** @type {(state: Snapshot, text?: string) => Promise<void>} */
function load(state, text = state.rules.text) {
  draft = structuredClone(state);
  rules.set(text);
  radios("turn").value = draft.turn;
  for (const colour of COLOURS) field(`setup-${colour}`).valueAsNumber = draft[colour].hand;
  return check();
}

/** @param {?string} start */
const stateAt = (start) => stateOf({ rules: rules.get(), start, moves: [] });

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("change", async ({ target }) => {
  if (target === field("setup-text")) return load(await stateAt(field("setup-text").value));
  if (target === field("setup-preset") || target === field("setup-switches")) {
    const fresh = await stateAt(null);
    const isEmpty = COLOURS.every((colour) => !draft[colour].men.length);
    return load(isEmpty ? fresh : { ...draft, marks: [], board: fresh.board, rules: fresh.rules });
  }
  draft.turn = /** @type {Colour} */ (radios("turn").value);
  for (const colour of COLOURS) draft[colour].hand = Math.max(0, Math.min(99, Math.trunc(field(`setup-${colour}`).valueAsNumber) || 0));
  return check();
});
onClick("setup-start", async () => load(await stateAt(null)));
onClick("setup-clear", () => load({ ...draft, white: { ...draft.white, men: [], hand: 0 }, black: { ...draft.black, men: [], hand: 0 } }));
onClick("setup-cancel", () => goTo("analyse"));
onClick("setup-done", () => checked && goTo("analyse", { record: recordOfState(checked), turns: 0, isWork: true }));

modes.set("setup", {
  async enter() {
    showBar(null);
    await load(unpack("setup") ?? tab.get("setup", null) ?? (await stateOf({ rules: hello.rules, start: null, moves: [] }, checking.next())));
  },
  leave: () => void checking.next(),
});
