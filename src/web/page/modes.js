// Which screen is shown. The address says it, so the browser's Back and Reload work.

import { byId } from "../board/dom.js";
import { report } from "./controls.js";
import { freeze } from "./stage.js";

/** @import {Mode} from "./types.js" */

/** @type {Map<string, Mode>} */
export const modes = new Map();
/** What one screen hands to the next. */
const luggage = new Map();
let shown = "";

export const currentMode = () => modes.get(shown);

/** @type {(name: string, cargo?: unknown) => void} */
export function goTo(name, cargo) {
  luggage.set(name, cargo);
  if (location.hash !== `#${name}`) history.pushState(null, "", `#${name}`);
  showAddress();
}

/** @type {(name: string) => any} */
export function unpack(name) {
  const cargo = luggage.get(name);
  luggage.delete(name);
  return cargo;
}

export function showAddress() {
  currentMode()?.leave();
  freeze();
  shown = modes.has(location.hash.slice(1)) ? location.hash.slice(1) : "play";
  for (const name of modes.keys()) byId(`${name}-panel`).hidden = name !== shown;
  for (const link of byId("tabs").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === `#${shown === "setup" ? "analyse" : shown}` ? "page" : null;
    if (link.ariaCurrent) document.title = `${link.textContent} · mylly`;
  }
  Promise.resolve(currentMode()?.enter()).catch(report);
}
