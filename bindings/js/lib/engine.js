// The engine, as the page or the program that started its Worker sees it.

import { Client } from "./client.js";
import { Game } from "./game.js";
import { builtIn, isNode } from "./host.js";
import { checkNames, checkTypes, whole } from "./options.js";

/**
 * A score is seen from the side to move. `cp` is an estimate, in which 100 is about one man.
 * `result` is certain, and `plies` then counts the turns to the end, if that is known.
 * @typedef {{cp: number, result?: undefined, plies?: undefined} | {result: "win" | "draw" | "loss", plies: number | null, cp?: undefined}} Score
 */

/**
 * @typedef {object} Info
 * @property {number} depth In plies.
 * @property {number} nodes
 * @property {number} time In milliseconds.
 * @property {Score | null} score That of the first line. A finished game has none.
 * @property {string[]} pv The moves of the first line.
 * @property {{score: Score, pv: string[]}[]} lines The first is the one that the engine would play.
 */

/** @typedef {Info & {bestMove: string | null}} SearchResult A finished game has no best move. */

/**
 * The first limit that is reached ends the search. With none, it takes a second.
 * @typedef {object} SearchOptions
 * @property {number} [nodes]
 * @property {number} [depth] In plies.
 * @property {number} [movetime] In milliseconds.
 * @property {boolean} [infinite] Searches until `signal` ends it.
 * @property {number} [level] From 0 to 20, which is full strength and the default.
 * @property {number} [lines] How many of the best moves get a line. The default is 1.
 * @property {number} [seed] Varies the choice among sound moves, and a weak level's mistakes.
 * @property {(info: Info) => void} [onInfo] Is called after each iteration. If it throws, the search ends and rejects.
 * @property {AbortSignal} [signal] Ends the search, which then gives its best move so far.
 */

/**
 * @typedef {object} EngineOptions
 * @property {number} [hash] The transposition table's size in MB. The default is 16.
 * @property {boolean} [book] Whether to fetch and use the books of exact values. The default is true.
 * @property {(message: string) => void} [onWarning] Is told of each failed fetch. The default is `console.warn`.
 */

const USUAL_MOVETIME = 1000;
const MAX_HASH = 1024;
const { Worker: Thread } = isNode ? await builtIn("node:worker_threads") : { Worker: undefined };

/**
 * Starts a Worker that takes the lines of the protocol as messages, and answers with one for each line.
 * @returns {import("./client.js").EngineWorker}
 */
export function startWorker() {
  // Bundlers take any address that is relative to `import.meta.url` for a file to copy, as they should the last line's.
  const script = new URL(import.meta.url.replace(/[^/]*$/, "worker.js"));
  if (Thread) {
    const thread = new Thread(script, { execArgv: [] });
    /** @type {(type: string, listener: (event: unknown) => void) => void} */
    const addEventListener = (type, listener) => thread.on(type, (/** @type {unknown} */ data) => listener(type === "message" ? { data } : data));
    return Object.assign(thread, { addEventListener });
  }
  // A Worker's script must have the page's origin, but may import from a CDN. In webpack's bundles the address is a file's.
  if (script.protocol !== "file:" && script.origin !== location.origin) {
    const stub = new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" });
    return new Worker(URL.createObjectURL(stub), { type: "module" });
  }
  return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
}

/** @type {(report: Omit<Info, "score" | "pv">) => Info} */
const infoOf = (report) => ({ ...report, score: report.lines[0]?.score ?? null, pv: report.lines[0]?.pv ?? [] });

/** @param {Game} game */
function textOf(game) {
  if (!(game instanceof Game)) throw new TypeError("the first argument must be a Game");
  const { rules, fen, moves } = game.toJSON();
  return { rules, start: fen, moves };
}

/** Chooses moves in a Worker. It remembers what it learns from one search to the next. */
export class Engine {
  #client;
  #settings;

  /**
   * @param {EngineOptions} [options]
   * @returns {Promise<Engine>}
   */
  static async start(options = {}) {
    const engine = new Engine(options);
    await engine.#client.ask("start", []);
    return engine;
  }

  /**
   * @private
   * @param {EngineOptions} options
   */
  constructor(options) {
    checkNames(options, ["hash", "book", "onWarning"]);
    checkTypes(options, { book: "boolean", onWarning: "function" });
    const { hash = 16, book = true, onWarning = console.warn } = options;
    this.#settings = { Hash: whole("hash", hash, 1, MAX_HASH), OwnBook: book };
    this.#client = new Client(startWorker(), onWarning);
  }

  /**
   * Searches the game as it stands now. Searches that overlap run one after another.
   * @param {Game} game
   * @param {SearchOptions} [options]
   * @returns {Promise<SearchResult>}
   */
  async search(game, options = {}) {
    checkNames(options, ["nodes", "depth", "movetime", "infinite", "level", "lines", "seed", "onInfo", "signal"]);
    checkTypes(options, { infinite: "boolean", onInfo: "function" });
    const { nodes, depth, movetime, infinite = false, level = 20, lines = 1, seed = 0, onInfo, signal } = options;
    if (signal && typeof signal.aborted !== "boolean") throw new TypeError("signal must be an AbortSignal, such as a controller's signal");
    if (infinite && !signal) throw new TypeError("an infinite search needs a signal to end it");
    const hasLimit = infinite || (nodes ?? depth ?? movetime) !== undefined;
    const settings = { ...this.#settings, "Skill Level": whole("level", level, 0, 20), MultiPV: whole("lines", lines, 1, 1000), Seed: whole("seed", seed, 0, 2 ** 31 - 1) };
    const limits = {
      nodes: whole("nodes", nodes, 0),
      depth: whole("depth", depth, 0, 100),
      // A time is often the result of a division.
      movetime: hasLimit ? whole("movetime", typeof movetime === "number" ? Math.ceil(movetime) : movetime, 0) : USUAL_MOVETIME,
      infinite,
      settings: Object.entries(settings).map(([name, value]) => [name, String(value)]),
    };
    const info = infoOf(await this.#client.ask("search", [textOf(game), limits], (report) => onInfo?.(infoOf(report)), signal));
    return { ...info, bestMove: info.pv[0] ?? null };
  }

  /**
   * Waits until the network for this game is here, and its books unless `book` is false. A search in a browser waits only for the network.
   * @param {Game} game
   * @returns {Promise<void>}
   */
  async load(game) {
    await this.#client.ask("load", [textOf(game), this.#settings.OwnBook]);
  }

  /**
   * Ends the Worker. Searches that are under way are rejected.
   * @returns {Promise<void>}
   */
  async close() {
    await this.#client.finish("the engine is closed");
  }
}
