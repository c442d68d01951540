// Starts a WebAssembly module, and passes it messages. `src/lib.rs` is the other side of this file.

import { load } from "./data.js";

/** @import {PackedFile} from "./data.js" */

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** @type {(text: string) => Uint8Array} */
export const encode = (text) => encoder.encode(text);

// Half of a surrogate pair is no text to Rust.
/** @type {(key: string, value: unknown) => unknown} */
const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);

/** @type {(file: PackedFile, onMessage: (message: any) => void, imports?: WebAssembly.ModuleImports) => Promise<{exports: any, send: (message: unknown, bytes?: Uint8Array) => void}>} */
export async function instantiate(file, onMessage, imports) {
  // Addresses come as signed numbers, and pass 2 GB with a large hash table.
  /** @type {(start: number, length: number) => Uint8Array} */
  const view = (start, length) => new Uint8Array(exports.memory.buffer, start >>> 0, length);
  /** @type {(start: number, length: number) => void} */
  const post = (start, length) => onMessage(JSON.parse(decoder.decode(view(start, length))));
  const { instance } = await WebAssembly.instantiate(await load(file), { host: { post, ...imports } });
  /** @type {any} */
  const exports = instance.exports;

  /** @param {Uint8Array} bytes */
  function hand(bytes) {
    const start = exports.allocate(bytes.length);
    view(start, bytes.length).set(bytes);
    return [start, bytes.length];
  }
  return {
    exports,
    send: (message, bytes) => exports.receive(...hand(encode(JSON.stringify(message, wellFormed))), ...(bytes ? hand(bytes) : [])),
  };
}
