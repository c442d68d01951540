// Play: the server's one game, which every tab follows.

import { byId } from "../board/dom.js";
import { sameTurn } from "../board/moves.js";
import { Latest, ask, briefAdvice, lineOf, stateOf, stream } from "./api.js";
import { enable, onClick, report, say } from "./controls.js";
import { exportRecord } from "./files.js";
import { rememberedBox } from "./memory.js";
import { goTo, modes, unpack } from "./modes.js";
import { listMoves } from "./move-list.js";
import { chooseNewGame } from "./new-game.js";
import { chooseSaved } from "./opener.js";
import { playStatus } from "./play-status.js";
import { titleOf } from "./rule-book.js";
import { COLOURS, SIDES, nameOf, showClocks } from "./seats.js";
import { bringBoardIntoView, pointAt, show, showBar } from "./stage.js";
import { lineFrom, pathTo, recordOfState, treeOf } from "./tree.js";
import { t, worthText } from "./words.js";

/** @import {Status} from "./controls.js" */
/** @import {Action, GameView, NewGame, Snapshot} from "./types.js" */

/** An estimate must fall this far on the bar, which runs from -1 to 1, to be called a blunder. */
const BLUNDER_FALL = 0.25;

const [following, browsing, advising] = [new Latest(), new Latest(), new Latest()];
const warns = rememberedBox(byId("play-warn"), false);
/** @type {GameView} */
let view;
let [heardAt, isShown] = [0, false];
/** An earlier position that is being looked at. @type {?Snapshot} */
let past = null;
/** A hint, a warning or a question, which stands until the person acts. @type {?Status} */
let remark = null;

/** Whether something has happened that matters more than a warning. @param {GameView} game */
const hasNews = ({ ending, trouble, notice }) => Boolean(ending ?? trouble ?? notice);

/** @param {GameView} next */
function hear(next) {
  // This tab's own actions are heard twice: as their answer, and as news.
  if (view && next.version <= view.version) return;
  heardAt = performance.now();
  if (next.game !== view?.game) {
    forgetRemark();
    if (isShown) bringBoardIntoView();
  }
  // A warning outlasts the engine's reply, and nothing else.
  if (remark?.tone !== "warn" || hasNews(next) || next.state.history.length < view.state.history.length) remark = null;
  if (next.game !== view?.game || next.state.history.length <= (past?.history.length ?? 0)) past = null;
  view = next;
  draw();
}

function forgetRemark() {
  advising.next();
  remark = null;
}

/** @param {Action} action */
async function act(action) {
  forgetRemark();
  browsing.next();
  past = null;
  hear(await ask("act", { version: view.version, action }));
}

/** @param {NewGame} newGame */
const begin = async (newGame) => hear(await ask("begin", newGame));

const changePlayers = () => chooseNewGame(view, ({ players }) => act({ players }), { playersOnly: true });
const review = async () => goTo("review", await ask("played"));
const isPersonsTurn = () => view.result === "*" && view.players[COLOURS.indexOf(view.state.turn)] === "person";

function draw() {
  if (!isShown) return;
  const { state, players, result } = view;
  const people = players.map((player) => player === "person");
  const names = view.names.map((name, side) => (name !== "Human" ? nameOf(name) : people[1 - side] ? SIDES[side] : t("you")));
  const isOver = result !== "*";
  show({
    state: past ?? state,
    names,
    below: people[1] && !people[0] ? 1 : 0,
    result: isOver && !past ? result : "",
    onPart: isPersonsTurn() && !past ? move : undefined,
  });
  showClocks(view.clock, heardAt);
  const actions = { goOn: () => act("continue"), changePlayers, review, rematch, comeBack: () => browse(Infinity), exportGame };
  say((past ? null : remark) ?? playStatus(view, names, past, actions));

  const root = treeOf(recordOfState(state));
  listMoves(byId("play-moves"), root, lineFrom(root)[(past ?? state).history.length], (node) => browse(pathTo(node).length));
  byId("play-title").textContent = titleOf(state.rules.text);
  byId("play-saved").textContent = view.unsaved ? t("not-saved") : view.saved ? t("saved") : "";
  byId("play-saved").classList.toggle("unsaved", Boolean(view.unsaved));
  const hasMoved = state.history.some(({ side }) => people[COLOURS.indexOf(side)] || !people.includes(true));
  enable("play-undo", hasMoved || (isOver && !state.ending));
  enable("play-hint", isPersonsTurn() && !past);
  enable("play-resign", !isOver && people.includes(true));
  enable("play-pause", !isOver && !view.paused && (view.clock || !people.includes(true)));
  enable("play-players", !isOver);
  enable("play-review", state.history.length);
}

async function exportGame() {
  const [white, black] = view.names;
  return exportRecord(await ask("played").catch(() => ({ ...recordOfState(view.state), white, black, result: view.result })), "game");
}

function rematch() {
  const { state, players, clock, pace } = view;
  return begin({ line: lineOf(state, 0), players: [players[1], players[0]], clock: clock?.control ?? null, pace });
}

/** @param {string} part */
async function move(part) {
  const { state } = view;
  const turns = state.history.length - Number(state.open);
  forgetRemark();
  /** @type {GameView} */
  const next = await ask("act", { version: view.version, action: { move: part } });
  hear(next);
  if (warns.checked && !next.state.open && next.result === "*") warn(next.state, turns).catch(report);
}

/** @type {(state: Snapshot, turns: number) => Promise<void>} */
async function warn(state, turns) {
  const { moves } = await briefAdvice(lineOf(state, turns), advising.next());
  const [best, played] = [moves[0], moves.find((it) => sameTurn(it.move, state.history[turns].move))];
  if (!played || played.value === best.value || hasNews(view)) return;
  const isSure = played.cp === undefined && best.cp === undefined;
  if (!isSure && best.height - played.height < BLUNDER_FALL) return;
  remark = {
    headline: t(played.value === "loss" ? "move-loses" : "move-drops-win", { move: played.move, sure: isSure }),
    detail: t(best.value === "win" ? "could-win" : "could-hold", { sure: best.cp === undefined }),
    tone: "warn",
    actions: [[t("take-it-back"), () => act("undo")], [t("play-on"), dismiss]],
  };
  draw();
}

function dismiss() {
  forgetRemark();
  draw();
}

async function hint() {
  const { version, state } = view;
  const [best] = (await briefAdvice(lineOf(state), advising.next())).moves;
  if (version !== view.version || !best || past) return;
  const worth = t(best.cp === undefined ? "hint-exact" : "hint-estimate", { value: worthText(best) });
  remark = { headline: t("try-move", { move: best.move }), detail: worth, tone: "good" };
  draw();
  pointAt([[best.move, "best"]]);
}

function offerToEnd() {
  /** @type {NonNullable<Status["actions"]>} */
  const draws = view.players.every((player) => player === "person") ? [[t("agree-a-draw"), () => act("draw")]] : [];
  past = null;
  const mover = COLOURS.indexOf(view.state.turn);
  const side = SIDES[view.players[mover] === "person" ? mover : 1 - mover];
  remark = { headline: t("resign-question", { side }), actions: [[t("resign"), () => act("resign")], ...draws, [t("play-on"), dismiss]] };
  draw();
}

/** @param {number} wanted */
async function browse(wanted) {
  const [turns, signal] = [Math.max(0, wanted), browsing.next()];
  past = turns < view.state.history.length ? await stateOf(lineOf(view.state, turns), signal) : null;
  draw();
}

/** A hidden tab lets go of its connection, since a browser has only six for one server. */
async function follow() {
  const signal = following.next();
  if (!isShown || document.hidden) return;
  // The server ends each stream after a while, and sooner if many windows have to take turns.
  let wait = 250;
  try {
    for await (const next of stream("follow", null, signal)) {
      hear(next);
      const from = unpack("play");
      if (from) chooseNewGame(view, begin, { from });
    }
  } catch (error) {
    wait = 2000;
    report(error);
  }
  setTimeout(() => signal.aborted || follow(), wait);
}

document.addEventListener("visibilitychange", follow);
onClick("play-new", () => chooseNewGame(view, begin));
onClick("play-undo", () => act("undo"));
onClick("play-hint", hint);
onClick("play-resign", offerToEnd);
onClick("play-pause", () => act("pause"));
onClick("play-players", changePlayers);
onClick("play-analyse", async () => goTo("analyse", { record: await ask("played"), turns: (past ?? view.state).history.length }));
onClick("play-review", review);
onClick("play-games", () => chooseSaved(async (id) => hear(await ask("resume", id))));
byId("open-dialog").addEventListener("close", bringBoardIntoView);

modes.set("play", {
  enter() {
    isShown = true;
    showBar(null);
    if (view) draw();
    return follow();
  },
  leave() {
    isShown = false;
    for (const work of [following, browsing, advising]) work.next();
    showClocks(null);
    pointAt([]);
  },
  step: (turns) => browse((past ?? view.state).history.length + turns),
});
