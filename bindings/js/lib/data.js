// Fetches the files that the build has packed, and checks them.

import { messageOf, readBytes } from "./host.js";

/**
 * Each file is in gzip, since few servers would compress such a file by themselves. A gzip file
 * ends with the CRC-32 and the length of what it holds, and unpacking checks those.
 * @typedef {{name: string, url: URL, trailer: string}} PackedFile
 */

/** @returns {never} */
function refuse() {
  throw new Error("it is damaged, or from another release");
}

/** @type {(file: PackedFile, options?: RequestInit) => Promise<Uint8Array<ArrayBuffer>>} */
async function unpack({ url, trailer }, options) {
  const packed = await readBytes(url, options);
  if (Array.from(packed.subarray(-8), (byte) => byte.toString(16).padStart(2, "0")).join("") !== trailer) refuse();
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer().catch(refuse));
}

/** The browser's cache may hold a bad copy of these. @type {Set<string>} */
const failed = new Set();

/** @type {(file: PackedFile) => Promise<Uint8Array<ArrayBuffer>>} */
export async function load(file) {
  try {
    return await unpack(file, failed.has(file.name) ? { cache: "reload" } : {});
  } catch (cause) {
    failed.add(file.name);
    throw new Error(`cannot load ${file.name}: ${messageOf(cause)}`, { cause });
  }
}
