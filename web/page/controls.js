// Buttons, fields, notices and the clipboard.

import { button, byId, element } from "../board/dom.js";
import { Gone, contact } from "./api.js";
import { t, tell } from "./words.js";

/** @import {Phrase} from "./types.js" */

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @type {(id: string, action: () => unknown) => void} */
export const onClick = (id, action) => byId(id).addEventListener("click", () => action());

/** Keeps the keyboard's place beside the board, when the control that had it goes. */
export const restFocus = () => byId("status").focus({ preventScroll: true });

/** @type {(id: string, isEnabled: unknown) => void} */
export function enable(id, isEnabled) {
  if (!isEnabled && document.activeElement === byId(id)) restFocus();
  byId(id).toggleAttribute("disabled", !isEnabled);
}

/** Gives a text its capital, unless it begins with a point's name or with mylly's. @param {string} text */
export const sentence = (text) => (/^(?:mylly|[a-g][1-7])/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1));

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  byId("toast").replaceChildren(...(text ? [element("p", "", sentence(text))] : []));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 2500 + 50 * text.length);
}

/** @param {unknown} error */
export function messageOf(error) {
  if (!(error instanceof Error)) return sentence(String(error));
  const { phrase } = /** @type {{phrase?: ?Phrase}} */ (error.cause ?? {});
  return sentence(error instanceof Gone ? t("gone") : phrase ? tell(phrase) : error.message);
}

/** @param {unknown} error */
export const isCalledOff = (error) => error instanceof DOMException && error.name === "AbortError";

/** @param {unknown} error */
export function report(error) {
  if (error instanceof Gone) {
    byId("gone").textContent = messageOf(error);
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
  byId("detail").textContent = detail;
  // The second half of a double click was meant for the button that stood here before.
  const buttons = actions.map(([label], index) => button(index ? "small" : "small primary", ({ detail: clicks }) => clicks > 1 || offered[index][1](), label));
  byId("offers").replaceChildren(...buttons);
  if (hadFocus) (buttons[0] ?? byId("status")).focus({ preventScroll: true });
}

/**
 * Safari lets the clipboard be written only within the click, so the text may be still to come.
 * @type {(text: string | Promise<string>, notice: string) => Promise<void>}
 */
export async function copy(text, notice) {
  const blob = Promise.resolve(text).then((it) => new Blob([it], { type: "text/plain" }));
  await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])]);
  toast(notice);
}

/**
 * A button that does what cannot be undone, at its second press.
 * @type {(node: HTMLElement, action: () => unknown) => HTMLElement}
 */
export function askingFirst(node, action) {
  const label = [...node.childNodes];
  const ask = (/** @type {boolean} */ isAsking) => node.replaceChildren(...(node.classList.toggle("danger", isAsking) ? [t("really-delete")] : label));
  node.addEventListener("blur", () => ask(false));
  node.addEventListener("click", ({ detail: clicks }) => {
    const isSure = node.classList.contains("danger") && clicks < 2;
    ask(!isSure);
    return isSure && action();
  });
  return node;
}

/** @type {(text: string, name: string) => void} */
export function download(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: name.endsWith(".pgn") ? "application/x-chess-pgn" : "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
