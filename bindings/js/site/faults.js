// Tells the player, in his language, of what only the site can suffer: failed downloads, and the store's refusals.

import { messageOf } from "../lib/host.js";

/** @type {Record<string, string>} */
const STORE_FAULTS = { QuotaExceededError: "store-full", VersionError: "store-newer" };

/**
 * The store is read, and the first module fetched, before the page has its words.
 * @type {{t: (id: string, args: {cause: string}) => string, toast: (text: string) => void}}
 */
let page = { t: (_, { cause }) => cause, toast: console.warn };
/** @type {Set<string>} */
const told = new Set();

/** @param {typeof page} ready */
export const tellFaultsOn = (ready) => (page = ready);

/** @param {string} cause */
const inWords = (cause) => (cause.includes("cannot load ") ? page.t("download-failed", { cause: cause.slice(cause.indexOf("cannot load ")) }) : cause);

/** @type {(error: unknown) => never} */
export function rethrowInWords(error) {
  throw new Error(inWords(messageOf(error)));
}

/** Play goes on without a book, which is tried for again at each move, so each failure is told once. @param {string} cause */
export function warn(cause) {
  if (!told.has(cause)) page.toast(inWords(cause));
  told.add(cause);
}

/** @param {unknown} error */
export function storeFault(error) {
  const name = error instanceof Error ? error.name : "";
  return new Error(page.t(STORE_FAULTS[name] ?? "store-refused", { cause: messageOf(error) }));
}
