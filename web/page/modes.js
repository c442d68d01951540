// Which screen is shown. The address says it, so the browser's Back and Reload work.

import { byId } from "../board/dom.js";
import { report } from "./controls.js";
import { bringBoardIntoView, freeze } from "./stage.js";

/** @import {RecordJson} from "./types.js" */

/**
 * @typedef {object} Mode A screen of the page has the element `#NAME-panel`.
 * @property {() => void | Promise<void>} enter
 * @property {() => void} leave
 * @property {(turns: number) => unknown} [step] Moves by so many turns, as the arrow keys do.
 * @property {(by: number) => unknown} [sidestep] Moves to the next variation, or the one before.
 * @property {(record: RecordJson) => unknown} [open] Takes a game that was pasted or dropped.
 * @property {(files: File[]) => unknown} [openFiles] Takes all the files that were dropped instead.
 * @property {() => unknown} [undo]
 */

/** @type {Map<string, Mode>} */
export const modes = new Map();
/** What one screen hands to the next. */
const handedOver = new Map();
let shown = "";
/** These screens are reached from another, whose tab they keep. @type {Record<string, string>} */
const TABS = { setup: "analyse", learn: "train", drill: "train" };

export const currentMode = () => modes.get(shown);

/** @type {(name: string, handed?: unknown) => void} */
export function goTo(name, handed) {
  handedOver.set(name, handed);
  if (location.hash !== `#${name}`) history.pushState(null, "", `#${name}`);
  showAddress();
}

/** @type {(name: string) => any} */
export function unpack(name) {
  const handed = handedOver.get(name);
  handedOver.delete(name);
  return handed;
}

export function showAddress() {
  currentMode()?.leave();
  freeze();
  bringBoardIntoView();
  shown = modes.has(location.hash.slice(1)) ? location.hash.slice(1) : "play";
  for (const name of modes.keys()) byId(`${name}-panel`).hidden = name !== shown;
  for (const link of byId("tabs").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === `#${TABS[shown] ?? shown}` ? "page" : null;
    if (link.ariaCurrent) document.title = `${link.textContent} · mylly`;
  }
  Promise.resolve(currentMode()?.enter()).catch(report);
}
