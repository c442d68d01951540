// The points as buttons: clicks, drags and keys become the parts of a move that the server has listed.

import { put } from "../board/board.js";
import { element } from "../board/dom.js";
import { distance, placeOf, spell } from "../board/moves.js";
import { t } from "./words.js";

/** @import {Board} from "../board/board.js" */
/** @import {Place} from "../board/moves.js" */

/** @type {Record<string, Place>} */
const DIRECTIONS = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };
/** How near to a point a man must be dropped, in steps. */
const REACH = 0.7;

/**
 * @typedef {object} Offer
 * @property {string[]} points
 * @property {string[]} parts
 * @property {(point: string) => string} describe
 * @property {(part: string, wasDragged: boolean) => void} onPart
 * @property {(point: string, selected: ?string) => void} onOther For a point that begins or ends no part.
 * @property {() => void} onSelect
 */

export class Points {
  /** @type {?string} */
  selected = null;
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  /** @type {Offer | undefined} */
  #offer;
  #layer = element("div", "points");
  /** @type {?{man: HTMLElement, source: ?string, wasSelected: boolean, hasMoved: boolean}} */
  #drag = null;
  #dragging = new AbortController();

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    board.root.append(this.#layer);
    this.#layer.addEventListener("keydown", (event) => this.#moveFocus(event));
    // A mouse must not leave the focus here, where the arrow keys would stop stepping through the game.
    this.#layer.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** @param {Offer} offer */
  offer(offer) {
    if (offer.parts.join() !== this.#offer?.parts.join()) {
      this.selected = null;
      this.#release();
    }
    this.#offer = offer;
    for (const point of offer.points) if (!this.#buttons.has(point)) this.#add(point);
    this.#show();
  }

  /** @param {string} point */
  press(point) {
    const part = this.#partEndingAt(point);
    if (part) return this.#offer?.onPart(part, false);
    if (!this.#isSource(point) && this.#buttons.has(point)) this.#offer?.onOther(point, this.selected);
    this.select(this.#isSource(point) && point !== this.selected ? point : null);
  }

  /** @param {?string} point */
  select(point) {
    this.selected = point;
    this.#show();
    this.#offer?.onSelect();
  }

  /** @type {(event: PointerEvent, colour: string) => void} */
  dragFromHand(event, colour) {
    if (!this.#offer?.parts.some((part) => this.#buttons.has(part))) return;
    this.select(null);
    const man = put(element("div", `spot ${colour} dragged`), this.board.placeUnder(event));
    this.board.root.querySelector(".pieces")?.append(man);
    this.#drag = { man, source: null, wasSelected: false, hasMoved: true };
    this.#listenToDrag();
  }

  /** @param {string} point */
  #isSource(point) {
    return Boolean(this.#offer?.parts.some((part) => spell(part).source === point));
  }

  /** @param {string} point */
  #partEndingAt(point) {
    return this.#offer?.parts.find((part) => part === `x${point}` || part === (this.selected ? `${this.selected}-${point}` : point));
  }

  /** @param {string} point */
  #add(point) {
    const button = this.#layer.appendChild(put(element("button", "spot"), placeOf(point)));
    button.dataset.at = point;
    button.tabIndex = this.#buttons.size ? -1 : 0;
    let isHandled = false;
    button.addEventListener("pointerdown", (event) => {
      // A finger that comes down on a free point may only want to scroll.
      isHandled = event.button === 0 && (event.pointerType === "mouse" || this.#isSource(point));
      if (isHandled) this.#grab(point);
    });
    button.addEventListener("click", (event) => {
      if (!isHandled || event.detail === 0) this.press(point);
      isHandled = false;
    });
    this.#buttons.set(point, button);
  }

  #show() {
    for (const [point, button] of this.#buttons) {
      const part = this.#partEndingAt(point);
      const ending = part === point ? "place" : part?.startsWith("x") ? "take" : "reach";
      const role = part ? ending : this.#isSource(point) ? "move" : "";
      const chance = role && `, ${t(`point-${role}`)}`;
      button.dataset.role = role;
      button.ariaLabel = `${point}, ${this.#offer?.describe(point)}${chance}`;
      button.ariaPressed = role === "move" ? String(point === this.selected) : null;
    }
  }

  /** @param {string} point */
  #grab(point) {
    const man = this.board.men.get(point);
    this.#release();
    if (!man || !this.#isSource(point)) return this.press(point);
    this.#drag = { man, source: point, wasSelected: point === this.selected, hasMoved: false };
    this.#listenToDrag();
    this.select(point);
  }

  /** Listeners that outlasted the drag would keep every board that a page has removed. */
  #listenToDrag() {
    this.#dragging.abort();
    const { signal } = (this.#dragging = new AbortController());
    addEventListener("pointermove", (event) => this.#follow(event), { signal });
    addEventListener("pointerup", (event) => this.#drop(event), { signal });
    addEventListener("pointercancel", () => this.#release(), { signal });
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const drag = this.#drag;
    if (!drag) return;
    const place = this.board.placeUnder(event);
    drag.hasMoved ||= distance(place, placeOf(drag.source ?? "")) > 0.4;
    drag.man.classList.add("dragged");
    put(drag.man, place);
  }

  /** @param {PointerEvent} event */
  #drop(event) {
    const drag = this.#drag;
    if (!drag) return;
    const gap = (/** @type {string} */ point) => distance(placeOf(point), this.board.placeUnder(event));
    const nearest = [...this.#buttons.keys()].reduce((best, point) => (gap(point) < gap(best) ? point : best));
    const part = drag.hasMoved && gap(nearest) < REACH && this.#partEndingAt(nearest);
    this.#release();
    if (part) this.#offer?.onPart(part, true);
    else if (drag.wasSelected && !drag.hasMoved) this.select(null);
  }

  #release() {
    const { man, source } = this.#drag ?? {};
    this.#drag = null;
    this.#dragging.abort();
    man?.classList.remove("dragged");
    if (!source) man?.remove();
    else if (man?.dataset.point) put(man, placeOf(man.dataset.point));
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const [way, from] = [DIRECTIONS[event.key], /** @type {HTMLElement} */ (event.target)];
    if (!way || event.altKey || !from.dataset.at) return;
    event.preventDefault();
    const start = placeOf(from.dataset.at);
    for (let steps = 1; steps < 7; steps++) {
      const next = this.#buttons.get(String.fromCharCode(97 + start.x + way.x * steps) + (7 - start.y - way.y * steps));
      if (!next) continue;
      [from.tabIndex, next.tabIndex] = [-1, 0];
      return next.focus();
    }
  }
}
