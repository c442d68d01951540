import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";

import { build, createServer } from "vite";

import { launch, native, newPage, play, serveFiles } from "./common.js";

const browser = await launch();
after(() => browser.close());

async function openExample(t) {
  const [served, page] = [await serveFiles(t, "node_modules/mylly"), await newPage(t, browser)];
  await page.goto(`${served.address}example.html`);
  await page.locator("[data-at=d6]").waitFor();
  return { served, page };
}

test("the example tells of a missing or damaged network, tries again, and plays to the end", async (t) => {
  const { served, page } = await openExample(t);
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

test("a Vite project runs, both built and in development", async (t) => {
  writeFileSync("index.html", `<mill-board></mill-board><script type="module">
    import "mylly/board";
    import { Engine, Game } from "mylly";
    const game = new Game({ rules: "standard" });
    game.play("d6");
    const engine = await Engine.start();
    game.play((await engine.search(game, { nodes: 10000 })).bestMove);
    await engine.close();
    document.querySelector("mill-board").game = game;
  </script>`);
  await build({ base: "./", logLevel: "warn" });
  const development = await (await createServer({ logLevel: "warn", server: { host: "127.0.0.1", port: 0 } })).listen();
  t.after(() => development.close());
  for (const address of [(await serveFiles(t, "dist")).address, development.resolvedUrls.local[0]]) {
    const page = await newPage(t, browser);
    await page.goto(address);
    await page.locator(".man.black").waitFor({ timeout: 40_000 });
  }
});
