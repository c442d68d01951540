// Starts the page, and adds what only the site has: exporting all games, and working offline.

import { button, byId } from "../board/dom.js";
import { messageOf } from "../lib/host.js";
import { download } from "../page/controls.js";
import "../page/main.js";
import { language } from "../page/words.js";
import { startEngine } from "./jobs.js";
import { allFiles } from "./store.js";

/** @type {Record<string, string>} */
const EXPORT_ALL = { en: "Export all games and analyses", de: "Alle Partien und Analysen exportieren", fi: "Vie kaikki pelit ja analyysit", sv: "Exportera alla partier och analyser" };

async function exportAll() {
  try {
    download((await allFiles()).map(({ text }) => text).join("\n"), "mylly.pgn");
  } catch (error) {
    byId("open-error").textContent = messageOf(error);
  }
}

byId("open-list").after(Object.assign(button("", exportAll, EXPORT_ALL[language] ?? EXPORT_ALL.en), { id: "export-all" }));

// These begin only now, so that their downloads do not hold up the first move.
startEngine();
navigator.serviceWorker?.register("service-worker.js").catch((error) => console.warn(`mylly will not work offline: ${messageOf(error)}`));
