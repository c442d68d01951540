// Drives mylly through node-uci, which passes moves on as text and so needs no change for Mill.
import { Engine } from "node-uci";

const engine = new Engine("mylly");
await engine.init();
await engine.setoption("Hash", "32");
await engine.isready();
await engine.position("startpos", ["a7", "b6", "d7", "d6"]);
const { bestmove } = await engine.go({ depth: 6 });
console.log("mylly plays", bestmove);
await engine.quit();
