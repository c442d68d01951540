// Buttons, fields, notices and the clipboard.

import { button, byId, element } from "../board/dom.js";
import { Gone, contact } from "./api.js";

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @type {(id: string, action: () => unknown) => void} */
export const onClick = (id, action) => byId(id).addEventListener("click", () => action());

/** @type {(id: string, isEnabled: unknown) => void} */
export const enable = (id, isEnabled) => void byId(id).toggleAttribute("disabled", !isEnabled);

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Sets what stands between backticks as a command. @param {string} text */
export const withCommands = (text) => text.split("`").map((part, index) => (index % 2 ? element("code", "", part) : part));

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  byId("toast").replaceChildren(...(text ? [element("p", "", sentence(text))] : []));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 2500 + 50 * text.length);
}

/** @param {unknown} error */
export const messageOf = (error) => sentence(error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export const isCalledOff = (error) => error instanceof DOMException && error.name === "AbortError";

/** @param {unknown} error */
export function report(error) {
  if (error instanceof Gone) {
    byId("gone").replaceChildren(element("span", "", ...withCommands(error.message)));
    byId("gone").hidden = false;
  } else if (!isCalledOff(error)) {
    toast(messageOf(error));
  }
}

contact.addEventListener("answer", () => (byId("gone").hidden = true));

/**
 * @typedef {object} Status
 * @property {string} headline
 * @property {string} [detail]
 * @property {"good" | "bad" | "warn" | ""} [tone]
 * @property {[label: string, action: () => unknown][]} [actions]
 */

let said = "";
/** @type {NonNullable<Status["actions"]>} */
let offered = [];

/**
 * Fills the card beside the board, which a screen reader reads out.
 * @param {Status} status
 */
export function say({ headline, detail = "", tone = "", actions = [] }) {
  const text = JSON.stringify([headline, detail, tone, actions]);
  offered = actions;
  if (text === said) return;
  said = text;
  const hadFocus = byId("offers").contains(document.activeElement);
  byId("status").dataset.tone = tone;
  byId("headline").textContent = headline;
  byId("detail").replaceChildren(...withCommands(detail));
  const buttons = actions.map(([label], index) => button(index ? "small" : "small primary", () => offered[index][1](), label));
  byId("offers").replaceChildren(...buttons);
  if (hadFocus) buttons[0]?.focus();
}

/** @type {(text: string, what: string) => Promise<void>} */
export async function copy(text, what) {
  await navigator.clipboard.writeText(text);
  toast(`${what} is copied.`);
}

/** @type {(text: string, name: string) => void} */
export function download(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-chess-pgn" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
