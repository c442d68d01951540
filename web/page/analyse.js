// Analyse: a tree of variations to move about in.

import { byId } from "../board/dom.js";
import { advise, engine, isOn, stopAdvice } from "./advice.js";
import { Latest, ask, lineOf, stateAfter, stateOf } from "./api.js";
import { copy, download, enable, field, onClick } from "./controls.js";
import { goTo, modes, unpack } from "./modes.js";
import { listMoves } from "./move-list.js";
import { chooseRecord } from "./opener.js";
import { namesOf } from "./seats.js";
import { show, showBar } from "./stage.js";
import { Study } from "./study.js";
import { attach, childBy, lineTo, pathTo, placeAmongSiblings, promote, stepFrom } from "./tree.js";

/** @import {Node} from "./tree.js" */
/** @import {RecordJson, Snapshot} from "./types.js" */

const loading = new Latest();
/** @type {Study} */
let study;
/** That of the node, or of a turn that has been begun there. @type {Snapshot} */
let state;
/** Where `state` belongs. The cursor moves before the next state has come. @type {Node} */
let shownNode;
let isShown = false;

function drawTree() {
  const { root, node } = study;
  listMoves(byId("analyse-moves"), root, node, visit);
  field("analyse-comment").value = node.comment;
  enable("analyse-delete", node.parent);
  enable("analyse-promote", pathTo(node).some(placeAmongSiblings));
}

/** @param {Snapshot} next */
function draw(next) {
  [state, shownNode] = [next, study.node];
  show({ state, names: namesOf(study.original), onPart: play });
  void advise(state, play);
}

/** @param {Node} node */
async function visit(node) {
  study.node = node;
  study.remember();
  drawTree();
  draw(await stateOf(lineTo(study.original, node), loading.next()));
}

/** @param {string} part */
async function play(part) {
  const signal = loading.next();
  stopAdvice();
  study.node = shownNode;
  const next = await stateAfter(state, part, signal);
  if (!next.open) {
    const turns = next.history.length;
    const { move } = next.history[turns - 1];
    const known = childBy(study.node, move);
    // A record may stop between a mill and its capture, which then completes its last move.
    if (turns === pathTo(study.node).length) study.node.move = move;
    else study.node = known ?? attach(study.node, { move, label: next.labels[turns - 1] });
    if (known) study.remember();
    else study.save();
    drawTree();
  }
  draw(next);
}

/** @type {(record: RecordJson, isOnDisk?: boolean) => void} */
const open = (record, isOnDisk) => goTo("analyse", { record, turns: Infinity, isWork: !isOnDisk });

/** @returns {Promise<string>} */
const pgn = () => ask("pgn", study.record);

for (const control of [isOn, engine]) control.addEventListener("change", () => advise(state, play));
document.addEventListener("visibilitychange", () => isShown && state && advise(state, play));
field("analyse-comment").addEventListener("input", () => {
  study.node.comment = field("analyse-comment").value;
  study.save();
  drawTree();
});
onClick("analyse-promote", () => {
  promote(study.node);
  study.save();
  drawTree();
});
onClick("analyse-delete", () => {
  const { node } = study;
  node.parent?.children.splice(placeAmongSiblings(node), 1);
  study.node = node.parent ?? node;
  study.save();
  return visit(study.node);
});
onClick("analyse-open", () => chooseRecord(open));
onClick("analyse-setup", () => goTo("setup", state));
onClick("analyse-play", () => goTo("play", lineOf(state)));
onClick("analyse-review", () => goTo("review", study.record));
onClick("analyse-position", () => copy(state.position, "The position"));
onClick("analyse-game", async () => copy(await pgn(), "The game"));
onClick("analyse-download", async () => download(await pgn(), "analysis.pgn"));

modes.set("analyse", {
  async enter() {
    isShown = true;
    const signal = loading.next();
    showBar(isOn.checked ? 0 : null);
    /** @type {{record: RecordJson, turns: number, isWork?: boolean} | undefined} */
    const handed = unpack("analyse");
    if (handed) {
      study = new Study(handed.record);
      study.node = stepFrom(study.root, handed.turns);
      // What came from a game or a file of ours is on disk already.
      if (handed.isWork) study.save();
    }
    study ??= await Study.restore();
    signal.throwIfAborted();
    await visit(study.node);
  },
  leave() {
    isShown = false;
    loading.next();
    stopAdvice();
  },
  step(turns) {
    const isMidTurn = state.history.length > pathTo(study.node).length && state.open;
    return visit(stepFrom(study.node, isMidTurn && turns === -1 ? 0 : turns));
  },
  /** @param {number} by */
  sidestep(by) {
    const sibling = study.node.parent?.children[placeAmongSiblings(study.node) + by];
    return sibling && visit(sibling);
  },
  open,
});
