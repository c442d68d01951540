// The dialog that solves a game, so that its values become exact.

import { byId } from "../board/dom.js";
import { Latest, ask, hello } from "./api.js";
import { dialog, enable, field, isCalledOff, messageOf, onClick, sentence, toast } from "./controls.js";
import { tab } from "./memory.js";
import { showAddress } from "./modes.js";
import { titleOf } from "./rule-book.js";
import { shownState } from "./stage.js";
import { language, t, tell } from "./words.js";

/** @import {Status} from "./controls.js" */
/** @import {SolveOrder, SolveStatus} from "./types.js" */

const POLL_MS = 1000;

/** It has a `done` event when a solve has ended, and values may have changed. */
export const solving = new EventTarget();
const asking = new Latest();
const men = field("solve-men");
let [preset, isRunning] = ["standard", false];

/** @param {string} rules */
export const canSolve = (rules) => hello.solvable.includes(rules);

/** @param {string} rules @returns {NonNullable<Status["actions"]>} */
export const solveOffers = (rules) => (canSolve(rules) ? [[t("solve"), () => openDialog(rules)]] : []);

const extent = () => ({ preset, men: Number(men.value) || null });

/** @type {(value: number, unit: string) => string} */
const measured = (value, unit) => value.toLocaleString(language, { style: "unit", unit, maximumSignificantDigits: 2 });

/** @param {number} bytes */
const size = (bytes) => (bytes < 1e9 ? measured(bytes / 1e6, "megabyte") : measured(bytes / 1e9, "gigabyte"));

/** @param {SolveStatus} status */
function draw({ running, cost, failure }) {
  isRunning = Boolean(running);
  if (running) [preset, men.value] = [running.preset, String(running.men ?? "")];
  const percent = (running?.share ?? 0).toLocaleString(language, { style: "percent" });
  Object.assign(byId("solving"), { hidden: !running, textContent: percent, title: t("solving", { percent }) });
  Object.assign(byId("solve-progress"), { hidden: !running, value: running?.share ?? 0 });
  byId("solve-title").textContent = t("solve-title", { rules: titleOf(preset) });
  const needs = cost && { time: measured(Math.ceil(cost.seconds / 60), "minute"), memory: size(cost.memory), disk: size(cost.disk) };
  byId("solve-cost").textContent = running ? t("solving", { percent }) : !needs ? "" : cost.disk ? t("solve-cost", needs) : t("solve-nothing");
  const lacks = [cost?.short_of_memory && t("solve-lacks-memory"), cost?.short_of_disk && t("solve-lacks-disk")].filter(Boolean);
  byId("solve-error").textContent = failure ? sentence(tell(failure)) : lacks.join(" ");
  enable("solve-men", !running);
  enable("solve-stop", running);
  enable("solve-start", cost?.disk && !lacks.length);
}

/** @param {SolveOrder} order */
async function send(order) {
  const [signal, wasRunning] = [asking.next(), isRunning];
  try {
    const status = await ask("solve", order, signal);
    draw(status);
    if (!status.running && (wasRunning || (typeof order === "object" && "start" in order))) await ended(status);
    // A solve may have failed while no page was open. Each tab says so once.
    else if (status.failure && !tab.get("solve-failure", null)) toast(tell(status.failure));
    if (status.failure) tab.set("solve-failure", true);
  } catch (error) {
    if (!isCalledOff(error)) byId("solve-error").textContent = messageOf(error);
  }
  if (isRunning) setTimeout(() => signal.aborted || send("status"), POLL_MS);
}

/** @param {SolveStatus} status */
async function ended({ failure, finished }) {
  Object.assign(hello, await ask("hello"));
  if (!failure) dialog("solve-dialog").close();
  toast(failure ? tell(failure) : finished ? t("solve-done") : t("solve-stopped"));
  solving.dispatchEvent(new Event("done"));
  showAddress();
}

function estimate() {
  if (isRunning) return undefined;
  draw({ running: null, cost: null, failure: null, finished: false });
  return send({ estimate: extent() });
}

/** @param {string} rules */
function openDialog(rules) {
  if (!isRunning) preset = canSolve(rules) ? rules : "standard";
  dialog("solve-dialog").showModal();
  return estimate();
}

men.append(new Option(t("solve-whole"), ""), ...[7, 5].map((count) => new Option(t("solve-endings", { count }), String(count))));
men.addEventListener("change", estimate);
onClick("solve-start", () => send({ start: extent() }));
onClick("solve-stop", () => send("stop"));
for (const opener of document.querySelectorAll(".solve")) opener.addEventListener("click", () => openDialog(shownState()?.rules.text ?? ""));
if (hello.solvable.length) void send("status");
