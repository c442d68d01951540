// The Worker. A message that is text is lines of `protocol.md`, and each line of the reply is a
// message. The class `Engine` sends objects instead, and gets objects back.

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

  const started = startRuntime(reply).catch((error) => error);
  port.addEventListener("message", async ({ data }) => {
    const [send, isText] = [await started, typeof data === "string"];
    speaksLines ||= isText;
    speaksObjects ||= !isText;
    if (typeof send !== "function") reply({ panic: messageOf(send) });
    else if (isText) send("input", encode(`${data}\n`));
    else if ("start" in data) reply({ done: [data.start[0], null] });
    else send(data);
  });
}

// Bundlers make a Worker into a plain script, which cannot await at its top level.
if (isNode) void builtIn("node:worker_threads").then(({ parentPort }) => serve(parentPort));
else serve(/** @type {Port} */ (/** @type {unknown} */ (globalThis)));
