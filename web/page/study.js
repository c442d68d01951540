// The tree on the analysis board, kept on disk after every change and in the tab for a reload.

import { Gone, ask, hello, stateOf } from "./api.js";
import { messageOf, report, toast } from "./controls.js";
import { tab } from "./memory.js";
import { attach, childBy, lineFrom, nesting, pathTo, placeAmongSiblings, promote, recordOf, recordOfState, treeOf } from "./tree.js";
import { t } from "./words.js";

/** @import {Node} from "./tree.js" */
/** @import {MoveJson, RecordJson} from "./types.js" */

/** A record's variations may nest this deep. */
const MAX_NESTING = 32;
const RETRY_MS = 3000;

const empty = async () => recordOfState(await stateOf({ rules: hello.rules, start: null, moves: [] }));

export class Study {
  /** It is `unsaved` from a failed save until one succeeds. @type {"" | "saving" | "saved" | "unsaved"} */
  status = "";
  /** The tree as it stands on disk, which is how its file is found. @type {RecordJson} */
  #stored;
  #saving = Promise.resolve();
  #changes = 0;
  /** Each line that was deleted, with its place among its siblings. @type {[Node, number][]} */
  #deleted = [];
  /** Only the tree that was opened last is this tab's. @type {Study | undefined} */
  static #newest;
  /** These have changes that are not on disk yet. @type {Set<Study>} */
  static unsaved = new Set();
  static onStatus = () => {};

  /** @param {RecordJson} original */
  constructor(original) {
    this.original = this.#stored = original;
    this.root = this.node = treeOf(original);
    Study.#newest = this;
  }

  /** This tab's tree, or else the one that was changed last, or else an empty board. */
  static async restore() {
    const kept = tab.get("study", /** @type {?{record: RecordJson, stored: ?RecordJson}} */ (null));
    const study = new Study(kept?.record ?? (await ask("study")) ?? (await empty()));
    for (const index of tab.get("path", /** @type {number[]} */ ([]))) study.node = study.node.children[index] ?? study.node;
    if (kept?.stored) {
      study.#stored = kept.stored;
      study.save();
    }
    return study;
  }

  /** The page cannot tell which file is its own, so after a deletion it claims none. */
  static doubtSaved() {
    if (Study.#newest?.status === "saved") Study.#newest.#setStatus("");
  }

  get record() {
    return recordOf(this.original, this.root);
  }

  get name() {
    return this.original.tags?.StudyName ?? "";
  }

  set name(StudyName) {
    this.original = { ...this.original, tags: { ...this.original.tags, StudyName } };
  }

  get canUndo() {
    return this.#deleted.length > 0;
  }

  /**
   * Goes on by `move`, and says whether the tree has changed. If it `completes` the cursor's own
   * move, the record had stopped between a mill and its capture.
   * @type {(move: MoveJson, completes: boolean) => boolean}
   */
  play(move, completes) {
    const [last, { parent }] = [this.node, this.node];
    let from = last;
    // What follows the end of a game is a variation on its last move, and not the players' work.
    if (parent && (this.record.result ?? "*") !== "*" && from === lineFrom(this.root).at(-1)) {
      from = parent.children.find((it) => it !== last && it.move === last.move) ?? attach(parent, { move: last.move, label: last.label });
    }
    const known = childBy(from, move.move);
    const node = completes ? Object.assign(from, move) : (known ?? attach(from, move));
    // The line that is being worked on becomes the stem of its variation, and its dead ends the twigs.
    if (nesting(this.root) > MAX_NESTING) promote(node, pathTo(node).findIndex(placeAmongSiblings) + 1);
    if (nesting(this.root) > MAX_NESTING) {
      from.children.splice(placeAmongSiblings(node), 1);
      throw new Error(t("too-deep", { count: MAX_NESTING }));
    }
    this.node = node;
    return !known;
  }

  /** Deletes from the cursor's move on. */
  delete() {
    const [{ node }, place] = [this, placeAmongSiblings(this.node)];
    if (!node.parent) return;
    node.parent.children.splice(place, 1);
    this.#deleted.push([node, place]);
    this.node = node.parent;
  }

  undo() {
    const [node, place = 0] = this.#deleted.pop() ?? [];
    if (node) (this.node = node).parent?.children.splice(place, 0, node);
  }

  remember() {
    if (this !== Study.#newest) return;
    tab.set("study", { record: this.record, stored: Study.unsaved.has(this) ? this.#stored : null });
    tab.set("path", pathTo(this.node).map(placeAmongSiblings));
  }

  save() {
    const change = ++this.#changes;
    Study.unsaved.add(this);
    this.#setStatus(this.status === "unsaved" ? "unsaved" : "saving");
    this.#saving = this.#saving.then(() => this.#send(change));
  }

  /** @param {Study["status"]} status */
  #setStatus(status) {
    this.status = status;
    this.remember();
    Study.onStatus();
  }

  /** @param {number} change */
  async #send(change) {
    if (change !== this.#changes) return;
    try {
      const { record } = this;
      await ask("save", { replaces: this.#stored, record });
      this.#stored = record;
      if (change === this.#changes) Study.unsaved.delete(this);
      this.#setStatus(change === this.#changes ? "saved" : "saving");
    } catch (error) {
      if (error instanceof Gone) report(error);
      else if (this.status !== "unsaved") toast(t("cannot-save", { cause: messageOf(error) }));
      this.#setStatus("unsaved");
      setTimeout(() => change === this.#changes && this.save(), RETRY_MS);
    }
  }
}
