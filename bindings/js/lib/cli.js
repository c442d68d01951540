#!/usr/bin/env node
// `npx mylly`: serves the protocol on standard input and output.

import { readFileSync } from "node:fs";

import { messageOf } from "./host.js";
import { startRuntime } from "./runtime.js";

const USAGE = `Usage: mylly [uci]

Serves the Nine Men's Morris engine's line protocol on standard input and output. Type help for its commands.
The other subcommands, such as gui, solve and match, are in the native program: cargo install mylly`;

/** @type {(status: number) => void} */
const exit = (status) => void process.stdout.write("", () => process.exit(status));

/** @param {string} why */
function fail(why, status = 1) {
  console.error(`error: ${why}`);
  exit(status);
}

async function serve() {
  // Input is read only as fast as it is obeyed.
  const chunks = process.stdin[Symbol.asyncIterator]();
  const send = await startRuntime((message) => {
    if (message.output) process.stdout.write(message.output);
    else if (message.panic) fail(message.panic);
    else if ("quit" in message) exit(0);
    else if ("wantsInput" in message) chunks.next().then(({ value }) => send("input", value), () => send("input"));
  });
  process.stdout.on("error", () => process.exit(0));
  send("input", Buffer.from("\n"));
}

const words = process.argv.slice(2).join(" ");
if (["", "uci"].includes(words)) await serve().catch((error) => fail(messageOf(error)));
else if (["-h", "--help", "help"].includes(words)) console.log(USAGE);
else if (["-V", "--version"].includes(words)) console.log(`mylly ${JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8")).version}`);
else fail(`unexpected arguments: ${words}\n\n${USAGE}`, 2);
