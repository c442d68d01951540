// Asks an engine's Worker for work, and sorts its answers. `runtime.js` lists the messages.

/** @typedef {Pick<Worker, "postMessage" | "terminate"> & {addEventListener(type: "message", listener: (event: {data: any}) => void): void, addEventListener(type: "error", listener: (event: {message?: string}) => void): void}} EngineWorker */

export class Client {
  /** Why the Worker has ended. @type {Error | undefined} */
  end;
  /** @type {EngineWorker & {ref?: () => void, unref?: () => void}} */
  #worker;
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: Error) => void, tell: (report: any) => void}>} */
  #pending = new Map();
  #requests = 0;

  /**
   * @param {EngineWorker} worker
   * @param {(message: string) => void} onWarning
   */
  constructor(worker, onWarning) {
    this.#worker = worker;
    // The event has no message if a script could not be fetched.
    worker.addEventListener("error", ({ message }) => this.finish(message ? `the engine's Worker has failed: ${message}` : "cannot load the engine's scripts"));
    worker.addEventListener("message", ({ data: { progress, done, refused, warning, panic } }) => {
      if (progress) this.#pending.get(progress[0])?.tell(progress[1]);
      else if (done) this.#pending.get(done[0])?.resolve(done[1]);
      else if (refused) this.#pending.get(refused[0])?.reject(new Error(refused[1]));
      else if (warning) onWarning(warning);
      else if (panic) void this.finish(panic);
    });
  }

  /** Ends the Worker, and rejects all that is under way. @param {string} why */
  finish(why) {
    this.end ??= new Error(why);
    for (const { reject } of this.#pending.values()) reject(this.end);
    return this.#worker.terminate();
  }

  /**
   * `signal` stops the work, which still answers. An error of `onProgress` stops it and rejects.
   * @type {(name: string, values: unknown[], onProgress?: (report: any) => void, signal?: ?AbortSignal) => Promise<any>}
   */
  async ask(name, values, onProgress, signal) {
    if (this.end) throw this.end;
    const id = ++this.#requests;
    const stop = () => this.#worker.postMessage({ request: { stop: id } });
    signal?.addEventListener("abort", stop);
    const answer = new Promise((resolve, reject) => {
      /** @param {unknown} report */
      const tell = (report) => {
        try {
          onProgress?.(report);
        } catch (error) {
          this.#pending.delete(id);
          stop();
          reject(error);
        }
      };
      this.#pending.set(id, { resolve, reject, tell });
    });
    this.#worker.ref?.();
    this.#worker.postMessage({ request: { [name]: [id, ...values] } });
    if (signal?.aborted) stop();
    try {
      return await answer;
    } finally {
      signal?.removeEventListener("abort", stop);
      this.#pending.delete(id);
      // An idle engine does not keep a program of Node's from ending.
      if (!this.#pending.size && !this.end) this.#worker.unref?.();
    }
  }
}
