// What differs between Node.js and a browser.

/** The site's types are checked without those of Node's. @type {any} */
const node = globalThis;

export const isNode = Boolean(node.process?.versions?.node) && !("importScripts" in globalThis);

/**
 * Imports a module of Node's in a way that bundlers leave alone.
 * @type {(name: string) => Promise<any>}
 */
export const builtIn = (name) => import(/* @vite-ignore */ /* webpackIgnore: true */ `${name}`);

/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** A browser would wait for ever on a connection that has gone silent. */
const MOST_SILENT_SECONDS = 60;

/** @type {(url: URL, options?: RequestInit) => Promise<Uint8Array<ArrayBuffer>>} */
export async function readBytes(url, options) {
  if (isNode && url.protocol === "file:") return (await builtIn("node:fs/promises")).readFile(url);
  const [controller, chunks] = [new AbortController(), /** @type {Uint8Array<ArrayBuffer>[]} */ ([])];
  const giveUp = () => controller.abort(new Error(`nothing has come for ${MOST_SILENT_SECONDS} seconds`));
  /** @type {<T>(step: Promise<T>) => Promise<T>} */
  function unlessSilent(step) {
    const timer = setTimeout(giveUp, 1000 * MOST_SILENT_SECONDS);
    return step.catch((error) => Promise.reject(controller.signal.reason ?? error)).finally(() => clearTimeout(timer));
  }
  const { ok, status, body } = await unlessSilent(fetch(url, { ...options, signal: controller.signal }));
  if (!ok || !body) throw new Error(`the server answers ${status}`);
  for (const reader = body.getReader(); ; ) {
    const { done, value } = await unlessSilent(reader.read());
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
  }
}

/**
 * Gives a function that has `work` called soon, after the messages that wait. A browser would hold
 * `setTimeout` back for 4 ms.
 * @type {(work: () => void) => () => void}
 */
export function deferred(work) {
  if (isNode) return () => void node.setImmediate(work);
  const { port1, port2 } = new MessageChannel();
  port1.addEventListener("message", work);
  port1.start();
  return () => port2.postMessage(null);
}
