import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { launch, newPage, play, serveFiles } from "./common.js";

const RELEASE = readdirSync(process.env.MYLLY_SITE).find((name) => name.startsWith("release-"));
/** White wins at once by g4-g7, and loses after g4-f4. */
const RACE = "WW./.../.../.....W/B../.../BB. w 0 0";

const browser = await launch();
after(() => browser.close());

async function open(t, prepare) {
  const [served, page] = [await serveFiles(t, process.env.MYLLY_SITE), await newPage(t, browser)];
  await prepare?.(page, served);
  await page.goto(served.address);
  await page.locator("#board[data-position]").waitFor();
  return { served, page };
}

const see = (page, selector, words) => page.locator(selector, { hasText: words }).first().waitFor({ state: "attached" });
const hasMen = (page, count) => page.waitForFunction((it) => document.querySelectorAll(".man").length === it, count);
const isOfflineReady = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const stored = (page) => page.evaluate(async (release) => (await import(`./${release}/site/store.js`)).allFiles(), RELEASE);

function begin(page, players, start = null) {
  const game = { line: { rules: "standard", start, moves: [] }, players, clock: null, pace: 0 };
  return page.evaluate(async ([release, body]) => (await import(`./${release}/page/api.js`)).ask("begin", body), [RELEASE, game]);
}

function paste(page, text) {
  return page.evaluate((data) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", data);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

test("a game goes on offline after a reload, to its end, and the other screens work there too", async (t) => {
  const { served, page } = await open(t);
  await begin(page, ["person", { level: 12 }]);
  await play(page, "d6");
  await hasMen(page, 2);
  await isOfflineReady(page);
  served.stop();
  await page.reload();
  await hasMen(page, 2);
  while (!(await page.locator(".centre .result").count())) {
    await page.evaluate(() => (document.querySelector("[data-role=place], [data-role=take], [data-role=reach]") ?? document.querySelector("[data-role=move]"))?.click());
    await page.waitForTimeout(30);
  }
  assert.match((await stored(page))[0].text, /^1\. d6 [^]* (0-1|1\/2-1\/2)$/m);

  await page.click("#tabs [href='#review']");
  await paste(page, `[FEN "${RACE} 0 30"]\n30. g4-f4 c3-g1xa7`);
  await see(page, "#status", "The deciding move is White's 30. g4-f4");
  await page.click("#tabs [href='#analyse']");
  await paste(page, ".../W.W/.../..B.B./.../B.W/... b 0 0");
  await see(page, "#status", "in 12");
  await page.click("#tabs [href='#train']");
  await page.click("[name=topic][value='3-3'] + span");
  await page.click("#train-hint:enabled");
  await page.locator(".move.best").waitFor({ state: "attached" });
  assert.equal(await page.locator(".solve:visible").count(), 0);
});

test("the first move needs no engine, a weak level no network, and the strongest no book", async (t) => {
  const held = new Map(["play-wasm", "networks", "books", "endings"].map((name) => [name, {}]));
  for (const gate of held.values()) gate.opened = new Promise((resolve) => (gate.open = resolve));
  const sizes = new Map();
  const { page } = await open(t, (_, served) => {
    served.alter = async (path, bytes) => {
      if (path === "service-worker.js") return null;
      await [...held].find(([name]) => path.includes(name))?.[1].opened;
      sizes.set(path, /\.(bin|png)$/.test(path) ? bytes.length : gzipSync(bytes).length);
      return bytes;
    };
  });
  function tell(step, limit = 1_800_000) {
    const bytes = [...sizes.values()].reduce((sum, size) => sum + size);
    t.diagnostic(`${step}: ${bytes} bytes`);
    assert.ok(bytes <= limit, `${step} waits for ${bytes} bytes`);
  }
  await play(page, "d6");
  await hasMen(page, 1);
  tell("the first move", 600_000);
  held.get("play-wasm").open();
  await hasMen(page, 2);
  tell("a weak level's answer");
  await begin(page, [{ level: 20 }, "person"]);
  await hasMen(page, 0);
  held.get("networks").open();
  await hasMen(page, 1);
  tell("the strongest level's answer");
  assert.deepEqual([...sizes.keys()].filter((path) => /reader|review-wasm|twelve|lasker/.test(path)), []);
});

test("a file in an old encoding is read and reviewed off the page's thread, and a failed fetch is tried again", async (t) => {
  const { served, page } = await open(t, (_, server) => (server.alter = (path, bytes) => (/service-worker|reader/.test(path) ? null : bytes)));
  const game = `[White "Jürgen Müller"]\n[FEN "${RACE} 0 30"]\n30. g4-f4 c3-g1xa7 0-1\n\n`;
  const upload = (count) => page.setInputFiles("#open-file", { name: "club.pgn", mimeType: "text/plain", buffer: Buffer.from(game.repeat(count), "latin1") });
  await page.click("#tabs [href='#review']");
  await page.click("#review-open");
  await upload(1);
  await see(page, "#open-error", "cannot load reader.wasm");
  served.alter = (_, bytes) => bytes;
  await upload(2000);
  await see(page, "#open-list", "of 2000");
  await see(page, "#open-error", "windows-1252");
  await page.locator(".entry", { hasText: "Jürgen Müller" }).last().click();
  await see(page, "#status", "The deciding move is White's 30. g4-f4");
  assert.deepEqual(await Promise.all(page.workers().map((it) => it.evaluate("name"))).then((it) => it.toSorted()), ["app", "play", "reader", "review"]);
});

test("failed downloads are told in the player's language, and play goes on without a book", async (t) => {
  let missing = /service-worker|play-wasm|networks|books/;
  const { page } = await open(t, (blank, served) => {
    served.alter = (path, bytes) => (missing.test(path) ? null : bytes);
    return blank.addInitScript('Object.defineProperty(navigator, "languages", { value: ["fi"] })');
  });
  await begin(page, [{ level: 20 }, "person"]);
  await see(page, "#status", /Lataus epäonnistui.*play.wasm/);
  missing = /networks|books/;
  await page.click("#offers .primary");
  await see(page, "#status", /Lataus epäonnistui.*nine.net/);
  missing = /books/;
  await page.click("#offers .primary");
  await Promise.all([see(page, "#toast", /Lataus epäonnistui.*standard.bin/), hasMen(page, 1)]);
});

test("a tab that sleeps with the lock holds up no other, and the browser is asked to keep the games", async (t) => {
  const { served, page } = await open(t, (blank) => blank.addInitScript("StorageManager.prototype.persist = async () => (globalThis.isAsked = true)"));
  const sleeper = await page.context().newPage();
  await sleeper.goto(`${served.address}service-worker.js`);
  await sleeper.evaluate(() => new Promise((resolve) => void navigator.locks.request("mylly", () => new Promise(() => resolve()))));
  await play(page, "d6");
  await hasMen(page, 2);
  assert.match((await stored(page))[0].text, /^1\. d6/m);
  assert.ok(await page.evaluate("isAsked"));
});

test("it works offline from a server that gives a folder no index", async (t) => {
  const [served, page] = [await serveFiles(t, process.env.MYLLY_SITE), await newPage(t, browser)];
  served.index = "none";
  await page.goto(`${served.address}index.html`);
  await isOfflineReady(page);
  served.stop();
  await page.goto(served.address);
  await page.locator("#board[data-position]").waitFor();
});

test("two tabs play one game, the engine answers once, and all is exported", async (t) => {
  const { served, page } = await open(t);
  await begin(page, ["person", { level: 0 }]);
  await play(page, "d6");
  await hasMen(page, 2);
  const other = await page.context().newPage();
  await other.goto(served.address);
  await hasMen(other, 2);
  await other.locator("[data-role=place]").last().click();
  await Promise.all([hasMen(other, 4), hasMen(page, 4)]);
  assert.equal((await stored(page)).length, 1);

  await begin(other, ["person", "person"]);
  await hasMen(other, 0);
  await play(other, "a1");
  await see(other, "#status", "Black to move");
  await other.click("#play-games");
  const [download] = await Promise.all([other.waitForEvent("download"), other.click("#export-all")]);
  const games = execFileSync(process.env.MYLLY, ["convert", await download.path(), "--to", "pgn"], { encoding: "utf8" });
  assert.match(games, /^1\. a1 \*[^]*^1\. d6 \S+ 2\. \S+ \S+ \*/m);
});

test("a save never replaces what another tab has written", async (t) => {
  const { page } = await open(t);
  await page.evaluate(async (release) => {
    const { saveFile } = await import(`./${release}/site/store.js`);
    const first = await saveFile("analyses", undefined, "1. a1 *");
    await Promise.all(["1. d6 *", "1. f4 *"].map((text) => saveFile("analyses", first, text)));
    await saveFile("analyses", { text: first.text }, "1. f4 *");
  }, RELEASE);
  assert.deepEqual((await stored(page)).map(({ text }) => text).toSorted(), ["1. d6 *", "1. f4 *"]);
});

test("a store of version 1 opens", async (t) => {
  const { page } = await open(t, async (blank, served) => {
    await blank.goto(`${served.address}service-worker.js`);
    await blank.evaluate(async (files) => {
      const opening = indexedDB.open("mylly", 1);
      opening.addEventListener("upgradeneeded", () => {
        const store = opening.result.createObjectStore("files", { keyPath: "id" });
        for (const file of files) store.put(file);
      });
      await new Promise((resolve) => opening.addEventListener("success", resolve));
    }, JSON.parse(readFileSync("store-1.json", "utf8")));
  });
  await hasMen(page, 5);
  await play(page, "b6");
  await see(page, "#status", "Black to move");
  assert.match((await stored(page)).map(({ id, text }) => `${id} ${text}`).join(), /^1-2-3-4 [^]*3\. g7xb6 \*[^]*,5-6-7-8 /);
  await page.click("#tabs [href='#analyse']");
  await see(page, "main", "f4");
});

for (const [method, name, language, words] of [
  ["IDBObjectStore.prototype.put", "QuotaExceededError", "en", /storage is full/],
  ["IDBFactory.prototype.open", "SecurityError", "de", /weigert sich, Partien zu speichern \(no\)/],
]) {
  test(`a store that throws ${name} is told of, and the game goes on`, async (t) => {
    const script = `${method} = () => { throw new DOMException("no", "${name}") }; Object.defineProperty(navigator, "languages", { value: ["${language}"] })`;
    const { page } = await open(t, (blank) => blank.addInitScript(script));
    await play(page, "d6");
    await hasMen(page, 2);
    await see(page, "body", words);
  });
}

test("the site can be installed, with an icon that iOS takes", async (t) => {
  const { page } = await open(t);
  const { errors, url, data } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  const icons = [...JSON.parse(data).icons.map(({ src }) => new URL(src, url).href), await page.locator("[rel=apple-touch-icon]").evaluate((it) => it.href)];
  const widths = await page.evaluate((all) => Promise.all(all.map(async (it) => (await createImageBitmap(await (await fetch(it)).blob())).width)), icons.filter((it) => it.endsWith(".png")));
  assert.deepEqual(widths, [192, 512, 192]);
});

test("an update is used only when it is whole, and only after the old release's last tab", async (t) => {
  const { served, page } = await open(t);
  await isOfflineReady(page);
  const release = (tab) => tab.locator("script[src]").getAttribute("src").then((it) => it.split("/")[0]);
  const update = () => page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    return installing.state;
  });
  let isWhole = false;
  served.rename = (path) => (path.startsWith(RELEASE) ? "gone" : path.replace("release-next", RELEASE));
  served.alter = (path, bytes) => {
    if (["index.html", "service-worker.js"].includes(path)) return String(bytes).replaceAll(RELEASE, "release-next");
    return isWhole || !path.endsWith("play.js") ? bytes : "// half uploaded";
  };
  assert.equal(await update(), "redundant");
  isWhole = true;
  assert.equal(await update(), "installed");
  await page.reload();
  await play(page, "d6");
  await hasMen(page, 2);
  assert.equal(await release(page), RELEASE);

  served.stop();
  do {
    await page.goto("about:blank");
    await page.waitForTimeout(300);
    await page.goto(served.address);
  } while ((await release(page)) === RELEASE);
  await hasMen(page, 2);
});
