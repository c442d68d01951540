// Learning from one's own games: where they lose value, and the puzzles that are made of them.

import { byId, element } from "../board/dom.js";
import { Gone, Latest, ask, hello, stateOf } from "./api.js";
import { cardOf, lessonsOf, solutionOf } from "./cards.js";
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

const reviewing = new Latest();
const player = field("learn-player");
/** The games that have been read, by their keys. @type {Map<string, RecordJson>} */
const games = new Map();
let isReviewing = false;

/** A game that comes again, in any file, has the same key. @param {RecordJson} record */
function keyOf({ white, black, tags, rules, start, moves }) {
  const text = JSON.stringify([white, black, tags?.Date, tags?.Round, rules, start, moves.map(({ move }) => move)]);
  // FNV-1a, since a page that is not served securely has no `crypto.subtle`.
  return [...text].reduce((hash, letter) => BigInt.asUintN(64, (hash ^ BigInt(letter.charCodeAt(0))) * 0x100000001b3n), 0xcbf29ce484222325n).toString(36);
}

/** Games that name nobody are those of White and Black. @param {RecordJson} record */
const playersOf = ({ white, black }) => [white ?? SIDES[0], black ?? SIDES[1]];

/** The chosen player's games that have not been reviewed yet. */
function waiting() {
  const { games: known } = readProgress();
  const own = [...games].map(([key, record]) => ({ key, record, side: playersOf(record).indexOf(player.value) }));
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

function draw() {
  const [{ games: known, cards }, due, count] = [readProgress(), dueCards().length, waiting().length];
  const findings = Object.values(known);
  byId("learn-findings").replaceChildren(...tablesOf(findings));
  byId("learn-choice").hidden = !games.size;
  byId("learn-review").textContent = count ? t("review-games", { count }) : t("done");
  byId("learn-forget").hidden = !findings.length && !cards.length;
  enable("learn-review", count && !isReviewing);
  enable("learn-player", !isReviewing);
  enable("learn-drill", due);
  enable("learn-export", cards.length);
  if (isReviewing) return say({ headline: t("games-left", { count }), detail: t("learn-kept"), actions: [[t("stop"), () => reviewing.next()]] });
  if (!findings.length && !cards.length) return say({ headline: t("my-games-and-puzzles"), detail: t("learn-help") });
  say({ headline: t("puzzles-due", { count: due }), detail: t("learn-totals", { games: findings.length, puzzles: cards.length }) });
}

/** Reads each file, and says on the form what could not be read. @type {(files: File[], take: (reading: Reading, name: string) => void) => Promise<void>} */
async function readFiles(files, take) {
  const faults = [];
  for (const file of files.filter(({ name }) => !name.startsWith("."))) {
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
  const names = Map.groupBy([...games.values()].flatMap((it) => [...new Set(playersOf(it))]), (name) => name);
  const chosen = [readProgress().player, player.value].find((it) => names.has(it));
  const options = [...names].toSorted((one, other) => other[1].length - one[1].length).map(([name, { length }]) => new Option(`${nameOf(name)} (${length})`, name));
  player.replaceChildren(...options);
  if (chosen) player.value = chosen;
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
  const [signal, queue] = [reviewing.next(), waiting()];
  const work = async () => {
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
  isReviewing = true;
  draw();
  try {
    await Promise.all(Array.from({ length: AT_ONCE }, work));
  } finally {
    [isReviewing, queue.length] = [false, 0];
    if (!byId("learn-panel").hidden) draw();
  }
}

async function exportPack() {
  const puzzles = [];
  for (const card of readProgress().cards) {
    const { lines = [] } = card.lines.length ? card : await solutionOf(card);
    puzzles.push({ title: card.origin, rules: card.rules, start: card.position, lines });
  }
  download(await ask("pack", puzzles), "puzzles.sanmill_puzzles");
}

player.addEventListener("change", draw);
onClick("learn-files", async () => openFiles(await chooseFiles(false)));
onClick("learn-folder", async () => openFiles(await chooseFiles(true)));
onClick("learn-import", async () => readFiles(await chooseFiles(false), addPuzzles));
onClick("learn-export", exportPack);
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
