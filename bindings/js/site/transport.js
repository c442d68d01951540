// On the site this takes the place of `web/page/transport.js`, and answers as the server would.

import { messageOf } from "../lib/host.js";
import { encode } from "../lib/wasm.js";
import { followers, give, start } from "../site/driver.js";
import { rethrowInWords } from "../site/faults.js";
import { runJob } from "../site/jobs.js";
import { inWorker } from "../site/modules.js";

const MAX_BODY_BYTES = 4 << 20;
const reader = inWorker("reader");

await start().catch((error) => {
  document.body.replaceChildren(`mylly cannot start: ${messageOf(error)}. Reload the page to try again.`);
  document.body.className = "";
  throw error;
});

/** @type {(name: string, body: Blob | string | undefined, send: (reply: string) => void, signal?: AbortSignal) => Promise<void>} */
async function answer(name, body = "null", send, signal) {
  const isFile = body instanceof Blob;
  if ((isFile ? body.size : body.length) > MAX_BODY_BYTES) throw new Error("that is larger than 4 MiB");
  if (isFile) return send(await reader(null, new Uint8Array(await body.arrayBuffer())).catch(rethrowInWords));
  const bytes = encode(`{"name":"${name}","body":${body}}`);
  let job;
  function run() {
    const value = JSON.parse(String(body));
    const game = name === "review" ? { rules: value.rules ?? "standard", moves: [] } : value.line;
    job = runJob({ [name]: game ? [game, value] : value }, (reply) => send(JSON.stringify(reply)), signal);
  }
  const follows = name === "follow" && !signal?.aborted;
  if (follows) followers.add(send);
  const ended = follows && new Promise((resolve) => signal?.addEventListener("abort", () => resolve(followers.delete(send))));
  await give("request", { bytes, responder: { send, run } });
  await Promise.all([job, ended]);
}

/** @type {(name: string, request: {body?: Blob | string, signal?: AbortSignal}) => Promise<Response>} */
export async function post(name, { body, signal }) {
  signal?.throwIfAborted();
  const lines = new ReadableStream({
    async start(stream) {
      const abort = () => stream.error(signal?.reason);
      const send = (/** @type {string} */ reply) => signal?.aborted || stream.enqueue(encode(`${reply}\n`));
      signal?.addEventListener("abort", abort);
      await answer(name, body, send, signal).catch((error) => send(JSON.stringify({ error: messageOf(error) })));
      signal?.removeEventListener("abort", abort);
      if (!signal?.aborted) stream.close();
    },
  });
  return new Response(lines);
}
