// The dialog that begins a game, or changes its players.

import { byId } from "../board/dom.js";
import { hello } from "./api.js";
import { dialog, field, messageOf, onClick } from "./controls.js";
import { rulesField } from "./rule-book.js";

/** @import {Line, Player, Table} from "./types.js" */
/** @typedef {{line: Line, players: Player[], clock: ?string, pace: number}} Terms */

/** @type {Record<number, string>} */
const RANKS = { 0: "beginner", 6: "casual", 12: "strong", 20: "full strength" };
const choosers = [field("white-player"), field("black-player")];
const rules = rulesField("new");

/** @type {(text: string, player: Player) => HTMLOptionElement} */
const option = (text, player) => new Option(text, JSON.stringify(player));

for (const chooser of choosers) {
  const guests = hello.engines.map((name, guest) => option(name, { guest })).slice(1);
  const levels = Array.from({ length: hello.levels + 1 }, (_, level) => option(`mylly level ${level}${RANKS[level] ? ` (${RANKS[level]})` : ""}`, { level }));
  chooser.append(option("A person", "person"), ...guests, ...levels);
}

/** @type {(terms: Terms) => Promise<unknown>} */
let onChosen;
/** @type {Line | undefined} */
let position;

/**
 * @param {Table} table The game so far, whose terms are offered again.
 * @param {(terms: Terms) => Promise<unknown>} then
 * @param {{from?: Line, playersOnly?: boolean}} [more]
 */
export function chooseTerms(table, then, { from, playersOnly = false } = {}) {
  [onChosen, position] = [then, from];
  for (const [side, chooser] of choosers.entries()) chooser.value = JSON.stringify(table.players[side]);
  const [seconds, increment] = (table.clock?.control ?? "300+3").split("+").map(Number);
  [field("new-minutes").valueAsNumber, field("new-increment").valueAsNumber] = [seconds / 60, increment];
  field("new-timed").checked = Boolean(table.clock);
  field("new-pace").value = String(table.pace);
  rules.set(table.state.rules.text);
  byId("new-title").textContent = playersOnly ? "Players" : from ? "Play from this position" : "New game";
  byId("new-start").textContent = playersOnly ? "Go on" : "Start";
  byId("new-rules").hidden = playersOnly || Boolean(from);
  byId("new-times").hidden = playersOnly;
  byId("new-error").textContent = "";
  showClockFields();
  dialog("new-dialog").showModal();
}

function showClockFields() {
  for (const id of ["new-minutes", "new-increment"]) field(id).disabled = !field("new-timed").checked;
}

byId("new-solve").hidden = hello.tables;
field("new-timed").addEventListener("change", showClockFields);
onClick("new-swap", () => ([choosers[0].value, choosers[1].value] = [choosers[1].value, choosers[0].value]));
byId("new-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const clock = `${field("new-minutes").valueAsNumber * 60}+${field("new-increment").valueAsNumber}`;
  try {
    await onChosen({
      line: position ?? { rules: rules.get(), start: null, moves: [] },
      players: choosers.map((chooser) => JSON.parse(chooser.value)),
      clock: field("new-timed").checked ? clock : null,
      pace: Number(field("new-pace").value),
    });
    dialog("new-dialog").close();
  } catch (error) {
    byId("new-error").textContent = messageOf(error);
  }
});
