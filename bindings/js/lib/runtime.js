// Runs the engine's module on this thread, and fetches the files that it asks for.

import { DATA } from "./built/data.js";
import { WORKER } from "./built/worker.js";
import { load } from "./data.js";
import { Scheduler } from "./fibers.js";
import { isNode, messageOf } from "./host.js";
import { instantiate } from "./wasm.js";

/**
 * `src/bin/worker/messages.rs` describes these, but for `warning`, which tells of a failed fetch.
 * @typedef {object} Outgoing
 * @property {string} [fetch]
 * @property {null} [wantsInput]
 * @property {string} [output]
 * @property {null} [quit]
 * @property {[number, any]} [progress]
 * @property {[number, any]} [done]
 * @property {[number, string]} [refused]
 * @property {string} [warning]
 * @property {string} [panic]
 */

/** @typedef {(message: unknown, bytes?: Uint8Array) => void} Send */

/** The engine opens these tables as a set, as soon as their index is there. */
const ENDINGS = "endings/";

/**
 * `onMessage` is called from inside the module, and so must not send to it before it returns.
 * @type {(onMessage: (message: Outgoing) => void) => Promise<Send>}
 */
export async function startRuntime(onMessage) {
  let hasFailed = false;
  /** @param {unknown} cause */
  function fail(cause) {
    if (!hasFailed) onMessage({ panic: `mylly has failed: ${messageOf(cause)}` });
    hasFailed = true;
  }

  /** @param {Outgoing} message */
  function hear(message) {
    if (message.fetch) void provide(message.fetch);
    else if (message.panic) fail(message.panic);
    else onMessage(message);
  }

  /** @param {string} wanted */
  async function provide(wanted) {
    const files = DATA.filter(({ name }) => name === wanted || (name.startsWith(ENDINGS) && wanted.startsWith(ENDINGS)));
    try {
      const contents = await Promise.all(files.map(load));
      if (!files.length) throw new Error(`this release has no ${wanted}`);
      for (const [index, { name }] of files.entries()) send({ file: name }, contents[index]);
    } catch (error) {
      onMessage({ warning: messageOf(error) });
      send({ failed: [wanted, messageOf(error)] });
    }
  }

  /** @type {Send} */
  function send(message, bytes = new Uint8Array()) {
    try {
      if (!hasFailed) module.send(message, bytes);
    } catch (error) {
      fail(error);
    }
  }

  const scheduler = new Scheduler(fail);
  const module = await instantiate(WORKER, hear, scheduler.imports);
  scheduler.exports = module.exports;
  module.exports.report_panics();
  if (isNode) send("filesAreLocal");
  return send;
}
