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

/** @type {(url: URL, options?: RequestInit) => Promise<Uint8Array<ArrayBuffer>>} */
export async function readBytes(url, options) {
  if (isNode && url.protocol === "file:") return (await builtIn("node:fs/promises")).readFile(url);
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`the server answers ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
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
