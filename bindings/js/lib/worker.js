// The Worker. A message that is text is lines of `protocol.md`, and each line of the reply is a
// message. `client.js` sends objects instead, and gets objects back.

import { builtIn, isNode, messageOf } from "./host.js";
import { startRuntime } from "./runtime.js";
import { encode } from "./wasm.js";

/** @typedef {Pick<MessagePort, "addEventListener" | "postMessage" | "close">} Port */

/** @param {Port} port */
function serve(port) {
  let [speaksLines, speaksObjects] = [false, false];
  /** @param {import("./runtime.js").Outgoing} message */
  function reply(message) {
    if (message.output) for (const line of message.output.slice(0, -1).split("\n")) port.postMessage(line);
    else if ("quit" in message) port.close();
    else if (speaksObjects) port.postMessage(message);
    if (speaksLines && message.warning) port.postMessage(`info string ${message.warning}`);
    if (speaksLines && message.panic) port.postMessage(`info string error: ${message.panic}`);
  }

  // A download that failed before anyone had asked for anything gets a second try.
  const early = startRuntime(reply).catch(() => undefined);
  /** @type {Promise<unknown> | undefined} */
  let started;
  port.addEventListener("message", async ({ data }) => {
    started ??= early.then((send) => send ?? startRuntime(reply)).catch((error) => error);
    const [send, request] = [await started, data?.request];
    speaksLines ||= !request;
    speaksObjects ||= Boolean(request);
    if (typeof send !== "function") reply({ panic: messageOf(send) });
    else if (typeof data === "string") send("input", encode(`${data}\n`));
    else if (!request) port.postMessage("info string error: a message must be a string");
    else if (request.start) reply({ done: [request.start[0], null] });
    else send(request);
  });
}

// Bundlers make a Worker into a plain script, which cannot await at its top level.
if (isNode) void builtIn("node:worker_threads").then(({ parentPort }) => serve(parentPort));
else serve(/** @type {Port} */ (/** @type {unknown} */ (globalThis)));
