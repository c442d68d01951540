import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

import { chromium } from "playwright-core";

/** What a program answers to these lines, without the figures that depend on its speed. */
export function transcript(program, lines, words = []) {
  const output = execFileSync(program, words, { input: lines, encoding: "utf8" });
  return output.replace(/ (nps|time) \d+| \d+ nps$|^cpu .*/gm, "");
}

export const native = (lines) => transcript(process.env.MYLLY, lines);

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** A plain file server, which has `folder` under `/some/path/`. Its `rename` and `alter` may change or refuse a file. */
export async function serveFiles(t, folder) {
  const served = { folder, index: "index.html", headers: {}, asked: [], rename: (path) => path, alter: (_, bytes) => bytes };
  const server = createServer(async ({ url }, response) => {
    const path = url.replace("/some/path/", "") || served.index;
    served.asked.push(path);
    const bytes = await readFile(join(served.folder, served.rename(path))).then((it) => served.alter(path, it), () => null);
    response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream", "access-control-allow-origin": "*", ...served.headers }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  t.after(stop);
  return Object.assign(served, { stop, address: `http://127.0.0.1:${server.address().port}/some/path/` });
}

export const launch = () => chromium.launch({ executablePath: process.env.MYLLY_BROWSER, args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });

/** A page in a profile of its own. A script's error fails the test. */
export async function newPage(t, browser) {
  const [context, errors] = [await browser.newContext(), []];
  context.setDefaultTimeout(90_000);
  context.on("weberror", (it) => errors.push(it.error()));
  t.after(async () => {
    await context.close();
    if (errors.length) throw errors[0];
  });
  return context.newPage();
}

export async function play(page, points) {
  for (const point of points.split(" ")) await page.click(`[data-at=${point}]:not([data-role=""])`);
}
