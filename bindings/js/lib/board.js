// `<mill-board>`: the board of `mylly gui` as an element, which shows a `Game` and plays moves in it.

import { Board } from "../web/board/board.js";
import { Points } from "../web/page/points.js";
import { STYLE } from "./built/style.js";
import { Game } from "./game.js";

/** @type {("white" | "black")[]} */
const COLOURS = ["white", "black"];
const MOVABLE = [...COLOURS, "both", "none"];

const sheet = new CSSStyleSheet();
sheet.replaceSync(`${STYLE.replace(":root", ":host")}
  :host { display: block; max-width: 32em; color-scheme: inherit; }
  :host([hidden]) { display: none; }
  button { border: 0; }`);

/**
 * The attribute `movable` says whose men a person may move: `white`, `black`, `none`, or by default
 * both. `move` is fired when he has made a whole turn, with that turn as its `detail`.
 */
export class MillBoard extends HTMLElement {
  static observedAttributes = ["rules", "fen", "movable"];
  #game = new Game();
  #board = new Board(document.createElement("div"));
  #points = new Points(this.#board);
  #isSetUpDue = false;
  #draw = () => this.#show();

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#board.root);
  }

  /** The board follows this game, whoever changes it. @returns {Game} */
  get game() {
    // A position may be legal only under rules that are set after it.
    if (this.#isSetUpDue) {
      this.#isSetUpDue = false;
      this.#follow(new Game({ rules: this.getAttribute("rules") ?? undefined, fen: this.getAttribute("fen") ?? undefined }));
    }
    return this.#game;
  }

  set game(game) {
    if (!(game instanceof Game)) throw new TypeError("game must be a Game");
    this.#follow(game);
  }

  /** @param {Game} game */
  #follow(game) {
    this.#game.removeEventListener("change", this.#draw);
    [this.#game, this.#isSetUpDue] = [game, false];
    if (this.isConnected) this.connectedCallback();
  }

  connectedCallback() {
    // A game that was given before the element was defined hides the setter.
    const early = Object.getOwnPropertyDescriptor(this, "game");
    if (early && Reflect.deleteProperty(this, "game")) this.game = early.value;
    // A bad attribute throws below, and leaves this game on the board.
    this.#game.addEventListener("change", this.#draw);
    this.#show();
  }

  disconnectedCallback() {
    this.#game.removeEventListener("change", this.#draw);
  }

  /** @type {(name: string, old: ?string, value: ?string) => void} */
  attributeChangedCallback(name, _, value) {
    this.#isSetUpDue ||= name !== "movable";
    queueMicrotask(this.#draw);
    if (name === "movable" && value && !MOVABLE.includes(value)) throw new RangeError(`movable must be one of ${MOVABLE.join(", ")}, not "${value}"`);
  }

  #show() {
    const state = this.game.state();
    const last = state.history.at(-1);
    const mills = last?.call ? state[last.side].mills.filter((mill) => mill.includes(last.target ?? "")) : [];
    this.#board.draw({ lines: state.board.lines, men: COLOURS.map((it) => state[it].men), marks: state.marks, mills, last: last?.move });
    this.#board.root.dataset.turn = state.turn;
    this.#points.offer({
      points: state.board.points.map(({ name }) => name),
      parts: ["both", state.turn].includes(this.getAttribute("movable") || "both") ? state.parts : [],
      describe: (point) => COLOURS.find((it) => state[it].men.includes(point)) ?? (state.marks.includes(point) ? "barred" : "empty"),
      onPart: (part) => this.#play(part),
      onOther() {},
      onSelect() {},
    });
  }

  /** @param {string} part */
  #play(part) {
    const game = this.#game;
    const isWholeTurn = game.moves().includes(part);
    game.playPart(part);
    if (isWholeTurn) this.dispatchEvent(new CustomEvent("move", { detail: game.history().at(-1), bubbles: true }));
  }
}

if (!customElements.get("mill-board")) customElements.define("mill-board", MillBoard);
