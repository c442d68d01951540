// Starts the page, and adds what only the site has: exporting all games, and working offline.

import { button, byId } from "../board/dom.js";
import { messageOf } from "../lib/host.js";
import { download, toast } from "../page/controls.js";
import "../page/main.js";
import { t } from "../page/words.js";
import { tellFaultsOn } from "./faults.js";
import { engineFor } from "./jobs.js";
import { allFiles } from "./store.js";

tellFaultsOn({ t, toast });

async function exportAll() {
  try {
    download((await allFiles()).map(({ text }) => text).join("\n"), "mylly.pgn");
  } catch (error) {
    byId("open-error").textContent = messageOf(error);
  }
}

byId("open-list").after(Object.assign(button("", exportAll, t("export-all")), { id: "export-all" }));

// These begin only now, so that their downloads do not hold up the first move.
engineFor("play");
navigator.serviceWorker?.register("service-worker.js").catch((error) => console.warn(`mylly will not work offline: ${messageOf(error)}`));
