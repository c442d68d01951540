// Gives the board's searches and jobs to the engine's Workers.

/** @typedef {{onReply: (reply: any) => void, end: (error?: string) => void}} Listener */
/** @typedef {{worker: Worker, listeners: Map<number, Listener>}} Engine */

/** Reviews have a larger module, and a Worker of their own. @type {Map<string, Engine>} */
const engines = new Map();
let jobs = 0;

/** @type {(name: "play" | "review") => Engine} */
export function engineFor(name) {
  const running = engines.get(name);
  if (running) return running;
  const worker = new Worker(new URL("../lib/worker.js", import.meta.url), { type: "module", name });
  /** @type {Engine["listeners"]} */
  const listeners = new Map();
  /** The next job gets a new Worker. @param {string} why */
  function fail(why) {
    worker.terminate();
    engines.delete(name);
    for (const { end } of listeners.values()) end(why);
  }
  worker.addEventListener("error", ({ message }) => fail(`the engine cannot be started: ${message ?? "its script cannot be loaded"}`));
  worker.addEventListener("message", ({ data: { progress, done, refused, warning, panic } }) => {
    if (progress) listeners.get(progress[0])?.onReply(progress[1]);
    else if (done ?? refused) listeners.get((done ?? refused)[0])?.end(refused?.[1]);
    else if (warning) console.warn(warning);
    else if (panic) fail(panic);
  });
  engines.set(name, { worker, listeners });
  return { worker, listeners };
}

/**
 * `src/bin/worker/jobs.rs` lists the jobs.
 * @type {(job: object, onReply: (reply: any) => void, signal?: ?AbortSignal) => Promise<void>}
 */
export function runJob(job, onReply, signal) {
  const id = ++jobs;
  const { worker, listeners } = engineFor("review" in job ? "review" : "play");
  const stop = () => worker.postMessage({ stop: id });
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
    worker.postMessage({ job: [id, job] });
  });
}
