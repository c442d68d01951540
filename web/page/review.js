// Review: where a game was won and lost, and a second try at each mistake.

import { button, byId, element } from "../board/dom.js";
import { drawGraph, plyUnder } from "../board/graph.js";
import { sameTurn } from "../board/moves.js";
import { Latest, ask, hello, stateAfter, stateOf, stream } from "./api.js";
import { enable, onClick, say, sentence, toast } from "./controls.js";
import { exportRecord } from "./files.js";
import { tab } from "./memory.js";
import { goTo, modes, unpack } from "./modes.js";
import { listMoves } from "./move-list.js";
import { chooseRecord } from "./opener.js";
import { SIDES, namesOf } from "./seats.js";
import { solveOffers, solving } from "./solve.js";
import { bringBoardIntoView, pause, pointAt, show, showBar } from "./stage.js";
import { lineFrom, pathTo, placeAmongSiblings, treeOf } from "./tree.js";
import { t, tell, worthText } from "./words.js";

/** @import {Status} from "./controls.js" */
/** @import {Node} from "./tree.js" */
/** @import {Mistake, Reviewed, RecordJson, Snapshot} from "./types.js" */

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

/** Gives the state after `turns` of the game and then `more`. @type {(turns: number, more: string[], signal: AbortSignal) => Promise<Snapshot>} */
function stateAt(turns, more, signal) {
  const { rules, start, moves } = /** @type {RecordJson} */ (record);
  const line = [...moves.slice(0, turns).map(({ move }) => move), ...more];
  return stateOf({ rules, start, moves: line, goes_on: !more.length && turns < moves.length }, signal);
}

/** A variation is for the analysis board. @param {Node} node */
function pick(node) {
  const path = pathTo(node).map(placeAmongSiblings);
  return path.some(Boolean) ? goTo("analyse", { record, path }) : visit(path.length);
}

/**
 * Goes to the position after `turns`, and gives its state. While a move is retried, the list
 * stops there and has no remarks, since they may give the answer away.
 * @type {(turns: number, isRetry?: boolean) => Promise<Snapshot>}
 */
function seek(turns, isRetry = false) {
  const { moves, comment } = /** @type {RecordJson} */ (record);
  ply = Math.max(0, Math.min(moves.length, turns));
  tab.set("review-ply", ply);
  const marked = moves.map((move, index) => {
    const ours = { "?": [2], "??": [4] }[frames()[index]?.played?.sign ?? ""] ?? [];
    return { ...move, glyphs: [...new Set([...ours, ...(move.glyphs ?? [])])] };
  });
  const root = treeOf(isRetry ? { moves: marked.slice(0, ply).map(({ move, label, glyphs }) => ({ move, label, glyphs })) } : { comment, moves: marked });
  listMoves(byId("review-moves"), root, lineFrom(root)[ply], pick);
  byId("review-summary").classList.toggle("veiled", isRetry);
  if (reviewed) drawGraph(graph, frames(), mistakes().map((index) => index + 1), ply);
  showBar(frames()[ply]?.height ?? 0, reviewed ? tell(reviewed.verdicts[ply].standing) : "");
  return stateAt(ply, [], loading.next());
}

/** @param {number} turns */
async function visit(turns) {
  if (!record) return;
  const state = await seek(turns);
  show({ state, names: names(), result: ply === record.moves.length && record.result !== "*" ? record.result : "" });
  if (!reviewed) return;
  const [before, index] = [frames()[ply - 1], ply - 1];
  const standing = state.ending ? `${tell(state.ending)}.` : t("position-is", { standing: [reviewed.verdicts[ply].standing] });
  const mistake = reviewed.verdicts[index]?.mistake;
  if (mistake) {
    const [best] = before.options;
    pointAt([[best.move, "best"]]);
    const detail = [t("best-was", { move: best.move, value: worthText(best) }), ...(mistake.why.length ? mistake.why.map(tell) : [standing])].join(" ");
    return say({ headline: `${played(index)} ${tell(mistake.blame)}`, detail, tone: "bad", actions: [[t("try-again"), () => retry(index)], ...lineOffers(index, mistake)] });
  }
  pointAt([]);
  if (before?.played) return say({ headline: `${played(index)} (${worthText(before.played)})`, detail: standing });
  const { decisive } = reviewed.review;
  const solve = frames().every(({ options }) => options.every((it) => it.exact)) ? [] : solveOffers(record.rules);
  say({ headline: t("mistakes-found", { count: mistakes().length + reviewed.spans.length }), detail: tell(reviewed.decision), actions: decisive === null ? solve : [[t("show-it"), () => visit(decisive + 1)], ...solve] });
}

/** @type {(index: number, mistake: Mistake) => NonNullable<Status["actions"]>} */
function lineOffers(index, { best_line, played_line }) {
  /** @type {[string, string[]][]} */
  const lines = [[t("best-line"), best_line], [t("punishment"), played_line]];
  return lines.filter(([, line], place) => line.length > place).map(([title, line]) => [title, () => playLine(index, title, line)]);
}

/** Plays `line` on the board, from before the move at `index`. @type {(index: number, headline: string, line: string[]) => Promise<void>} */
async function playLine(index, headline, line) {
  const signal = loading.next();
  bringBoardIntoView();
  for (let count = 0; count <= line.length; count++) {
    const state = await stateAt(index, line.slice(0, count), signal);
    show({ state, names: names() });
    say({ headline, detail: line.slice(0, count).join("  "), actions: [[t("back-to-game"), () => visit(index + 1)]] });
    await pause(900, signal);
  }
}

/** @type {(index: number, failure?: Pick<Status, "headline" | "tone">) => Promise<void>} */
async function retry(index, failure) {
  const { side, options, played: mistake } = frames()[index];
  const verdict = reviewed?.verdicts[index].mistake;
  if (!verdict) return;
  const { blame, grades } = verdict;
  const next = mistakes().find((it) => it > index);
  /** @type {NonNullable<Status["actions"]>[number]} */
  const onward = next === undefined ? [t("done"), () => visit(index + 1)] : [t("next-mistake"), () => retry(next)];
  /** @param {Snapshot} state */
  const offer = (state) => show({ state, names: names(), onPart: (part) => judge(state, part) });
  /** @type {(state: Snapshot, part: string) => Promise<void>} */
  const judge = async (state, part) => {
    const signal = loading.next();
    const after = await stateAfter(state, part, signal);
    if (after.open) return offer(after);
    show({ state: after, names: names() });
    const move = after.history[index].move;
    const option = options.find((it) => sameTurn(it.move, move)) ?? options[0];
    const [grade, value] = [grades[option.move], worthText(option)];
    const headline = t(`grade-${grade}`, { move });
    if (grade.endsWith("right")) return say({ headline, detail: t(option.cp === undefined ? "hint-exact" : "hint-estimate", { value }), tone: "good", actions: [onward] });
    setTimeout(() => signal.aborted || retry(index, { headline: `${headline} (${value})`, tone: grade === "unclear" ? "warn" : "bad" }), 600);
  };
  bringBoardIntoView();
  offer(await seek(index, true));
  pointAt(mistake ? [[mistake.move, "mistake"]] : []);
  say({
    headline: t("find-better", { side: SIDES[side] }),
    detail: `${played(index)} ${tell(blame)}. ${options[0].value === "win" ? t("keep-the-win") : t("hold-the-draw")}`,
    actions: [[t("show-a-move"), () => pointAt([[options[0].move, "best"]])], [next === undefined ? t("done") : t("skip"), onward[1]]],
    ...failure,
  });
}

function summarise() {
  const chips = mistakes().map((index) => {
    const isDecisive = index === reviewed?.review.decisive;
    return button(`small ${isDecisive ? "decisive" : ""}`, () => visit(index + 1), played(index), isDecisive ? ` ${t("decides")}` : "");
  });
  const strip = byId("review-mistakes");
  strip.replaceChildren(...chips);
  // The deciding move may be past the strip's edge.
  const edge = strip.querySelector(".decisive")?.getBoundingClientRect().right;
  if (edge) strip.scrollLeft += edge + 8 - strip.getBoundingClientRect().right;
  byId("review-summary").replaceChildren(...(reviewed?.summary ?? []).map((it) => element("p", "", tell(it))));
  if (!reviewed) graph.replaceChildren();
  enable("review-retry", chips.length);
  enable("review-export", reviewed);
  enable("review-analyse", record);
}

/** @param {RecordJson} game */
async function review(game) {
  const signal = reviewing.next();
  say({ headline: t("reviewing") });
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
onClick("review-export", () => reviewed && exportRecord(reviewed.annotated, "review"));
solving.addEventListener("done", () => (reviewed = null));

modes.set("review", {
  async enter() {
    const [handed, signal] = [unpack("review"), reviewing.next()];
    if (handed) [record, reviewed, ply] = [handed, null, 0];
    if (!record) [record, ply] = [tab.get("review", null), tab.get("review-ply", 0)];
    if (!record && hello.imported) record = await ask("open", "imported-0", signal);
    tab.set("review", record);
    summarise();
    byId("review-title").textContent = record ? `${names().join(" – ")}${(record.result ?? "*") === "*" ? "" : `, ${record.result}`}` : t("no-game-open");
    if (record) return reviewed ? visit(ply) : review(record);
    showBar(0);
    show({ state: await stateOf({ rules: hello.rules, start: null, moves: [] }, signal) });
    say({ headline: t("review-a-game"), detail: t("review-help"), actions: [[t("open-a-game"), () => chooseRecord(open)]] });
  },
  leave() {
    loading.next();
    reviewing.next();
    pointAt([]);
  },
  step: (turns) => visit(ply + turns),
  open,
});
