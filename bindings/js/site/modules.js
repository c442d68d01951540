// Calls the modules that have a Worker to themselves, so that no large file or analysis freezes the page.

/**
 * Gives a function that sends the module one message, after those before it. The Worker starts at
 * the first call, and again after a failure.
 * @type {(name: "app" | "reader") => (message: unknown, bytes: Uint8Array) => Promise<any>}
 */
export function inWorker(name) {
  /** @type {Worker | undefined} */
  let worker;
  /** @type {((answer: {posted?: unknown, failure?: string}) => void)[]} */
  const waiting = [];

  /** @param {string} failure */
  function fail(failure) {
    worker?.terminate();
    worker = undefined;
    for (const answer of waiting.splice(0)) answer({ failure });
  }

  function start() {
    const fresh = new Worker(new URL("module-worker.js", import.meta.url), { type: "module", name });
    fresh.addEventListener("error", ({ message }) => fail(message ?? `cannot load the scripts of the ${name}`));
    fresh.addEventListener("message", ({ data }) => (data.failure ? fail(data.failure) : waiting.shift()?.(data)));
    return fresh;
  }

  return (message, bytes) =>
    new Promise((resolve, reject) => {
      waiting.push(({ posted, failure }) => (failure ? reject(new Error(failure)) : resolve(posted)));
      (worker ??= start()).postMessage([message, bytes]);
    });
}
