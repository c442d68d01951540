// Gives the board's searches and jobs to the engine's Workers.

import { Client } from "../lib/client.js";
import { rethrowInWords, warn } from "./faults.js";

/** Reviews have a larger module, and a Worker of their own. @type {Map<string, Client>} */
const engines = new Map();

/** A Worker that has failed is started again. @type {(name: "play" | "review") => Client} */
export function engineFor(name) {
  const running = engines.get(name);
  if (running && !running.end) return running;
  const fresh = new Client(new Worker(new URL("../lib/worker.js", import.meta.url), { type: "module", name }), warn);
  engines.set(name, fresh);
  return fresh;
}

/**
 * `src/bin/worker/jobs.rs` lists the jobs.
 * @type {(job: object, onReply: (reply: any) => void, signal?: ?AbortSignal) => Promise<void>}
 */
export async function runJob(job, onReply, signal) {
  if (!signal?.aborted) await engineFor("review" in job ? "review" : "play").ask("job", [job], onReply, signal).catch(rethrowInWords);
}
