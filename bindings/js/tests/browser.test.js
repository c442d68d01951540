import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { promisify } from "node:util";

import { build, createServer } from "vite";
import webpack from "webpack";

import { launch, native, newPage, play, serveFiles } from "./common.js";

const browser = await launch();
after(() => browser.close());

async function openExample(t, level = 6) {
  const [served, page] = [await serveFiles(t, "node_modules/mylly"), await newPage(t, browser)];
  served.alter = (path, bytes) => (path === "example.html" ? String(bytes).replace("level: 6", `level: ${level}`) : bytes);
  await page.goto(`${served.address}example.html`);
  await page.locator("[data-at=d6]").waitFor();
  return { served, page };
}

test("the example tells of a missing or damaged network, tries again, and plays to the end", async (t) => {
  const { served, page } = await openExample(t, 13);
  served.alter = (path, bytes) => (path.includes("networks") ? null : bytes);
  await play(page, "d6");
  await page.getByText("cannot load networks/nine.net: the server answers 404").waitFor();
  served.alter = (path, bytes) => (path.includes("networks") ? bytes.fill(0, 5000, 5100) : bytes);
  await page.getByText("Try again").click();
  await page.getByText("it is damaged").waitFor();
  served.alter = (_, bytes) => bytes;
  await page.getByText("Try again").click();
  await page.locator(".man.black").waitFor();
  for (const over = page.getByText("The game is over"); !(await over.isVisible()); ) {
    await page.evaluate(() => {
      const find = (roles) => document.querySelector("mill-board").shadowRoot.querySelector(roles);
      (find("[data-role=place], [data-role=take], [data-role=reach]") ?? find("[data-role=move]"))?.click();
    });
  }
  assert.deepEqual(served.asked.filter((path) => /books|endings|twelve/.test(path)), []);
});

test("a weak level fetches no network, no book comes unwanted, and a stale copy in the cache is replaced", async (t) => {
  const { served, page } = await openExample(t);
  await play(page, "d6");
  await page.locator(".man.black").waitFor();
  assert.deepEqual(served.asked.filter((path) => path.includes("networks")), []);

  served.headers = { "cache-control": "max-age=3600" };
  served.alter = () => readFileSync("node_modules/mylly/lib/built/networks-twelve-net.bin");
  await page.evaluate(() => fetch("lib/built/networks-nine-net.bin").then((it) => it.blob()));
  served.alter = (_, bytes) => bytes;
  await page.evaluate(async () => {
    const { Engine, Game } = await import("./lib/index.js");
    await (await Engine.start({ book: false })).load(new Game());
  });
  assert.deepEqual(served.asked.filter((path) => /networks|books|endings/.test(path)), Array(2).fill("lib/built/networks-nine-net.bin"));
});

test("a board tells of bad attributes and can still be played, and one that is removed is freed", async (t) => {
  const { page } = await openExample(t);
  await page.evaluate(() => {
    addEventListener("error", (event) => (event.preventDefault(), (document.title += event.message)));
    document.body.innerHTML = '<mill-board rules="chess"></mill-board>';
  });
  await play(page, "d6");
  await page.locator(".man.white").waitFor({ timeout: 10_000 });
  await page.evaluate(() => {
    const board = document.body.appendChild(document.createElement("mill-board"));
    board.setAttribute("movable", "red");
    globalThis.removed = new WeakRef(board);
    board.remove();
  });
  assert.match(await page.title(), /chess.*movable must be one of/);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.requestGC();
  assert.ok(await page.evaluate(() => !removed.deref()));
});

test("the board follows its attributes and its game, and tells of whole turns", async (t) => {
  const { page } = await openExample(t);
  await page.evaluate(() => {
    document.body.innerHTML = '<mill-board fen="WW./BB./.../....../.../.../... w 10 10" rules="twelve"></mill-board>';
    document.body.addEventListener("move", ({ detail }) => (document.title = `${document.title},${detail}`));
  });
  await play(page, "g7 b6 a1");
  assert.match(await page.title(), /^[^,]*,g7xb6,a1$/);
  await page.evaluate(() => document.querySelector("mill-board").game.undo());
  assert.equal(await page.locator(".man.black").count(), 1);
  await page.evaluate(() => document.querySelector("mill-board").setAttribute("movable", "white"));
  assert.equal(await page.locator("[data-role=place]").count(), 0);
});

test("from another origin, play begins with the network alone, and is native once the books are there", async (t) => {
  const [{ page }, other] = [await openExample(t), await serveFiles(t, "node_modules/mylly")];
  let sendBooks;
  const books = new Promise((resolve) => (sendBooks = resolve));
  other.alter = (path, bytes) => (path.includes("books") ? books.then(() => bytes) : bytes);
  const before = await page.evaluate(async (address) => {
    const { Engine, Game } = await import(`${address}lib/index.js`);
    Object.assign(globalThis, { engine: await Engine.start(), game: new Game() });
    return engine.search(game, { infinite: true, signal: AbortSignal.timeout(100) }).then(() => engine.search(game, { nodes: 5000 }));
  }, other.address);
  assert.equal(typeof before.score.cp, "number");
  sendBooks();
  const { score, nodes, pv } = await page.evaluate(() => engine.load(game).then(() => engine.search(game, { nodes: 5000 })));
  assert.equal(score.result, "draw");
  assert.match(native("go nodes 5000\n"), new RegExp(`nodes ${nodes} .* pv ${pv.join(" ")}\nbestmove`));
});

test("a project runs when Vite or webpack has built it, and in Vite's development server", async (t) => {
  writeFileSync("index.html", '<mill-board></mill-board><script type="module" src="./main.js"></script>');
  writeFileSync("main.js", `
    import "mylly/board";
    import { Engine, Game } from "mylly";
    const game = new Game({ rules: "standard" });
    game.play("d6");
    const engine = await Engine.start();
    game.play((await engine.search(game, { nodes: 10000 })).bestMove);
    await engine.close();
    document.querySelector("mill-board").game = game;`);
  await build({ base: "./", logLevel: "warn" });
  const bundled = await promisify(webpack)({ mode: "none", entry: "./main.js", output: { path: `${process.cwd()}/packed`, publicPath: "/some/path/" } });
  assert.deepEqual([...bundled.compilation.errors, ...bundled.compilation.warnings], []);
  writeFileSync("packed/index.html", readFileSync("index.html"));
  const development = await (await createServer({ logLevel: "warn", server: { host: "127.0.0.1", port: 0 } })).listen();
  t.after(() => development.close());
  for (const address of [(await serveFiles(t, "dist")).address, (await serveFiles(t, "packed")).address, development.resolvedUrls.local[0]]) {
    const page = await newPage(t, browser);
    await page.goto(address);
    await page.locator(".man.black").waitFor({ timeout: 40_000 });
  }
});
