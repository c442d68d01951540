// The board of the report and of `mylly gui`. It draws what it is told, and lets the men glide there.

import { element, shape } from "./dom.js";
import { cross, distance, drawMove, placeOf, spell } from "./moves.js";

/** @import {Place} from "./moves.js" */

/**
 * @typedef {object} Scene
 * @property {string[][]} lines
 * @property {string[][]} men White's points, and Black's.
 * @property {string[]} marks
 * @property {string[][]} [mills] The lines to light up.
 * @property {string} [last] The move that led here.
 */

/** The grid with its margin, in steps. `board.css` has the same figure. */
const SPAN = 7.5;
const MARGIN = (SPAN - 6) / 2;
const COLOURS = ["white", "black"];
const GLIDE = { duration: 220, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" };
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(node: HTMLElement, place: Place) => HTMLElement} */
export function put(node, { x, y }) {
  node.style.setProperty("--x", String(x));
  node.style.setProperty("--y", String(y));
  return node;
}

/** @param {string[]} points */
const through = (points) => `M${points.map(placeOf).map(({ x, y }) => `${x} ${y}`).join("L")}`;

/** @type {(point: string, className: string, r: number) => SVGElement} */
function disc(point, className, r) {
  const { x, y } = placeOf(point);
  return shape("circle", { class: className, cx: x, cy: y, r });
}

/**
 * Safari draws no text as small as a fifth of a step, so it is set large and then scaled.
 * @type {(x: number, y: number, text: string) => SVGElement}
 */
const coordinate = (x, y, text) => shape("text", { transform: `translate(${x} ${y}) scale(0.01)` }, text);

const layer = () => shape("svg", { viewBox: `${-MARGIN} ${-MARGIN} ${SPAN} ${SPAN}`, "aria-hidden": "true" });

export class Board {
  /** @type {Map<string, HTMLElement>} */
  men = new Map();
  #roads = layer();
  #traces = layer();
  #pieces = element("div", "pieces");
  #arrows = layer();
  #drawn = { roads: "", traces: "" };

  /**
   * @param {HTMLElement} root
   * @param {(side: number) => ?Element} [handOf] Where a man that is placed comes from.
   */
  constructor(root, handOf = () => null) {
    this.root = root;
    this.handOf = handOf;
    root.classList.add("board");
    root.append(this.#roads, this.#traces, this.#pieces, this.#arrows);
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#drawRoads(scene.lines);
    this.#drawTraces(scene);
    const last = spell(scene.last ?? "");
    const changes = scene.men.map((points, side) => this.#lift(points, side));
    for (const [side, { lifted, arrivals }] of changes.entries()) {
      for (const point of arrivals) {
        const gap = (/** @type {HTMLElement} */ man) => {
          const from = man.dataset.point ?? point;
          return from === last.source ? 0 : distance(placeOf(from), placeOf(point));
        };
        const isPlaced = point === last.target && !last.source;
        lifted.sort((one, other) => gap(one) - gap(other));
        const man = (isPlaced ? null : lifted.shift()) ?? this.#bring(side, point, arrivals.length === 1 && isPlaced);
        man.dataset.point = point;
        this.men.set(point, put(man, placeOf(point)));
      }
      for (const man of lifted) this.#take(man);
    }
  }

  /** @param {[move: string | undefined, kind: string][]} moves */
  point(moves) {
    this.#arrows.replaceChildren(...moves.flatMap(([move, kind]) => (move ? drawMove(move, kind) : [])));
  }

  /** @type {(event: {clientX: number, clientY: number}) => Place} */
  placeUnder({ clientX, clientY }) {
    const { left, top, width } = this.root.getBoundingClientRect();
    return { x: ((clientX - left) / width) * SPAN - MARGIN, y: ((clientY - top) / width) * SPAN - MARGIN };
  }

  /**
   * Takes up the men of a side that no longer stand where they did.
   * @type {(points: string[], side: number) => {lifted: HTMLElement[], arrivals: string[]}}
   */
  #lift(points, side) {
    const own = [...this.men].filter(([, man]) => man.classList.contains(COLOURS[side]));
    const gone = own.filter(([point]) => !points.includes(point));
    for (const [point] of gone) this.men.delete(point);
    const arrivals = points.filter((point) => !own.some(([held]) => held === point));
    return { lifted: gone.map(([, man]) => man), arrivals };
  }

  /** @type {(side: number, point: string, isFromHand: boolean) => HTMLElement} */
  #bring(side, point, isFromHand) {
    const man = this.#pieces.appendChild(put(element("div", `spot man ${COLOURS[side]}`), placeOf(point)));
    const hand = isFromHand && this.handOf(side)?.getBoundingClientRect();
    if (calm.matches) return man;
    if (hand) {
      const { x, y } = this.placeUnder({ clientX: hand.x + hand.width / 2, clientY: hand.y + hand.height / 2 });
      man.animate([{ translate: `${x * 100}% ${y * 100}%`, scale: 0.4, offset: 0 }], GLIDE);
    } else {
      man.animate([{ opacity: 0, scale: 0.8, offset: 0 }], GLIDE);
    }
    return man;
  }

  /** @param {HTMLElement} man */
  #take(man) {
    man.classList.replace("man", "leaving");
    delete man.dataset.point;
    const fading = man.animate([{ opacity: 0, scale: 1.35 }], calm.matches ? 0 : 320);
    fading.addEventListener("finish", () => man.remove());
  }

  /** @param {string[][]} lines */
  #drawRoads(lines) {
    const roads = lines.map(through).join("");
    if (roads === this.#drawn.roads) return;
    this.#drawn.roads = roads;
    const labels = [0, 1, 2, 3, 4, 5, 6].flatMap((index) => [
      coordinate(-0.6, index, String(7 - index)),
      coordinate(index, 6.6, "abcdefg"[index]),
    ]);
    const points = [...new Set(lines.flat())].map((point) => disc(point, "point", 0.1));
    this.#roads.replaceChildren(shape("path", { class: "roads", d: roads }), ...points, ...labels);
  }

  /** @param {Scene} scene */
  #drawTraces({ marks, mills = [], last = "" }) {
    // Drawing a mill again would make it light up again.
    const traces = JSON.stringify([marks, mills, last]);
    if (traces === this.#drawn.traces) return;
    this.#drawn.traces = traces;
    const { source, target, captures } = spell(last);
    const taken = captures.filter((point) => !marks.includes(point));
    this.#traces.replaceChildren(
      ...(source ? [disc(source, "left", 0.22)] : []),
      ...(target ? [disc(target, "reached", 0.46)] : []),
      ...mills.map((line) => shape("path", { class: "mill", d: through(line), "data-mill": line.join(" ") })),
      ...taken.flatMap((point) => [disc(point, "vacated", 0.3), shape("path", { class: "taken", d: cross(point, 0.12) })]),
      ...marks.flatMap((point) => [disc(point, "barred", 0.29), shape("path", { class: "mark", d: cross(point, 0.13), "data-point": point })]),
    );
  }
}
