// Files on their way in and out.

import { Gone, ask, hello } from "./api.js";
import { download } from "./controls.js";
import { shownState } from "./stage.js";
import { t } from "./words.js";

/** @import {Reading, RecordJson} from "./types.js" */

const MAX_BYTES = 4 << 20;

/** Reads a pasted text or a file. What names no rules has those of the board. @param {string | Blob} source @returns {Promise<Reading>} */
export function read(source) {
  const rules = shownState()?.rules.text ?? hello.rules;
  const upload = new Blob([rules, "\n", source]);
  if (upload.size > MAX_BYTES) throw new Error(t("too-large"));
  return typeof source === "string" ? ask("paste", { text: source, rules }) : ask("upload", upload);
}

/**
 * Downloads a game as PGN. With no answer from mylly it goes as JSON, which mylly also opens.
 * @type {(record: RecordJson, name: string) => Promise<void>}
 */
export async function exportRecord(record, name) {
  try {
    download(await ask("pgn", record), `${name}.pgn`);
  } catch (error) {
    download(`${JSON.stringify(record, (key, value) => (key === "label" ? undefined : value))}\n`, `${name}.json`);
    if (!(error instanceof Gone)) throw error;
  }
}

/** Asks for files, or for a folder of them. @param {boolean} isFolder @returns {Promise<File[]>} */
export function chooseFiles(isFolder) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, webkitdirectory: isFolder });
  input.click();
  return new Promise((resolve) => input.addEventListener("change", () => resolve([...(input.files ?? [])])));
}

/** @param {FileSystemEntry} entry @returns {Promise<File[]>} */
async function filesUnder(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject))];
  const [reader, files] = [/** @type {FileSystemDirectoryEntry} */ (entry).createReader(), /** @type {File[]} */ ([])];
  // A folder gives its entries a hundred at a time.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return files;
    files.push(...(await Promise.all(entries.map(filesUnder))).flat());
  }
}

/** Gives the files that were dropped, and those in the folders. @param {DataTransfer} dropped */
export async function droppedFiles({ items }) {
  const lists = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : Promise.resolve(file ? [file] : []);
  });
  return (await Promise.all(lists)).flat();
}
