// The dialog that opens a game: pasted, from a file, given on the command line, or saved.

import { button, byId, element } from "../board/dom.js";
import { ask } from "./api.js";
import { askingFirst, dialog, field, messageOf, onClick, sentence, toast } from "./controls.js";
import { read } from "./files.js";
import { titleOf } from "./rule-book.js";
import { SIDES, nameOf } from "./seats.js";
import { Study } from "./study.js";
import { t, tell } from "./words.js";

/** @import {LibraryEntry, Listing, RecordJson} from "./types.js" */
/** @typedef {{title: string, detail: string, pick: () => unknown, remove?: () => unknown}} Choice */

const MAX_LISTED = 200;

/** @type {[heading: string, choices: Choice[]][]} */
let sections = [];
/** @type {(record: RecordJson) => unknown} */
let onRecord;

/** @type {(entry: Omit<LibraryEntry, "id" | "unfinished">, pick: () => unknown) => Choice} */
const choiceOf = ({ names, result, turns, rules, origin, title }, pick) => ({
  title: title ?? `${names.map((name, side) => (name ? nameOf(name) : SIDES[side])).join(" – ")}${result === "*" ? "" : `, ${result}`}`,
  detail: [tell(origin), titleOf(rules), t("turns", { count: turns })].join(" · "),
  pick,
});

/** @param {() => unknown} work */
async function attempt(work) {
  try {
    byId("open-error").textContent = "";
    await work();
  } catch (error) {
    byId("open-error").textContent = messageOf(error);
  }
}

/** @param {() => unknown} work */
async function finish(work) {
  await work();
  dialog("open-dialog").close();
}

/** @param {Choice} choice */
function entryOf({ title, detail, pick, remove }) {
  const entry = button("entry", () => attempt(() => finish(pick)), element("strong", "", title), element("span", "quiet", detail));
  return remove ? element("div", "removable", entry, askingFirst(element("button", "small", t("delete")), () => attempt(remove))) : entry;
}

function listSections() {
  const words = field("open-filter").value.toLowerCase().split(" ");
  const rows = sections.flatMap(([heading, choices]) => {
    const found = choices.filter(({ title, detail }) => words.every((word) => `${title} ${detail}`.toLowerCase().includes(word)));
    const count = found.length > MAX_LISTED ? t("first-of", { shown: MAX_LISTED, count: found.length }) : found.length;
    const buttons = found.slice(0, MAX_LISTED).map(entryOf);
    return found.length ? [element("h3", "", `${heading} (${count})`), ...buttons] : [];
  });
  const absence = sections.some(([, choices]) => choices.length) ? t("no-match") : t("no-games");
  byId("open-list").replaceChildren(...(rows.length ? rows : [element("p", "quiet", absence)]));
}

/** @type {(title: string, takesText: boolean) => void} */
function showDialog(title, takesText) {
  byId("open-title").textContent = title;
  byId("open-own").hidden = !takesText;
  byId("open-error").textContent = field("open-filter").value = field("open-text").value = "";
  listSections();
  if (!dialog("open-dialog").open) dialog("open-dialog").showModal();
}

/** @param {(id: string) => unknown} then */
export async function chooseSaved(then) {
  /** @type {Listing} */
  const { games } = await ask("library");
  const choices = (/** @type {boolean} */ unfinished) => games.filter((it) => it.unfinished === unfinished).map((it) => choiceOf(it, () => then(it.id)));
  sections = [[t("unfinished"), choices(true)], [t("finished"), choices(false)]];
  showDialog(t("your-games"), false);
}

/** @param {(record: RecordJson, isOnDisk?: boolean) => unknown} then */
export async function chooseRecord(then) {
  /** @type {Listing} */
  const { imported, games, analyses } = await ask("library");
  const choices = (/** @type {LibraryEntry[]} */ entries) => entries.map((it) => choiceOf(it, async () => then(await ask("open", it.id), true)));
  const remove = (/** @type {number} */ index) => async () => {
    await ask("delete", analyses[index].id);
    Study.doubtSaved();
    await chooseRecord(then);
  };
  const removable = choices(analyses).map((it, index) => Object.assign(it, { remove: remove(index) }));
  onRecord = then;
  sections = [[t("given-at-start"), choices(imported)], [t("your-games"), choices(games)], [t("your-analyses"), removable]];
  showDialog(t("open-a-game"), true);
}

/**
 * Opens the one game or position of a text or a file, or else lists what is in it.
 * @type {(source: string | File, then: (record: RecordJson) => unknown) => Promise<void>}
 */
export async function openSource(source, then) {
  const { games, numbers, fault_count, ...remarks } = await read(source);
  const [faults, notes] = [remarks.faults, remarks.notes].map((phrases) => phrases.map((it) => sentence(tell(it))));
  if (!games.length) throw new Error([...(faults.length ? faults : [t("nothing-found")]), ...notes].join("\n"));
  if (games.length === 1 && !fault_count) {
    await finish(() => then(games[0]));
    // Even with nothing to say, this clears the complaint about an earlier try.
    toast(notes.slice(0, 3).join("\n"));
    return;
  }
  const choices = games.map((record, index) => {
    const { white = null, black = null, result = "*", moves, rules } = record;
    return choiceOf({ names: [white, black], result, turns: moves.length, rules, origin: { id: "game-number", args: { number: numbers[index] } }, title: null }, () => then(record));
  });
  [onRecord, sections] = [then, [[typeof source === "string" ? t("pasted") : source.name, choices]]];
  showDialog(t("choose-a-game"), true);
  byId("open-error").textContent = [...(fault_count ? [t("games-unread", { count: fault_count })] : []), ...faults, ...notes].join("\n");
}

field("open-filter").addEventListener("input", listSections);
onClick("open-read", () => attempt(() => openSource(field("open-text").value, onRecord)));
onClick("open-browse", () => field("open-file").click());
field("open-file").addEventListener("change", async () => {
  const file = field("open-file").files?.[0];
  if (file) await attempt(() => openSource(file, onRecord));
  field("open-file").value = "";
});
