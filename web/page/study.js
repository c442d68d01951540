// The tree on the analysis board, kept on disk after every change and in the tab for a reload.

import { Gone, ask, hello, stateOf } from "./api.js";
import { messageOf, report, toast } from "./controls.js";
import { tab } from "./memory.js";
import { pathTo, placeAmongSiblings, recordOf, recordOfState, treeOf } from "./tree.js";

/** @import {RecordJson} from "./types.js" */

const empty = async () => recordOfState(await stateOf({ rules: hello.rules, start: null, moves: [] }));

export class Study {
  /** Lets the next saving replace the last. @type {?number} */
  #ticket = null;
  #saving = Promise.resolve();
  /** Only the tree that was opened last is this tab's. @type {Study | undefined} */
  static #newest;

  /** @param {RecordJson} original */
  constructor(original) {
    this.original = original;
    this.root = this.node = treeOf(original);
    Study.#newest = this;
  }

  /** This tab's tree, or else the one that was changed last, or else an empty board. */
  static async restore() {
    const kept = tab.get("study", /** @type {?{record: RecordJson, ticket: ?number}} */ (null));
    const study = new Study(kept?.record ?? (await ask("study")) ?? (await empty()));
    study.#ticket = kept?.ticket ?? null;
    for (const index of tab.get("path", /** @type {number[]} */ ([]))) study.node = study.node.children[index] ?? study.node;
    return study;
  }

  get record() {
    return recordOf(this.original, this.root);
  }

  remember() {
    if (this !== Study.#newest) return;
    tab.set("study", { record: this.record, ticket: this.#ticket });
    tab.set("path", pathTo(this.node).map(placeAmongSiblings));
  }

  save() {
    this.remember();
    this.#saving = this.#saving.then(() => this.#send());
  }

  async #send() {
    try {
      this.#ticket = await ask("save", { ticket: this.#ticket, record: this.record });
      this.remember();
    } catch (error) {
      if (error instanceof Gone) report(error);
      else toast(`This analysis cannot be saved. ${messageOf(error)}`);
    }
  }
}
