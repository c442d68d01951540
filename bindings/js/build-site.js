// Puts the site together from the page in `web/`, the package's files and `site/`.

import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The site has no use for these files of the package, or has its own. */
const UNUSED = /(\.d\.ts|[\\/]lib[\\/](board|cli|engine|game|index|options)\.js|[\\/]built[\\/](game|style|worker)[^\\/]*)$/;
/** These are stored last, so that they do not slow what the first game waits for. */
const LATER = /\/built\/(books|endings|reader|review|networks-(?!nine))/;

/** @type {(bytes: Buffer | string) => Buffer} */
const digest = (bytes) => createHash("sha256").update(bytes).digest();

/** @type {(text: string, old: string, now: string) => string} */
function replaced(text, old, now) {
  if (!text.includes(old)) throw new Error(`the site's build finds no ${old}`);
  return text.replaceAll(old, () => now);
}

/**
 * `release` has its WebAssembly modules already. `finish` may check and change it, before it gets its lasting name.
 * @type {(root: string, lib: string, release: string, finish: () => void) => void}
 */
export function buildSite(root, lib, release, finish) {
  const [site, own] = [join(release, ".."), join(root, "bindings/js/site")];
  for (const [from, to] of [[join(root, "web/page"), "page"], [join(root, "web/board"), "board"], [own, "site"], [lib, "lib"]]) {
    cpSync(from, join(release, to), { recursive: true, filter: (path) => to !== "lib" || !UNUSED.test(path) });
  }
  renameSync(join(release, "site/transport.js"), join(release, "page/transport.js"));
  finish();

  const paths = readdirSync(release, { recursive: true, encoding: "utf8" }).map((it) => it.replaceAll("\\", "/"));
  const files = paths.filter((it) => statSync(join(release, it)).isFile()).toSorted();
  const digests = new Map(files.map((it) => [it, `sha256-${digest(readFileSync(join(release, it))).toString("base64")}`]));
  const folder = `release-${digest([...digests].join()).toString("hex").slice(0, 12)}`;
  const [page, worker] = ["page/index.html", "site/service-worker.js", "page/types.d.ts"].map((path) => {
    const text = readFileSync(join(release, path), "utf8");
    rmSync(join(release, path));
    digests.delete(path);
    return text;
  });
  renameSync(release, join(site, folder));

  const manifest = '<link rel="manifest" href="site/manifest.json">\n<link rel="apple-touch-icon" href="site/icon-192.png">\n</head>';
  const ownPage = replaced(replaced(page, '"page/main.js"', '"site/main.js"'), "</head>", manifest);
  writeFileSync(join(site, "index.html"), ownPage.replaceAll(/="(page|board|site)\//g, `="${folder}/$1/`));
  const kept = [...digests].map(([path, integrity]) => [`${folder}/${path}`, integrity]);
  const batches = [false, true].map((isLater) => kept.filter(([path]) => LATER.test(path) === isLater));
  writeFileSync(join(site, "service-worker.js"), replaced(worker, '"{RELEASE}"', JSON.stringify(JSON.stringify({ folder, batches }))));
}
