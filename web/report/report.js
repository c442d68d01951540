// Shows the games that html.rs embeds. Text from a record only ever becomes a text node.

import { Board } from "../board/board.js";
import { byId, element } from "../board/dom.js";
import { drawGraph, plyUnder } from "../board/graph.js";

/** @import {Frame, PlayedMove, ReviewView} from "../page/types.js" */

const SIDES = ["White", "Black"];

/** @type {ReviewView[]} */
const games = [...document.querySelectorAll('script[type="application/json"]')].map((script) =>
  JSON.parse(script.textContent ?? ""),
);
let game = games[0];
let ply = 0;
const drawing = new Board(byId("board"));

/** @param {PlayedMove} played */
const kindOf = (played) => (played.blame ? "mistake" : "played");

/** @type {(frame: Frame, tried?: string) => void} */
function drawBoard({ men, marks, played, options: [best] }, tried) {
  drawing.draw({ lines: game.lines, men, marks });
  drawing.point([[played?.move, played ? kindOf(played) : ""], [best?.move, "best"], [tried, "tried"]]);
}

/** @param {Frame} frame */
function describe({ label, side, standing, played, options: [best], line }) {
  const heading = best ? `${label} ${SIDES[side]} to move: ${standing} with best play` : game.summary[0];
  const lines = [element("p", "", element("strong", "", heading))];
  if (played) {
    const text = `Played ${played.move}${played.sign} (${played.text}) ${played.blame ?? ""}`;
    lines.push(element("p", `key ${kindOf(played)}`, text));
  }
  if (best) {
    const sequel = line.split(" ").slice(1).flatMap((move) => [" ", element("span", "quiet", move)]);
    lines.push(element("p", "key best", `Best ${best.move} (${best.text})`, ...sequel));
  }
  const comments = [ply === 0 ? game.comment : "", played?.comment ?? ""].filter(Boolean);
  byId("now").replaceChildren(...lines, ...comments.map((text) => element("p", "comment", text)));
}

/** @param {Frame} frame */
function listOptions(frame) {
  const buttons = frame.options.map(({ move, text, value }) => {
    const button = element("button", "", move, " ", element("span", value, text));
    button.ariaCurrent = String(move === frame.played?.move);
    button.addEventListener("click", () => {
      drawBoard(frame, move);
      byId("board").scrollIntoView({ block: "nearest" });
    });
    return button;
  });
  byId("options-title").hidden = !buttons.length;
  byId("options").replaceChildren(...buttons);
}

/** Keeps the place in the address, for a reload. */
function remember() {
  try {
    history.replaceState(null, "", `#${games.indexOf(game) + 1}-${ply}`);
  } catch {
    // A browser refuses this in a preview, and under a key that is held down.
  }
}

/** @param {number} wanted */
function show(wanted) {
  const end = game.frames.length - 1;
  ply = Math.max(0, Math.min(end, wanted));
  const frame = game.frames[ply];
  remember();
  drawBoard(frame);
  drawGraph(byId("graph"), game.frames, game.frames.flatMap(({ played }, index) => (played?.blame ? index : [])), ply);
  describe(frame);
  listOptions(frame);
  const hands = frame.hands.map((count, side) =>
    element("span", side === frame.side ? "to-move" : "", game.names[side], count ? `, ${count} in hand` : ""),
  );
  byId("hands").replaceChildren(...hands);
  for (const [index, button] of byId("moves").querySelectorAll("button").entries()) {
    button.ariaCurrent = String(index === ply);
  }
  for (const id of ["first", "back"]) byId(id).toggleAttribute("disabled", ply === 0);
  for (const id of ["forward", "last"]) byId(id).toggleAttribute("disabled", ply === end);
}

function listMoves() {
  /** @type {HTMLElement[]} */
  const rows = [];
  for (const [index, { label, side, played }] of game.frames.entries()) {
    if (!played) break;
    if (side === 0 || index === 0) rows.push(element("div", "", element("span", "quiet", label)));
    const look = `${SIDES[side].toLowerCase()} ${played.blame ? "marked" : ""}`;
    const button = element("button", look, played.move + played.sign);
    button.addEventListener("click", () => {
      show(index);
      byId("board").scrollIntoView({ block: "nearest" });
    });
    rows[rows.length - 1].append(button);
  }
  byId("moves").replaceChildren(...rows);
}

/** @type {(index: number, firstPly: number) => void} */
function openGame(index, firstPly) {
  game = games[index];
  chooser.selectedIndex = index;
  document.title = game.title;
  byId("title").textContent = game.title;
  byId("subtitle").textContent = game.subtitle;
  byId("decision").textContent = game.decision;
  byId("decisive").hidden = game.decisive === null;
  byId("summary").replaceChildren(...game.summary.map((text) => element("p", "", text)));
  listMoves();
  show(firstPly);
}

/** `#2-19` is the second game, after 19 turns. */
function openAddress() {
  const [number, turns] = location.hash.slice(1).split("-").map((part) => parseInt(part));
  openGame(games[number - 1] ? number - 1 : 0, turns || 0);
}

/** @type {[id: string, key: string, target: () => number][]} */
const STEPS = [
  ["first", "Home", () => 0],
  ["back", "ArrowLeft", () => ply - 1],
  ["forward", "ArrowRight", () => ply + 1],
  ["last", "End", () => Infinity],
  ["decisive", "d", () => game.decisive ?? ply],
];
for (const [id, , target] of STEPS) byId(id).addEventListener("click", () => show(target()));
document.addEventListener("keydown", (event) => {
  const step = STEPS.find(([, key]) => key === event.key);
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(step[2]());
});
byId("graph").addEventListener("click", (event) => show(plyUnder(byId("graph"), event, game.frames.length)));

const chooser = /** @type {HTMLSelectElement} */ (byId("games"));
for (const { title, subtitle } of games) chooser.add(new Option(`${title} (${subtitle})`));
chooser.hidden = games.length < 2;
chooser.addEventListener("change", () => openGame(chooser.selectedIndex, 0));
window.addEventListener("hashchange", openAddress);
openAddress();
byId("report").hidden = false;
