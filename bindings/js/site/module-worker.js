// The Worker that holds the module of its own name. It answers each message with what the module posts.

import { MODULE } from "../lib/built/module.js";
import { messageOf } from "../lib/host.js";
import { instantiate } from "../lib/wasm.js";

/** @type {unknown} */
let posted;
const started = instantiate(MODULE, (message) => (posted = message));

addEventListener("message", async ({ data: [message, bytes] }) => {
  try {
    (await started).send(message, bytes);
    postMessage({ posted });
  } catch (error) {
    postMessage({ failure: messageOf(error) });
  }
});
