// Shows the games that html.rs embeds. Text from a record only ever becomes a text node.

/**
 * @typedef {{move: string, value: string, verdict: string}} Choice
 * @typedef {{move: string, value: string, sign: string, blame: ?string, comment: string}} Played
 *
 * @typedef {object} Frame A position, and the move that was played in it. Pairs are White, Black.
 * @property {string} label The move number.
 * @property {number} side
 * @property {string[][]} men
 * @property {number[]} hands
 * @property {string} standing
 * @property {number} height From -1 to 1, seen from White.
 * @property {string} line
 * @property {Choice[]} options The best first.
 * @property {?Played} played
 *
 * @typedef {object} Game
 * @property {string} title
 * @property {string} subtitle
 * @property {string[]} names
 * @property {string} comment
 * @property {string} decision
 * @property {?number} decisive
 * @property {string[]} summary
 * @property {boolean} diagonals
 * @property {Frame[]} frames
 */

const SIDES = ["White", "Black"];
const POINTS = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split(" ");
const RINGS = "M0 0H600V600H0Z M100 100H500V500H100Z M200 200H400V400H200Z";
const SPOKES = "M300 0V200 M300 400V600 M0 300H200 M400 300H600";
const DIAGONALS = "M0 0L200 200 M600 0L400 200 M0 600L200 400 M600 600L400 400";

/** @type {Game[]} */
const games = [...document.querySelectorAll('script[type="application/json"]')].map((script) =>
  JSON.parse(script.textContent ?? ""),
);
let game = games[0];
let ply = 0;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

/** @type {(tag: string, attributes: Record<string, string | number>, text?: string) => Element} */
function shape(tag, attributes, text = "") {
  const node = document.createElementNS(byId("board").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.textContent = text;
  return node;
}

/** @param {string} point */
const centre = (point) => ({ cx: (point.charCodeAt(0) - 97) * 100, cy: (7 - Number(point[1])) * 100 });

/**
 * A ring for a placement or an arrow for a slide, and a cross on each man taken.
 * @type {(move: string, kind: string) => Element}
 */
function drawMove(move, kind) {
  const [step, ...taken] = move.split("x");
  const [from, to] = step.split("-").filter(Boolean).map(centre);
  const parts = taken.map(centre).map(({ cx, cy }) => `M${cx - 20} ${cy - 20}l40 40m0 -40l-40 40`);
  if (to) {
    const angle = Math.atan2(to.cy - from.cy, to.cx - from.cx);
    /** @param {number} turn */
    const barb = (turn) => `M${to.cx} ${to.cy}l${-34 * Math.cos(angle + turn)} ${-34 * Math.sin(angle + turn)}`;
    parts.push(`M${from.cx} ${from.cy}L${to.cx} ${to.cy}`, barb(0.55), barb(-0.55));
  } else if (from) {
    parts.push(`M${from.cx - 28} ${from.cy}a28 28 0 0 0 56 0a28 28 0 0 0 -56 0`);
  }
  return shape("path", { class: `move ${kind}`, d: parts.join(" "), "data-move": move });
}

/** @param {Played} played */
const kindOf = (played) => (played.blame ? "mistake" : "played");

/** @type {(frame: Frame, tried?: string) => void} */
function drawBoard(frame, tried) {
  const shapes = [shape("path", { class: "roads", d: RINGS + SPOKES + (game.diagonals ? DIAGONALS : "") })];
  for (let index = 0; index < 7; index++) {
    shapes.push(shape("text", { x: -60, y: index * 100 }, String(7 - index)));
    shapes.push(shape("text", { x: index * 100, y: 658 }, "abcdefg"[index]));
  }
  for (const point of POINTS) {
    const owner = SIDES[frame.men.findIndex((men) => men.includes(point))];
    const look = owner ? { class: `man ${owner.toLowerCase()}`, r: 36 } : { class: "point", r: 10 };
    shapes.push(shape("circle", { ...centre(point), ...look, "data-point": point }));
  }
  if (frame.played) shapes.push(drawMove(frame.played.move, kindOf(frame.played)));
  if (frame.options.length) shapes.push(drawMove(frame.options[0].move, "best"));
  if (tried) shapes.push(drawMove(tried, "tried"));
  byId("board").replaceChildren(...shapes);
}

function drawGraph() {
  const end = game.frames.length - 1;
  const points = game.frames.map((frame, index) => `${index} ${-frame.height}`);
  const slips = points.filter((_, index) => game.frames[index].played?.blame);
  byId("graph").setAttribute("viewBox", `-0.5 -1.1 ${end + 1} 2.2`);
  byId("graph").replaceChildren(
    shape("path", { class: "area", d: `M0 0L${points.join("L")}V0Z` }),
    shape("path", { class: "axis", d: `M-1 0H${end + 1}` }),
    shape("path", { class: "cursor", d: `M${ply} -2V2` }),
    shape("path", { class: "value", d: `M${points.join("L")}` }),
    shape("path", { class: "slip", d: slips.map((point) => `M${point}h0`).join("") }),
  );
}

/** @param {Frame} frame */
function describe({ label, side, standing, played, options: [best], line }) {
  const heading = best ? `${label} ${SIDES[side]} to move: ${standing} with best play` : game.summary[0];
  const lines = [element("p", "", element("strong", "", heading))];
  if (played) {
    const text = `Played ${played.move}${played.sign} (${played.value}) ${played.blame ?? ""}`;
    lines.push(element("p", `key ${kindOf(played)}`, text));
  }
  if (best) {
    const sequel = line.split(" ").slice(1).flatMap((move) => [" ", element("span", "quiet", move)]);
    lines.push(element("p", "key best", `Best ${best.move} (${best.value})`, ...sequel));
  }
  const comments = [ply === 0 ? game.comment : "", played?.comment ?? ""].filter(Boolean);
  byId("now").replaceChildren(...lines, ...comments.map((text) => element("p", "comment", text)));
}

/** @param {Frame} frame */
function listOptions(frame) {
  const buttons = frame.options.map(({ move, value, verdict }) => {
    const button = element("button", "", move, " ", element("span", verdict, value));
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

/** @param {number} wanted */
function show(wanted) {
  const end = game.frames.length - 1;
  ply = Math.max(0, Math.min(end, wanted));
  const frame = game.frames[ply];
  drawBoard(frame);
  drawGraph();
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
byId("graph").addEventListener("click", (event) => {
  const { left, width } = byId("graph").getBoundingClientRect();
  show(Math.floor(((event.clientX - left) / width) * game.frames.length));
});

const chooser = /** @type {HTMLSelectElement} */ (byId("games"));
for (const { title, subtitle } of games) chooser.add(new Option(`${title} (${subtitle})`));
chooser.hidden = games.length < 2;
chooser.addEventListener("change", () => openGame(chooser.selectedIndex, 0));
window.addEventListener("hashchange", openAddress);
openAddress();
byId("report").hidden = false;
