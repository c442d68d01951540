// Review: where a game was won and lost, and a second try at each mistake.

import { button, byId, element } from "../board/dom.js";
import { drawGraph, plyUnder } from "../board/graph.js";
import { sameTurn } from "../board/moves.js";
import { Latest, ask, hello, stateAfter, stateOf, stream } from "./api.js";
import { counted, download, enable, onClick, say, sentence, toast } from "./controls.js";
import { tab } from "./memory.js";
import { goTo, modes, unpack } from "./modes.js";
import { listMoves } from "./move-list.js";
import { chooseRecord } from "./opener.js";
import { SIDES, namesOf } from "./seats.js";
import { pointAt, show, showBar } from "./stage.js";
import { lineFrom, pathTo, treeOf } from "./tree.js";

/** @import {Status} from "./controls.js" */
/** @import {Reviewed, RecordJson, Snapshot} from "./types.js" */

const [loading, reviewing] = [new Latest(), new Latest()];
const graph = byId("review-graph");
/** @type {?RecordJson} */
let record = null;
/** @type {?Reviewed} */
let reviewed = null;
let ply = 0;

const frames = () => reviewed?.review.frames ?? [];
const mistakes = () => frames().flatMap(({ played }, index) => (played?.blame ? [index] : []));
const names = () => namesOf(record);
const played = (/** @type {number} */ index) => `${frames()[index].label} ${frames()[index].played?.move}${frames()[index].played?.sign}`;

/** Goes to the position after `turns`, and gives its state. @param {number} turns */
function seek(turns) {
  const { rules, start, moves, comment } = /** @type {RecordJson} */ (record);
  ply = Math.max(0, Math.min(moves.length, turns));
  tab.set("review-ply", ply);
  const glyphs = (/** @type {number} */ index) => ({ "?": [2], "??": [4] })[frames()[index]?.played?.sign ?? ""];
  const root = treeOf({ comment, moves: moves.map((move, index) => ({ ...move, glyphs: glyphs(index), variations: [] })) });
  listMoves(byId("review-moves"), root, lineFrom(root)[ply], (node) => visit(pathTo(node).length));
  if (reviewed) drawGraph(graph, frames(), mistakes().map((index) => index + 1), ply);
  showBar(frames()[ply]?.height ?? 0, frames()[ply]?.standing);
  return stateOf({ rules, start, moves: moves.slice(0, ply).map(({ move }) => move) }, loading.next());
}

/** @param {number} turns */
async function visit(turns) {
  if (!record) return;
  const state = await seek(turns);
  show({ state, names: names(), result: ply === record.moves.length && record.result !== "*" ? record.result : "" });
  if (!reviewed) return;
  const [before, now, index] = [frames()[ply - 1], frames()[ply], ply - 1];
  const standing = state.ending ? `${state.ending}.` : `The position is ${now.standing}.`;
  if (before?.played?.blame) {
    const [best] = before.options;
    pointAt([[best.move, "best"]]);
    const detail = `Best was ${best.move} (${best.text}). ${standing}`;
    return say({ headline: `${played(index)} ${before.played.blame}`, detail, tone: "bad", actions: [["Try this move again", () => retry(index)]] });
  }
  pointAt([]);
  const { decisive, decision } = reviewed.review;
  if (before) return say({ headline: `${played(index)} (${before.played?.text})`, detail: standing });
  say({ headline: counted(mistakes().length, "mistake"), detail: decision, actions: decisive === null ? [] : [["Show it", () => visit(decisive + 1)]] });
}

/** @type {(index: number, failure?: string) => Promise<void>} */
async function retry(index, failure) {
  const { side, options, played: mistake } = frames()[index];
  const next = mistakes().find((it) => it > index);
  /** @type {NonNullable<Status["actions"]>[number]} */
  const onward = next === undefined ? ["Done", () => visit(index + 1)] : ["Next mistake", () => retry(next)];
  /** @param {Snapshot} state */
  const offer = (state) => show({ state, names: names(), onPart: (part) => judge(state, part) });
  /** @type {(state: Snapshot, part: string) => Promise<void>} */
  const judge = async (state, part) => {
    const signal = loading.next();
    const after = await stateAfter(state, part, signal);
    if (after.open) return offer(after);
    show({ state: after, names: names() });
    const move = after.history[index].move;
    const { text, value } = options.find((it) => sameTurn(it.move, move)) ?? {};
    if (value === options[0].value) return say({ headline: `${move} is right`, detail: `Its value is ${text}.`, tone: "good", actions: [onward] });
    setTimeout(() => signal.aborted || retry(index, `Not ${move}, whose value is ${text}`), 600);
  };
  offer(await seek(index));
  pointAt(mistake ? [[mistake.move, "mistake"]] : []);
  say({
    headline: failure ?? `Find a better move for ${SIDES[side]}`,
    detail: `${played(index)} ${mistake?.blame}. ${options[0].value === "win" ? "Keep the win." : "Hold the draw."}`,
    tone: failure ? "bad" : "",
    actions: [["Show the best move", () => pointAt([[options[0].move, "best"]])], [next === undefined ? "Done" : "Skip", onward[1]]],
  });
}

function summarise() {
  const chips = mistakes().map((index) => {
    const isDecisive = index === reviewed?.review.decisive;
    return button(`small ${isDecisive ? "decisive" : ""}`, () => visit(index + 1), played(index), isDecisive ? " decides" : "");
  });
  const strip = byId("review-mistakes");
  strip.replaceChildren(...chips);
  // The deciding move may be past the strip's edge.
  const edge = strip.querySelector(".decisive")?.getBoundingClientRect().right;
  if (edge) strip.scrollLeft += edge + 8 - strip.getBoundingClientRect().right;
  byId("review-summary").replaceChildren(...(reviewed?.review.summary ?? []).map((text) => element("p", "", text)));
  if (!reviewed) graph.replaceChildren();
  enable("review-retry", chips.length);
  enable("review-export", reviewed);
  enable("review-analyse", record);
}

/** @param {RecordJson} game */
async function review(game) {
  const signal = reviewing.next();
  say({ headline: "Reviewing the game" });
  await visit(ply);
  for await (const answer of stream("review", game, signal)) {
    byId("review-progress").style.setProperty("--share", String("review" in answer ? 0 : answer.done / answer.total));
    if ("review" in answer) reviewed = answer;
  }
  if (reviewed?.faults.length) toast(sentence(reviewed.faults.join("\n")));
  summarise();
  await visit(ply);
}

/** @param {RecordJson} chosen */
const open = (chosen) => goTo("review", chosen);

graph.addEventListener("click", (event) => reviewed && visit(plyUnder(graph, event, frames().length)));
onClick("review-open", () => chooseRecord(open));
onClick("review-retry", () => retry(mistakes()[0]));
onClick("review-analyse", () => goTo("analyse", { record: reviewed?.annotated ?? record, turns: ply }));
onClick("review-export", async () => reviewed && download(await ask("pgn", reviewed.annotated), "review.pgn"));

modes.set("review", {
  async enter() {
    const [handed, signal] = [unpack("review"), reviewing.next()];
    if (handed) [record, reviewed, ply] = [handed, null, 0];
    if (!record) [record, ply] = [tab.get("review", null), tab.get("review-ply", 0)];
    if (!record && hello.imported) record = await ask("open", "imported-0", signal);
    tab.set("review", record);
    summarise();
    byId("review-title").textContent = record ? `${names().join(" – ")}${(record.result ?? "*") === "*" ? "" : `, ${record.result}`}` : "No game is open";
    if (record) return reviewed ? visit(ply) : review(record);
    showBar(0);
    show({ state: await stateOf({ rules: hello.rules, start: null, moves: [] }, signal) });
    say({ headline: "Review a game", detail: "Paste a record, drop a file here, or choose a saved game.", actions: [["Open a game", () => chooseRecord(open)]] });
  },
  leave() {
    loading.next();
    reviewing.next();
    pointAt([]);
  },
  step: (turns) => visit(ply + turns),
  open,
});
