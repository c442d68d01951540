// The rules, on the caller's own thread.

import { GAME } from "./built/game.js";
import { checkNames, text } from "./options.js";
import { instantiate } from "./wasm.js";

/** @typedef {Omit<import("../web/page/types.js").Snapshot, "open" | "ending" | "labels">} State The answer to the protocol's `state`. */

/**
 * @typedef {object} GameOptions
 * @property {string} [rules] One of {@link presets}, perhaps with switches after it. The default is `standard`.
 * @property {string} [fen] The first position. The default is the empty board.
 * @property {readonly string[]} [moves] The turns that were played from there.
 */

/** @typedef {{game: {rules: string, start: string, moves: string[]}, fen: string, status: string, turn: "white" | "black", moves: string[]}} Summary */

/** @type {any} */
let reply;
const { send } = await instantiate(GAME, (message) => (reply = message));

/** @param {unknown} request */
function ask(request) {
  send(request);
  if (reply.error) throw new Error(reply.error);
  return reply;
}

/** The names of the sets of rules. @type {readonly string[]} */
export const presets = Object.freeze(ask("presets"));

/** A game with its rules and history. It fires `change` after each move and each undo. */
export class Game extends EventTarget {
  /** @type {Summary} */
  #now;

  /** @param {GameOptions} [options] */
  constructor(options = {}) {
    super();
    checkNames(options, ["rules", "fen", "moves"]);
    const { rules = "standard", fen, moves = [] } = options;
    if (!Array.isArray(moves)) throw new TypeError("moves must be an array of strings");
    const start = fen === undefined ? null : text("fen", fen);
    this.#now = ask({ open: { rules: text("rules", rules), start, moves: Array.from(moves, (move) => text("a move", move)) } });
  }

  /**
   * Plays a whole turn, such as `d6`, `d6-d5` or `d6-d5xb4`. An illegal one throws, and changes nothing.
   * @param {string} move
   */
  play(move) {
    this.#change({ play: [this.#now.game, text("a move", move)] });
  }

  /**
   * Like {@link Game.play}, but a turn may stop short of its captures, which then follow as `xb4`.
   * @param {string} part One of `state().parts`.
   */
  playPart(part) {
    this.#change({ playPart: [this.#now.game, text("a move", part)] });
  }

  /**
   * Takes back the last turn.
   * @returns {string | undefined} That turn, if there was one.
   */
  undo() {
    const last = this.#now.game.moves.at(-1);
    if (last) this.#change({ undo: this.#now.game });
    return last;
  }

  /** @returns {string[]} The legal turns, in ASCII order. A finished game has none. */
  moves() {
    return [...this.#now.moves];
  }

  /** @returns {string[]} The turns so far. */
  history() {
    return [...this.#now.game.moves];
  }

  /** @returns {string} `ongoing`, the winner and why (`white two-men`), or a draw and why (`draw repetition`). */
  status() {
    return this.#now.status;
  }

  /** @returns {"white" | "black"} The side to move. */
  turn() {
    return this.#now.turn;
  }

  /** @returns {string} The position. */
  fen() {
    return this.#now.fen;
  }

  /** @returns {State} All that is needed to draw and play the game. */
  state() {
    return ask({ state: this.#now.game });
  }

  /** @returns {Required<GameOptions>} What `new Game` takes to make this game again. */
  toJSON() {
    const { rules, start } = this.#now.game;
    return { rules, fen: start, moves: this.history() };
  }

  /** @param {object} request */
  #change(request) {
    this.#now = ask(request);
    this.dispatchEvent(new Event("change"));
  }
}
