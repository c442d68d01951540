// The engine, as the page or the program that started its Worker sees it.

import { Game } from "./game.js";
import { builtIn, isNode } from "./host.js";
import { checkNames, whole } from "./options.js";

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
 * @property {(info: Info) => void} [onInfo] Is called after each iteration.
 * @property {AbortSignal} [signal] Ends the search, which then gives its best move so far.
 */

/**
 * @typedef {object} EngineOptions
 * @property {number} [hash] The transposition table's size in MB. The default is 16.
 * @property {boolean} [book] Whether to fetch and use the books of exact values. The default is true.
 * @property {(message: string) => void} [onWarning] Is told of each failed fetch. The default is `console.warn`.
 */

/** @typedef {Pick<Worker, "postMessage" | "terminate"> & {addEventListener(type: "message", listener: (event: {data: any}) => void): void, addEventListener(type: "error", listener: (event: {message?: string}) => void): void}} EngineWorker */

const USUAL_MOVETIME = 1000;
const MAX_HASH = 1024;
const { Worker: Thread } = isNode ? await builtIn("node:worker_threads") : { Worker: undefined };

/**
 * Starts a Worker that takes the lines of the protocol as messages, and answers with one for each line.
 * @returns {EngineWorker}
 */
export function startWorker() {
  // Bundlers would copy the file that a literal address names, as they do for the last line's.
  const script = new URL(["worker", "js"].join("."), import.meta.url);
  if (Thread) {
    const thread = new Thread(script, { execArgv: [] });
    /** @type {(type: string, listener: (event: unknown) => void) => void} */
    const addEventListener = (type, listener) => thread.on(type, (/** @type {unknown} */ data) => listener(type === "message" ? { data } : data));
    return Object.assign(thread, { addEventListener });
  }
  // A Worker's script must have the page's origin, but may import from a CDN.
  if (script.origin !== location.origin) {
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
  /** @type {EngineWorker & {ref?: () => void, unref?: () => void}} */
  #worker;
  #settings;
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: Error) => void, onProgress?: (report: any) => void}>} */
  #pending = new Map();
  #requests = 0;
  /** @type {Error | undefined} */
  #end;

  /**
   * @param {EngineOptions} [options]
   * @returns {Promise<Engine>}
   */
  static async start(options = {}) {
    const engine = new Engine(options);
    await engine.#ask("start", []);
    return engine;
  }

  /**
   * @private
   * @param {EngineOptions} options
   */
  constructor(options) {
    checkNames(options, ["hash", "book", "onWarning"]);
    const { hash = 16, book = true, onWarning = console.warn } = options;
    this.#settings = { Hash: whole("hash", hash, 1, MAX_HASH), OwnBook: Boolean(book) };
    this.#worker = startWorker();
    this.#worker.addEventListener("error", ({ message }) => this.#finish(`the engine's Worker has failed: ${message ?? "its script cannot be loaded"}`));
    this.#worker.addEventListener("message", ({ data: { progress, done, refused, warning, panic } }) => {
      if (progress) this.#pending.get(progress[0])?.onProgress?.(progress[1]);
      else if (done) this.#pending.get(done[0])?.resolve(done[1]);
      else if (refused) this.#pending.get(refused[0])?.reject(new Error(refused[1]));
      else if (warning) onWarning(warning);
      else if (panic) void this.#finish(panic);
    });
  }

  /**
   * Searches the game as it stands now. Searches that overlap run one after another.
   * @param {Game} game
   * @param {SearchOptions} [options]
   * @returns {Promise<SearchResult>}
   */
  async search(game, options = {}) {
    checkNames(options, ["nodes", "depth", "movetime", "infinite", "level", "lines", "seed", "onInfo", "signal"]);
    const { nodes, depth, movetime, infinite = false, level = 20, lines = 1, seed = 0, onInfo, signal } = options;
    if (infinite && !signal) throw new TypeError("an infinite search needs a signal to end it");
    const hasLimit = infinite || (nodes ?? depth ?? movetime) !== undefined;
    const settings = { ...this.#settings, "Skill Level": whole("level", level, 0, 20), MultiPV: whole("lines", lines, 1, 1000), Seed: whole("seed", seed, 0, 2 ** 31 - 1) };
    const limits = {
      nodes: whole("nodes", nodes, 0),
      depth: whole("depth", depth, 0, 100),
      // A time is often the result of a division.
      movetime: hasLimit ? whole("movetime", typeof movetime === "number" ? Math.ceil(movetime) : movetime, 0) : USUAL_MOVETIME,
      infinite: Boolean(infinite),
      settings: Object.entries(settings).map(([name, value]) => [name, String(value)]),
    };
    const info = infoOf(await this.#ask("search", [textOf(game), limits], (report) => onInfo?.(infoOf(report)), signal));
    return { ...info, bestMove: info.pv[0] ?? null };
  }

  /**
   * Waits until the network and the books for this game are here. A search in a browser waits only for the network.
   * @param {Game} game
   * @returns {Promise<void>}
   */
  async load(game) {
    await this.#ask("load", [textOf(game)]);
  }

  /**
   * Ends the Worker. Searches that are under way are rejected.
   * @returns {Promise<void>}
   */
  async close() {
    await this.#finish("the engine is closed");
  }

  /** @param {string} why */
  #finish(why) {
    this.#end ??= new Error(why);
    for (const { reject } of this.#pending.values()) reject(this.#end);
    return this.#worker.terminate();
  }

  /** @type {(name: string, values: unknown[], onProgress?: (report: any) => void, signal?: AbortSignal) => Promise<any>} */
  async #ask(name, values, onProgress, signal) {
    if (this.#end) throw this.#end;
    const id = ++this.#requests;
    const stop = () => this.#worker.postMessage({ stop: id });
    signal?.addEventListener("abort", stop);
    const answer = new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject, onProgress }));
    this.#worker.ref?.();
    this.#worker.postMessage({ [name]: [id, ...values] });
    if (signal?.aborted) stop();
    try {
      return await answer;
    } finally {
      signal?.removeEventListener("abort", stop);
      this.#pending.delete(id);
      // An idle engine does not keep a program of Node's from ending.
      if (!this.#pending.size && !this.#end) this.#worker.unref?.();
    }
  }
}
