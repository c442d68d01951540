// Gives the board's searches and jobs to the engine's Worker.

/** @typedef {{onReply: (reply: any) => void, end: (error?: string) => void}} Listener */

/** @type {Worker | undefined} */
let worker;
/** @type {Map<number, Listener>} */
const listeners = new Map();
let jobs = 0;

/** The next job gets a new Worker. @param {string} why */
function fail(why) {
  worker?.terminate();
  worker = undefined;
  for (const { end } of listeners.values()) end(why);
}

export function startEngine() {
  if (worker) return worker;
  worker = new Worker(new URL("../lib/worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("error", ({ message }) => fail(`the engine cannot be started: ${message ?? "its script cannot be loaded"}`));
  worker.addEventListener("message", ({ data: { progress, done, refused, warning, panic } }) => {
    if (progress) listeners.get(progress[0])?.onReply(progress[1]);
    else if (done ?? refused) listeners.get((done ?? refused)[0])?.end(refused?.[1]);
    else if (warning) console.warn(warning);
    else if (panic) fail(panic);
  });
  return worker;
}

/**
 * `src/bin/worker/jobs.rs` lists the jobs.
 * @type {(job: object, onReply: (reply: any) => void, signal?: ?AbortSignal) => Promise<void>}
 */
export function runJob(job, onReply, signal) {
  const id = ++jobs;
  const stop = () => worker?.postMessage({ stop: id });
  return new Promise((resolve, reject) => {
    /** @param {string} [error] */
    function end(error) {
      listeners.delete(id);
      signal?.removeEventListener("abort", stop);
      if (error) reject(new Error(error));
      else resolve();
    }
    if (signal?.aborted) return end();
    listeners.set(id, { onReply, end });
    signal?.addEventListener("abort", stop);
    startEngine().postMessage({ job: [id, job] });
  });
}
