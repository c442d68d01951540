// Drives the board's `App`, as `src/server/driver.rs` does in the program. Each tab has an App of
// its own, and they meet in the store.

import { messageOf } from "../lib/host.js";
import { runJob } from "./jobs.js";
import { inWorker } from "./modules.js";
import { allFiles, deleteFile, readFile, saveFile } from "./store.js";

/** @import {StoredFile} from "./store.js" */

/**
 * @typedef {object} Responder
 * @property {(reply: string) => void} send Takes a reply as JSON.
 * @property {() => void} run Gives the request to the engine.
 */

/** No more games, and no more analyses, are listed. All are exported. */
const MAX_LISTED = 100;
/** A longer wait would overflow `setTimeout`, which then fires at once. */
const LONGEST_WAIT = 2 ** 31 - 1;
/** A tab that a phone has put to sleep may hold the lock, so no input waits longer for it. */
const LOCK_WAIT = 2000;

const app = inWorker("app");
/** The pages' open `follow` requests. @type {Set<(game: string) => void>} */
export const followers = new Set();
const otherTabs = new BroadcastChannel("mylly");
/** The files as the App last saw them. @type {StoredFile[]} */
let listed = [];
/** The game's file, as this tab last read or wrote it. @type {StoredFile | undefined} */
let own;
let search = new AbortController();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let alarm;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {Promise<unknown> | undefined} */
let persisting;

/** `performance.now` stands still while a phone sleeps, and a clock should not. */
const origin = Date.now();
let latest = 0;
const now = () => (latest = Math.max(latest, Date.now() - origin));

/** @type {(work: Promise<unknown>) => Promise<{Ok: unknown} | {Err: string}>} */
const outcome = (work) => work.then((value) => ({ Ok: value }), (error) => ({ Err: messageOf(error) }));

/** @type {(text: string, hasBegun: boolean) => Promise<?string>} */
async function saveGame(text, hasBegun) {
  if (!own && !hasBegun) return null;
  own = await saveFile("games", own, text);
  otherTabs.postMessage(null);
  // Without this a browser may delete the games when it is short of room.
  persisting ??= navigator.storage?.persist?.().catch(() => {});
  return own.id;
}

/** @type {(version: number, order: object) => Promise<void>} */
async function think(version, order) {
  const { signal } = search;
  let move = "";
  const chosen = await outcome(runJob({ move: order }, (it) => (move = it), signal).then(() => move));
  if (!signal.aborted) await give({ searched: [version, chosen] });
}

/** @type {(work: Promise<unknown>, responder?: Responder) => Promise<void>} */
const acknowledge = (work, responder) => work.then(() => responder?.send("null"), (error) => responder?.send(JSON.stringify({ error: messageOf(error) })));

/**
 * `src/bin/app.rs` lists the inputs and the effects.
 * @type {(input: unknown, milliseconds: number, extras?: {bytes?: Uint8Array, files?: StoredFile[], responder?: Responder}) => Promise<void>}
 */
async function step(input, milliseconds, { bytes = new Uint8Array(), files, responder } = {}) {
  const date = new Date().toLocaleDateString("sv").replaceAll("-", ".");
  const later = [];
  for (const effect of await app({ milliseconds, date, files, input }, bytes)) {
    const [[name, value]] = Object.entries(effect);
    if (name === "reply") responder?.send(value);
    else if (name === "publish") for (const follower of followers) follower(value);
    else if (name === "listFiles") await step(input, milliseconds, { bytes, responder, files: await listFiles() });
    else if (name === "run") responder?.run();
    else if (name === "search") void think(value[0], value[1]);
    else if (name === "switchFile") own = [own, ...listed].find((it) => it?.id === value);
    else if (name === "saveGame") later.push({ saved: [value[0], await outcome(saveGame(value[1], value[2]))] });
    else if (name === "saveAnalysis") await acknowledge(saveFile("analyses", { text: value[0] }, value[1]), responder);
    else if (name === "deleteAnalysis") await acknowledge(deleteFile(value), responder);
    else if (name === "stopSearch") {
      search.abort();
      search = new AbortController();
    } else if (name === "wakeAt") {
      clearTimeout(alarm);
      alarm = setTimeout(() => give("wake"), Math.min(value - now(), LONGEST_WAIT));
    }
  }
  for (const next of later) await step(next, milliseconds, { responder });
}

/** A store that cannot be read shows as an empty one here, and says why when something is saved. */
async function listFiles() {
  const files = await allFiles().catch(() => []);
  listed = ["games", "analyses"].flatMap((folder) => files.filter((it) => it.folder === folder).slice(0, MAX_LISTED));
  return listed;
}

/**
 * Gives the App one input, after those before it. The lock keeps two tabs from both answering a move.
 * @type {(input: unknown, extras?: {bytes?: Uint8Array, responder?: Responder}) => Promise<void>}
 */
export function give(input, extras) {
  // No clock runs while a move waits its turn.
  const time = now();
  async function work() {
    const stored = own && (await readFile(own.id).catch(() => undefined));
    if (stored && stored.text !== own?.text) {
      own = stored;
      await step({ changed: stored.text }, time);
    }
    await step(input, time, extras);
  }
  // A page on plain HTTP has no locks, and one with no storage is refused them. Saving is safe without.
  async function locked() {
    let hasRun = false;
    await navigator.locks?.request("mylly", { signal: AbortSignal.timeout(LOCK_WAIT) }, () => ((hasRun = true), work())).catch((error) => hasRun && Promise.reject(error));
    if (!hasRun) await work();
  }
  const done = queue.then(locked);
  queue = done.catch(() => {});
  return done;
}

export async function start() {
  await give({ start: crypto.getRandomValues(new Uint32Array(1))[0] });
  otherTabs.addEventListener("message", () => give("wake"));
}
