// Setting up a position by hand. The field with its text is the truth, which the board and the other
// fields write to. The server says whether it can be played.

import { byId } from "../board/dom.js";
import { Latest, hello, stateOf } from "./api.js";
import { field, isCalledOff, messageOf, onClick, say } from "./controls.js";
import { tab } from "./memory.js";
import { goTo, modes, unpack } from "./modes.js";
import { rulesField } from "./rule-book.js";
import { COLOURS } from "./seats.js";
import { show, showBar } from "./stage.js";
import { recordOfState } from "./tree.js";
import { t, tell } from "./words.js";

/** @import {Colour} from "./seats.js" */
/** @import {Snapshot} from "./types.js" */

const checking = new Latest();
const rules = rulesField("setup");
const form = /** @type {HTMLFormElement} */ (byId("setup-form"));
const text = field("setup-text");
/** What is on the board, which may be no position at all. @type {Snapshot} */
let draft;
/** The last change of the rules, which may have yet to put the hands right. @type {Promise<unknown>} */
let adjusting = Promise.resolve();

/** @param {string} name */
const radios = (name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name));

/** @param {?string} start */
const stateAt = (start) => stateOf({ rules: rules.get(), start, moves: [] }, checking.next());

/** Shows a refusal on the form. @param {() => unknown} work */
async function attempt(work) {
  try {
    await work();
    byId("setup-error").textContent = "";
  } catch (error) {
    if (!isCalledOff(error)) byId("setup-error").textContent = `${messageOf(error)}.`;
  }
}

/** The counters and the regional fields, which follow the hands in the text, stay as they are. */
function positionText() {
  const letter = (/** @type {string} */ point) => (draft.white.men.includes(point) ? "W" : draft.black.men.includes(point) ? "B" : ".");
  const ranks = [..."7654321"].map((rank) => draft.board.points.flatMap(({ name }) => (name[1] === rank ? letter(name) : [])).join(""));
  const [quiet = "0", number = "1", ...more] = draft.position.split(" ").slice(4).filter((it) => !it.startsWith("marks="));
  const marks = draft.marks.length ? [`marks=${draft.marks.join("+")}`] : [];
  return [ranks.join("/"), draft.turn[0], draft.white.hand, draft.black.hand, quiet, number, ...more, ...marks].join(" ");
}

/** @param {Snapshot} state */
function display(state) {
  draft = { ...structuredClone(state), history: [], ending: null };
  radios("turn").value = draft.turn;
  for (const colour of COLOURS) field(`setup-${colour}`).valueAsNumber = draft[colour].hand;
  text.value = draft.position;
  tab.set("setup", draft);
  show({ state: draft, onPoint });
  say({ headline: t("setup-headline"), detail: state.ending ? `${t("setup-over")} ${tell(state.ending)}.` : t("setup-task") });
}

/** Writes the draft as text, and has that checked. */
async function edited() {
  if (!draft.white.hand && !draft.black.hand) draft.marks = [];
  // Whether a side flies is not known until the position is.
  for (const colour of COLOURS) draft[colour].phase = "sliding";
  display({ ...draft, position: positionText() });
  const { position } = draft;
  const checked = await stateAt(position);
  if (text.value === position) display(checked);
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
  return attempt(edited);
}

/** A side that is placing has as many more men in hand as the new rules give it. @param {boolean} isNewPreset */
async function changeRules(isNewPreset) {
  const fresh = await stateOf({ rules: rules.get(), start: null, moves: [] });
  if (text.value !== draft.position) return display(await stateAt(text.value));
  const more = Number(fresh.rules.switches.Men) - Number(draft.rules.switches.Men);
  for (const colour of COLOURS) draft[colour].hand &&= Math.max(0, draft[colour].hand + more);
  draft = { ...draft, board: fresh.board, rules: fresh.rules };
  if (isNewPreset) draft = { ...draft, marks: [], position: draft.position.split(" ").slice(0, 6).join(" ") };
  return edited();
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("change", ({ target }) => {
  if (target === text) return attempt(async () => display(await stateAt(text.value)));
  if (target === field("setup-preset") || target === field("setup-switches")) return (adjusting = attempt(() => changeRules(target === field("setup-preset"))));
  if (target instanceof HTMLInputElement && target.name === "brush") return undefined;
  draft.turn = /** @type {Colour} */ (radios("turn").value);
  for (const colour of COLOURS) draft[colour].hand = Math.max(0, Math.min(99, Math.trunc(field(`setup-${colour}`).valueAsNumber) || 0));
  return attempt(edited);
});
onClick("setup-start", () => attempt(async () => display(await stateAt(null))));
onClick("setup-clear", () => {
  draft = { ...draft, position: "", white: { ...draft.white, men: [], hand: 0 }, black: { ...draft.black, men: [], hand: 0 } };
  return attempt(edited);
});
onClick("setup-cancel", () => goTo("analyse"));
onClick("setup-done", async () => {
  await adjusting;
  await attempt(async () => goTo("analyse", { record: recordOfState(await stateAt(text.value)), isWork: true }));
});

modes.set("setup", {
  async enter() {
    showBar(null);
    byId("setup-error").textContent = "";
    /** @type {Snapshot} */
    const state = unpack("setup") ?? tab.get("setup", null) ?? (await stateOf({ rules: hello.rules, start: null, moves: [] }, checking.next()));
    rules.set(state.rules.text);
    display(state);
  },
  leave: () => void checking.next(),
});
