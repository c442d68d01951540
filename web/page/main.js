// Starts the page, and handles what all its screens share: keys, pasting, the theme and the rules.

import { byId } from "../board/dom.js";
import { hello } from "./api.js";
import { dialog, field, onClick, report, restFocus } from "./controls.js";
import { droppedFiles } from "./files.js";
import { settings, tab } from "./memory.js";
import { currentMode, goTo, showAddress } from "./modes.js";
import { openSource } from "./opener.js";
import { showRules } from "./rule-book.js";
import { points, shownState } from "./stage.js";
import { languages } from "./words.js";
// Each screen enters itself in `modes`. Safari's engine fails on several `import()` at once here.
import "./play.js";
import "./analyse.js";
import "./setup.js";
import "./review.js";
import "./train.js";
import "./learn.js";
import "./drill.js";

/** @type {Record<string, number>} */
const STEPS = { Home: -Infinity, ArrowLeft: -1, ArrowRight: 1, End: Infinity };
/** @type {Record<string, number>} */
const SIDESTEPS = { ArrowUp: -1, ArrowDown: 1 };
/** The letter of a point that is being typed. */
let file = "";

/** @param {Event} event */
const isForField = ({ target }) =>
  Boolean(document.querySelector("dialog[open]")) || (target instanceof Element && target.matches("textarea, select, input:not([type=checkbox], [type=radio])"));

addEventListener("keydown", (event) => {
  const [{ key, target }, mode, typed] = [event, currentMode(), file];
  if (key === "Escape" && isForField(event) && !document.querySelector("dialog[open]")) return restFocus();
  if (key === "z" && (event.ctrlKey || event.metaKey) && !isForField(event)) return mode?.undo?.();
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || isForField(event)) return;
  file = /^[a-g]$/i.test(key) ? key.toLowerCase() : "";
  if (typed && /^[1-7]$/.test(key)) return points.press(typed + key);
  if (key === "Escape") return points.select(null);
  if (key === "?") return dialog("settings-dialog").showModal();
  if (target instanceof Element && target.matches("[type=radio]")) return;
  if (key in STEPS && mode?.step) mode.step(STEPS[key]);
  else if (key in SIDESTEPS && mode?.sidestep) mode.sidestep(SIDESTEPS[key]);
  else return;
  event.preventDefault();
});

/** @param {string | File | undefined} source */
const open = (source) => source && openSource(source, currentMode()?.open ?? ((record) => goTo("analyse", { record, turns: Infinity, isWork: true })));

addEventListener("paste", (event) => isForField(event) || open(event.clipboardData?.files[0] ?? event.clipboardData?.getData("text")));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const [{ dataTransfer }, openFiles] = [event, currentMode()?.openFiles];
  if (!dataTransfer?.files.length) return undefined;
  event.preventDefault();
  return openFiles ? droppedFiles(dataTransfer).then(openFiles) : open(dataTransfer.files[0]);
});
addEventListener("unhandledrejection", (event) => {
  // Anything but these two is a refusal by the server, or work that was called off.
  if (!(event.reason instanceof TypeError || event.reason instanceof ReferenceError)) event.preventDefault();
  report(event.reason);
});
addEventListener("hashchange", showAddress);

const theme = field("theme");
const applyTheme = () => settings.set("theme", (document.documentElement.dataset.theme = theme.value));
theme.value = settings.get("theme", "system");
theme.addEventListener("change", applyTheme);
applyTheme();

const language = field("language");
language.append(...languages.map(([lang, name]) => Object.assign(new Option(name, lang), { lang })));
language.value = settings.get("language", "");
language.addEventListener("change", () => {
  settings.set("language", language.value);
  location.reload();
});

onClick("rules", () => showRules(shownState()?.rules.text ?? hello.rules));
onClick("settings", () => dialog("settings-dialog").showModal());
for (const box of document.querySelectorAll("dialog")) {
  box.addEventListener("pointerdown", ({ target }) => target === box && box.close());
  for (const close of box.querySelectorAll(".close")) close.addEventListener("click", () => box.close());
}
for (const place of document.querySelectorAll(".steps")) {
  place.append(/** @type {HTMLTemplateElement} */ (byId("steps")).content.cloneNode(true));
  for (const button of place.querySelectorAll("button")) button.addEventListener("click", () => currentMode()?.step?.(STEPS[button.value]));
}

if (!location.hash && hello.imported && !tab.get("review", null)) history.replaceState(null, "", "#review");
showAddress();
document.body.classList.remove("loading");
