// The games and analyses, in the browser's IndexedDB.

import { storeFault } from "./faults.js";

/** `fixtures/site/` has a sample of each version. */
const VERSION = 1;
const FILES = "files";

/**
 * @typedef {object} StoredFile
 * @property {string} id
 * @property {"games" | "analyses"} folder
 * @property {string} name
 * @property {number} changed In milliseconds since 1970.
 * @property {string} text In PGN.
 */

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });

/**
 * Runs `work` as one transaction, and waits until that is on the disk. The database is opened each
 * time, so that no tab keeps a later release from upgrading it.
 * @type {<T>(mode: IDBTransactionMode, work: (files: IDBObjectStore) => Promise<T>) => Promise<T>}
 */
async function transact(mode, work) {
  try {
    const opening = indexedDB.open("mylly", VERSION);
    opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore(FILES, { keyPath: "id" }));
    const database = await resultOf(opening);
    const transaction = database.transaction(FILES, mode, { durability: "strict" });
    database.close();
    const ended = new Promise((resolve, reject) => {
      transaction.addEventListener("complete", resolve);
      transaction.addEventListener("abort", () => reject(transaction.error));
    });
    return (await Promise.all([work(transaction.objectStore(FILES)), ended]))[0];
  } catch (error) {
    throw storeFault(error);
  }
}

/** The newest comes first. @type {() => Promise<StoredFile[]>} */
export const allFiles = async () => (await transact("readonly", (files) => resultOf(files.getAll()))).toSorted((one, other) => other.changed - one.changed);

/** @type {(id: string) => Promise<StoredFile | undefined>} */
export const readFile = (id) => transact("readonly", (files) => resultOf(files.get(id)));

/** @type {(id: string) => Promise<void>} */
export const deleteFile = (id) => transact("readwrite", (files) => resultOf(files.delete(id)));

/**
 * Saves `text` in place of the file that still holds `old`, or else in a new one. So no tab ever
 * writes over what it has not seen. A page that is reloaded during a save asks again, and finds it done.
 * @type {(folder: StoredFile["folder"], old: {id?: string, text: ?string} | undefined, text: string) => Promise<StoredFile>}
 */
export const saveFile = (folder, old, text) =>
  transact("readwrite", async (files) => {
    /** @type {StoredFile[]} */
    const candidates = old ? await resultOf(files.getAll(old.id)) : [];
    const holding = (/** @type {unknown} */ wanted) => candidates.find((it) => it.folder === folder && it.text === wanted);
    const same = holding(old?.text) ?? holding(text);
    const id = same?.id ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    // Swedish dates are those of ISO 8601.
    const file = { id, folder, name: same?.name ?? new Date().toLocaleString("sv", { dateStyle: "short", timeStyle: "short" }), changed: Date.now(), text };
    files.put(file);
    return file;
  });
