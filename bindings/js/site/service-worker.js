// Keeps one release of the site, so that it works offline.
//
// A release has a folder of its own, which only its own `index.html` names. A new release is fetched
// whole and checked before it is used, and takes over when the last tab of the old one has closed.

/** The build fills this in. Each file has its path and its digest. @type {{folder: string, batches: [string, string][][]}} */
const RELEASE = JSON.parse("{RELEASE}");

/** @type {ServiceWorkerGlobalScope} */
const worker = /** @type {any} */ (self);
const { scope } = worker.registration;
// Several copies of the site may share an origin, and with it the caches.
const PREFIX = `mylly ${scope} `;
const CACHE = PREFIX + RELEASE.folder;

async function install() {
  const page = await fetch("index.html", { cache: "no-cache" });
  // Some hosts add to a page, so it has no digest.
  if (!(await page.clone().text()).includes(RELEASE.folder)) throw new Error("index.html is from another release");
  const cache = await caches.open(CACHE);
  for (const files of RELEASE.batches) await cache.addAll(files.map(([path, integrity]) => new Request(path, { integrity, cache: "no-cache" })));
  // Some hosts redirect that name, and a browser opens no page from a stored redirection.
  await cache.put(scope, new Response(page.body, page));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @type {(address: string, request: Request) => Promise<Response>} */
const kept = async (address, request) => (await caches.match(address, { cacheName: CACHE })) ?? fetch(request);

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (address === scope || address === `${scope}index.html`) event.respondWith(kept(scope, request));
  else if (address.startsWith(`${scope}${RELEASE.folder}/`)) event.respondWith(kept(address, request));
});
