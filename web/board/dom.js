// Makes elements. Text only ever becomes a text node, so nothing from a record can be markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
export function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

/** @type {(className: string, onClick: (event: MouseEvent) => void, ...children: (Node | string)[]) => HTMLElement} */
export function button(className, onClick, ...children) {
  const node = element("button", className, ...children);
  node.setAttribute("type", "button");
  node.addEventListener("click", onClick);
  return node;
}

/** @type {(tag: string, attributes: Record<string, string | number>, text?: string) => SVGElement} */
export function shape(tag, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.textContent = text;
  return node;
}
