// The dialog that begins a game, or changes its players.

import { byId } from "../board/dom.js";
import { hello } from "./api.js";
import { dialog, field, messageOf, onClick } from "./controls.js";
import { rulesField, showRules } from "./rule-book.js";
import { canSolve } from "./solve.js";
import { t } from "./words.js";

/** @import {GameLine, GameView, NewGame, Player} from "./types.js" */

/** @type {Record<number, string>} */
const RANKS = { 0: t("rank-beginner"), 6: t("rank-casual"), 12: t("rank-strong"), 20: t("rank-full") };
const choosers = [field("white-player"), field("black-player")];
const rules = rulesField("new");

/** @type {(text: string, player: Player) => HTMLOptionElement} */
const option = (text, player) => new Option(text, JSON.stringify(player));

for (const chooser of choosers) {
  const others = hello.engines.map((engine) => option(engine, { engine }));
  const levels = Array.from({ length: hello.levels + 1 }, (_, level) => option(`${t("mylly-level", { level })}${RANKS[level] ? ` (${RANKS[level]})` : ""}`, { level }));
  chooser.append(option(t("a-person"), "person"), ...others, ...levels);
}

/** @type {(newGame: NewGame) => Promise<unknown>} */
let onChosen;
/** @type {GameLine | undefined} */
let position;

/**
 * @param {GameView} view The game so far, whose settings are offered again.
 * @param {(newGame: NewGame) => Promise<unknown>} then
 * @param {{from?: GameLine, playersOnly?: boolean}} [more]
 */
export function chooseNewGame(view, then, { from, playersOnly = false } = {}) {
  [onChosen, position] = [then, from];
  for (const [side, chooser] of choosers.entries()) chooser.value = JSON.stringify(view.players[side]);
  const [seconds, increment] = (view.clock?.control ?? "300+3").split("+").map(Number);
  [field("new-minutes").valueAsNumber, field("new-increment").valueAsNumber] = [seconds / 60, increment];
  field("new-timed").checked = Boolean(view.clock);
  field("new-pace").value = String(view.pace);
  rules.set(view.state.rules.text);
  byId("new-title").textContent = playersOnly ? t("players") : from ? t("play-from-here") : t("new-game");
  byId("new-start").textContent = playersOnly ? t("go-on") : t("start");
  byId("new-rules").hidden = playersOnly || Boolean(from);
  byId("new-solve").hidden = !canSolve(view.state.rules.text);
  byId("new-times").hidden = playersOnly;
  byId("new-error").textContent = "";
  showClockFields();
  dialog("new-dialog").showModal();
  // On a small screen `autofocus` would scroll the title away.
  byId("new-start").focus({ preventScroll: true });
  dialog("new-dialog").scrollTop = 0;
}

function showClockFields() {
  for (const id of ["new-minutes", "new-increment"]) field(id).disabled = !field("new-timed").checked;
}

onClick("new-read", () => showRules(rules.get()).catch((error) => (byId("new-error").textContent = messageOf(error))));
field("new-timed").addEventListener("change", showClockFields);
onClick("new-swap", () => ([choosers[0].value, choosers[1].value] = [choosers[1].value, choosers[0].value]));
byId("new-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const clock = `${field("new-minutes").valueAsNumber * 60}+${field("new-increment").valueAsNumber}`;
  try {
    await onChosen({
      line: position ?? { rules: rules.get(), start: null, moves: [] },
      players: [JSON.parse(choosers[0].value), JSON.parse(choosers[1].value)],
      clock: field("new-timed").checked ? clock : null,
      pace: Number(field("new-pace").value),
    });
    dialog("new-dialog").close();
  } catch (error) {
    byId("new-error").textContent = messageOf(error);
  }
});
