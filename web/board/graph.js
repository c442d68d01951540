// The value of a game after each move: White's share is light, and Black's dark.

import { shape } from "./dom.js";

/**
 * `dotted` are the positions that get a red dot.
 * @type {(svg: Element, frames: {height: number}[], dotted: number[], ply: number) => void}
 */
export function drawGraph(svg, frames, dotted, ply) {
  const end = frames.length - 1;
  const points = frames.map((frame, index) => `${index} ${-frame.height}`);
  const [first, last] = [-frames[0].height, -frames[end].height];
  svg.setAttribute("viewBox", `-0.5 -1.15 ${end + 1} 2.3`);
  svg.replaceChildren(
    shape("path", { class: "area", d: `M-1 2V${first}L${points.join("L")}L${end + 1} ${last}V2Z` }),
    shape("path", { class: "axis", d: `M-1 0H${end + 1}` }),
    shape("path", { class: "value", d: `M${points.join("L")}` }),
    shape("path", { class: "cursor", d: `M${ply} -2V2` }),
    // Safari draws a path of no length as a blob.
    shape("path", { class: "slip", d: dotted.map((index) => `M${points[index]}h0.001`).join("") }),
  );
}

/** @type {(svg: Element, event: MouseEvent, frameCount: number) => number} */
export function plyUnder(svg, event, frameCount) {
  const { left, width } = svg.getBoundingClientRect();
  return Math.max(0, Math.min(frameCount - 1, Math.floor(((event.clientX - left) / width) * frameCount)));
}
