// Learning from one's own games: where they lose value, and the puzzles that are made of them.

import { byId, element } from "../board/dom.js";
import { Gone, Latest, ask, hello, stateOf } from "./api.js";
import { cardOf, lessonsOf, solveCard } from "./cards.js";
import { askingFirst, download, enable, field, messageOf, onClick, say, toast } from "./controls.js";
import { chooseFiles, read } from "./files.js";
import { goTo, modes } from "./modes.js";
import { addCards, changeProgress, dueCards, forgetProgress, readProgress } from "./progress.js";
import { titleOf } from "./rule-book.js";
import { SIDES, nameOf } from "./seats.js";
import { show, showBar } from "./stage.js";
import { decimal, t, tell } from "./words.js";

/** @import {Finding} from "./progress.js" */
/** @import {Reading, RecordJson, Reviewed} from "./types.js" */

const PHASES = ["placing", "sliding", "flying"];
const SHOWN_OPENINGS = 6;
/** This many games are reviewed at once. */
const AT_ONCE = 2;
/** The system puts these in folders, and hides them. */
const HIDDEN = /^(?:\.|thumbs\.db$|desktop\.ini$)/i;

const reviewing = new Latest();
const player = field("learn-player");
/** The games that have been read, by their keys. @type {Map<string, RecordJson>} */
const games = new Map();
let isReviewing = false;
/** Until the learner has said who he is, the player with the most games is offered. */
let picked = "";

/** A game that comes again, in any file, has the same key. @param {RecordJson} record */
function keyOf({ white, black, tags, rules, start, moves }) {
  const text = JSON.stringify([white, black, tags?.Date, tags?.Round, rules, start, moves.map(({ move }) => move)]);
  // FNV-1a, since a page that is not served securely has no `crypto.subtle`.
  return [...text].reduce((hash, letter) => BigInt.asUintN(64, (hash ^ BigInt(letter.charCodeAt(0))) * 0x100000001b3n), 0xcbf29ce484222325n).toString(36);
}

/** Games that name nobody are those of White and Black. @param {RecordJson} record */
const playersOf = ({ white, black }) => [white ?? SIDES[0], black ?? SIDES[1]];

/** A name in capitals is the same player's. @param {string} name */
const folded = (name) => name.normalize().toLowerCase();

/** The chosen player's games that have not been reviewed yet. */
function waiting() {
  const { games: known } = readProgress();
  const own = [...games].map(([key, record]) => ({ key, record, side: playersOf(record).map(folded).indexOf(folded(player.value)) }));
  return own.filter(({ key, side }) => side >= 0 && !(`${key}-${side}` in known));
}

/** @type {(tag: string, cells: (string | number)[]) => HTMLElement} */
const row = (tag, cells) => element("tr", "", ...cells.map((it) => element(tag, "", String(it))));

/** @type {(heads: string[], rows: (string | number)[][]) => HTMLElement} */
function table(heads, rows) {
  return element("table", "findings", row("th", heads), ...rows.map((cells) => row("td", cells)));
}

/** @type {(findings: Finding[], phases: string[], column: number) => number} */
const total = (findings, phases, column) => findings.flatMap((it) => phases.map((phase) => it.phases[phase]?.[column] ?? 0)).reduce((sum, it) => sum + it, 0);

/** @param {Finding[]} findings */
function tablesOf(findings) {
  if (!findings.length) return [];
  const phases = PHASES.map((phase) => {
    const [moves, mistakes] = [0, 1].map((column) => total(findings, [phase], column));
    return [t(phase), moves, mistakes, moves ? decimal((100 * mistakes) / moves, 1) : "–"];
  });
  const groups = [...Map.groupBy(findings, ({ rules, opening, side }) => [rules, opening, side].join()).values()];
  const openings = groups.toSorted((one, other) => total(other, PHASES, 1) - total(one, PHASES, 1)).slice(0, SHOWN_OPENINGS).map((group) => {
    const [{ moves, side, rules }, mistakes] = [group[0], total(group, PHASES, 1)];
    return [`${moves} (${[SIDES[side], ...(rules === "standard" ? [] : [titleOf(rules)])].join(", ")})`, group.length, mistakes, decimal(mistakes / group.length, 1)];
  });
  return [
    table([t("phase"), t("moves"), t("mistakes"), t("per-hundred")], phases),
    table([t("opening"), t("games"), t("mistakes"), t("per-game")], openings),
    element("p", "quiet", findings.every((it) => it.isExact) ? t("review-exact") : t("learn-estimated")),
  ];
}

/** @type {(count: number, detail?: string) => void} */
const sayLeft = (count, detail) => say({ headline: t("games-left", { count }), detail, actions: [[t("stop"), () => reviewing.next()]] });

function draw() {
  const [{ games: known, cards }, due, count] = [readProgress(), dueCards().length, waiting().length];
  const findings = Object.values(known);
  byId("learn-findings").replaceChildren(...tablesOf(findings));
  byId("learn-choice").hidden = !games.size;
  byId("learn-review").textContent = count ? t("review-games", { count }) : t("done");
  enable("learn-forget", !isReviewing);
  byId("learn-forget").hidden = !findings.length && !cards.length;
  enable("learn-review", count && !isReviewing);
  enable("learn-player", !isReviewing);
  enable("learn-drill", due);
  enable("learn-export", cards.length && !isReviewing);
  if (isReviewing) return sayLeft(count, t("learn-kept"));
  if (!findings.length && !cards.length) return say({ headline: t("my-games-and-puzzles"), detail: t("learn-help") });
  say({ headline: t("puzzles-due", { count: due }), detail: t("learn-totals", { games: findings.length, puzzles: cards.length }) });
}

/** Reads each file, and says on the form what could not be read. @type {(files: File[], take: (reading: Reading, name: string) => void) => Promise<void>} */
async function readFiles(files, take) {
  const faults = [];
  for (const file of files.filter(({ name }) => !HIDDEN.test(name))) {
    try {
      const reading = await read(file);
      faults.push(...(reading.games.length || reading.fault_count ? reading.faults.map(tell) : [t("nothing-found")]).map((it) => `${file.name}: ${it}`));
      take(reading, file.name);
    } catch (error) {
      if (error instanceof Gone) throw error;
      faults.push(`${file.name}: ${messageOf(error)}`);
    }
  }
  byId("learn-error").textContent = faults.join("\n");
  draw();
}

/** @param {RecordJson[]} records */
function addGames(records) {
  for (const record of records) if (record.moves.length) games.set(keyOf(record), record);
  const names = Map.groupBy([...games.values()].flatMap((it) => [...new Set(playersOf(it))]), folded);
  const chosen = names.get(folded(picked)) ?? names.get(folded(readProgress().player));
  const options = [...names.values()].toSorted((one, other) => other.length - one.length).map((all) => new Option(`${nameOf(all[0])} (${all.length})`, all[0]));
  player.replaceChildren(...options);
  if (chosen) player.value = chosen[0];
}

/** A game that is still going on would be reviewed, and counted, again when it has grown. */
async function addSavedGames() {
  const records = [];
  for (const { id, unfinished } of (await ask("library")).games) if (!unfinished) records.push(await ask("open", id));
  byId("learn-error").textContent = records.length ? "" : t("no-finished-games");
  addGames(records);
  draw();
}

/** @type {(reading: Reading, name: string) => void} */
function addPuzzles({ games: records, puzzles }, name) {
  const cards = records.flatMap((it, index) => (puzzles[index] || it.status === "ongoing" ? [cardOf(it, puzzles[index], name)] : []));
  changeProgress((progress) => addCards(progress, cards));
  if (cards.length) toast(t("puzzles-read", { count: cards.length }));
}

/** A pack or a file of positions holds puzzles, and any other file games. @param {File[]} files */
const openFiles = (files) => readFiles(files, (it, name) => (it.games.every(({ moves }, index) => it.puzzles[index] || !moves.length) ? addPuzzles(it, name) : addGames(it.games)));

async function reviewAll() {
  const queue = waiting();
  const work = async (/** @type {AbortSignal} */ signal) => {
    for (let next; (next = queue.shift()); ) {
      const { key, record, side } = next;
      const { finding, cards } = lessonsOf(record, /** @type {Reviewed} */ (await ask("review", record, signal)), side);
      changeProgress((progress) => {
        [progress.player, progress.games[`${key}-${side}`]] = [player.value, finding];
        addCards(progress, cards);
      });
      draw();
    }
  };
  await whileBusy((signal) => Promise.all(Array.from({ length: AT_ONCE }, () => work(signal))));
}

/** Runs the engine's work, which the learner can stop. @param {(signal: AbortSignal) => Promise<unknown>} work */
async function whileBusy(work) {
  isReviewing = true;
  draw();
  try {
    await work(reviewing.next());
  } finally {
    isReviewing = false;
    if (!byId("learn-panel").hidden) {
      // If one search has failed, this ends the others.
      reviewing.next();
      draw();
    }
  }
}

/** @param {AbortSignal} signal */
async function exportPack(signal) {
  const { cards } = readProgress();
  const unsolved = cards.filter(({ lines }) => !lines.length);
  for (const [index, card] of unsolved.entries()) {
    sayLeft(unsolved.length - index);
    await solveCard(card, signal);
  }
  const puzzles = cards.map(({ origin, rules, position, lines }) => ({ title: origin, rules, start: position, lines }));
  download(await ask("pack", puzzles, signal), "puzzles.sanmill_puzzles");
}

player.addEventListener("change", () => {
  picked = player.value;
  draw();
});
onClick("learn-files", async () => openFiles(await chooseFiles(false)));
onClick("learn-folder", async () => openFiles(await chooseFiles(true)));
onClick("learn-saved", addSavedGames);
onClick("learn-import", async () => readFiles(await chooseFiles(false), addPuzzles));
onClick("learn-export", () => whileBusy(exportPack));
onClick("learn-review", reviewAll);
onClick("learn-drill", () => goTo("drill"));
askingFirst(byId("learn-forget"), () => {
  forgetProgress();
  draw();
});

modes.set("learn", {
  async enter() {
    showBar(null);
    show({ state: await stateOf({ rules: hello.rules, start: null, moves: [] }, reviewing.next()) });
    draw();
  },
  leave: () => void reviewing.next(),
  open(record) {
    addGames([record]);
    draw();
  },
  openFiles,
});
