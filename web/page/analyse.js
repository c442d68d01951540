// Analyse: a tree of variations to move about in.

import { byId } from "../board/dom.js";
import { advise, engine, isOn, stopAdvice } from "./advice.js";
import { Latest, ask, lineOf, stateAfter, stateOf } from "./api.js";
import { copy, enable, field, onClick, restFocus, toast } from "./controls.js";
import { exportRecord } from "./files.js";
import { goTo, modes, unpack } from "./modes.js";
import { listMoves } from "./move-list.js";
import { chooseRecord } from "./opener.js";
import { namesOf } from "./seats.js";
import { SIGNS, toggled } from "./signs.js";
import { show, showBar } from "./stage.js";
import { Study } from "./study.js";
import { lineTo, neighbourOf, pathTo, placeAmongSiblings, promote, stepFrom } from "./tree.js";
import { t } from "./words.js";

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

/** Whether a turn has been begun at the cursor, and is not in the tree yet. */
const isMidTurn = () => state?.open && state.history.length > pathTo(study.node).length;

function drawSaving() {
  const status = study?.status;
  byId("analyse-saved").textContent = status === "unsaved" ? t("not-saved") : status === "saved" ? t("saved") : "";
  byId("analyse-saved").classList.toggle("unsaved", status === "unsaved");
}

function changed() {
  study.save();
  drawTree();
}

function drawTree() {
  const { root, node } = study;
  listMoves(byId("analyse-moves"), root, node, visit);
  field("analyse-comment").value = node.comment;
  field("analyse-name").value = study.name;
  enable("analyse-sign", node.parent);
  enable("analyse-delete", node.parent || (shownNode === node && isMidTurn()));
  if (!study.canUndo && document.activeElement === byId("analyse-undo")) restFocus();
  byId("analyse-undo").hidden = !study.canUndo;
  drawSaving();
  enable("analyse-promote", pathTo(node).some(placeAmongSiblings));
}

/** @param {Snapshot} next */
function draw(next) {
  [state, shownNode] = [next, study.node];
  enable("analyse-delete", study.node.parent || isMidTurn());
  show({ state, names: namesOf(study.original), onPart: play });
  void advise(state, play);
}

/** @param {Node} node */
async function visit(node) {
  study.node = node;
  study.remember();
  drawTree();
  draw(await stateOf({ ...lineTo(study.original, node), goes_on: node.children.length > 0 }, loading.next()));
}

/** @param {string} part */
async function play(part) {
  const signal = loading.next();
  stopAdvice();
  study.node = shownNode;
  const next = await stateAfter(state, part, signal);
  if (!next.open) {
    const turns = next.history.length;
    const move = { move: next.history[turns - 1].move, label: next.labels[turns - 1] };
    if (study.play(move, turns === pathTo(study.node).length)) study.save();
    else study.remember();
    drawTree();
  }
  draw(next);
}

function undo() {
  if (!study.canUndo) return undefined;
  study.undo();
  study.save();
  return visit(study.node);
}

/** @type {(record: RecordJson, isOnDisk?: boolean) => void} */
const open = (record, isOnDisk) => goTo("analyse", { record, turns: Infinity, isWork: !isOnDisk });

for (const control of [isOn, engine]) control.addEventListener("change", () => advise(state, play));
document.addEventListener("visibilitychange", () => isShown && state && advise(state, play));
field("analyse-comment").addEventListener("input", () => {
  study.node.comment = field("analyse-comment").value;
  changed();
});
field("analyse-name").addEventListener("input", () => {
  study.name = field("analyse-name").value;
  changed();
});
const sign = field("analyse-sign");
sign.append(...Object.entries(SIGNS).map(([glyph, text]) => new Option(`${text}  ${t(`sign-${glyph}`)}`, glyph)));
sign.addEventListener("change", () => {
  if (sign.value) study.node.glyphs = toggled(study.node.glyphs, Number(sign.value));
  sign.value = "";
  changed();
});
onClick("analyse-promote", () => {
  promote(study.node);
  changed();
});
onClick("analyse-delete", () => {
  if (shownNode !== study.node || !isMidTurn()) {
    study.delete();
    study.save();
    toast(t("deleted"));
  }
  return visit(study.node);
});
onClick("analyse-undo", undo);
Study.onStatus = drawSaving;
addEventListener("beforeunload", (event) => [...Study.unsaved].some((it) => it.status === "unsaved") && event.preventDefault());
onClick("analyse-open", () => chooseRecord(open));
onClick("analyse-setup", () => goTo("setup", state));
onClick("analyse-play", () => goTo("play", lineOf(state)));
onClick("analyse-review", () => goTo("review", study.record));
onClick("analyse-position", () => copy(state.position, t("position-copied")));
onClick("analyse-game", () => copy(ask("pgn", study.record), t("game-copied")));
onClick("analyse-download", () => exportRecord(study.record, "analysis"));

modes.set("analyse", {
  async enter() {
    isShown = true;
    const signal = loading.next();
    showBar(isOn.checked ? 0 : null);
    /** @type {{record: RecordJson, turns?: number, path?: number[], isWork?: boolean} | undefined} */
    const handed = unpack("analyse");
    if (handed) {
      study = new Study(handed.record);
      study.node = stepFrom(study.root, handed.turns ?? 0);
      for (const index of handed.path ?? []) study.node = study.node.children[index];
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
    return visit(stepFrom(study.node, isMidTurn() && turns === -1 ? 0 : turns));
  },
  /** @param {number} by */
  sidestep(by) {
    const sibling = neighbourOf(study.node, by);
    return sibling && visit(sibling);
  },
  open,
  undo,
});
