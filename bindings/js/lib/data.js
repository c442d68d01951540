// Fetches the files that the build has packed, and checks them.

import { messageOf, readBytes } from "./host.js";

/**
 * Each file is in gzip, since few servers would compress such a file by themselves. A gzip file
 * ends with the CRC-32 and the length of what it holds, and unpacking checks those.
 * @typedef {{name: string, url: URL, trailer: string}} PackedFile
 */

class Damaged extends Error {
  message = "it is damaged, or from another release";
}

/** @returns {never} */
function refuse() {
  throw new Damaged();
}

/** @type {(file: PackedFile, options?: RequestInit) => Promise<Uint8Array<ArrayBuffer>>} */
async function unpack({ url, trailer }, options) {
  const packed = await readBytes(url, options);
  if (Array.from(packed.subarray(-8), (byte) => byte.toString(16).padStart(2, "0")).join("") !== trailer) refuse();
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer().catch(refuse));
}

/** @type {(file: PackedFile) => Promise<Uint8Array<ArrayBuffer>>} */
export async function load(file) {
  try {
    // The browser's cache may hold a bad copy, or that of the release before.
    return await unpack(file).catch((error) => (error instanceof Damaged ? unpack(file, { cache: "reload" }) : Promise.reject(error)));
  } catch (cause) {
    throw new Error(`cannot load ${file.name}: ${messageOf(cause)}`, { cause });
  }
}
