// Checks what callers pass, since a misspelt option would otherwise do nothing in silence.

/** @param {unknown} value */
const shown = (value) => (typeof value === "string" ? `"${value}"` : String(value));

/** @type {(options: object, known: string[]) => void} */
export function checkNames(options, known) {
  // A Game or a signal has no keys, and would pass for no options at all.
  if (Object.prototype.toString.call(options) !== "[object Object]") throw new TypeError(`the options must be an object, with any of ${known.join(", ")}`);
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new TypeError(`there is no option ${unknown}; there are ${known.join(", ")}`);
}

/** @type {(options: object, types: Record<string, "boolean" | "function">) => void} */
export function checkTypes(options, types) {
  for (const [name, type] of Object.entries(types)) {
    const value = Reflect.get(options, name);
    if (value !== undefined && typeof value !== type) throw new TypeError(`${name} must be a ${type}, not ${shown(value)}`);
  }
}

/** @type {(name: string, value: unknown) => string} */
export function text(name, value) {
  if (typeof value !== "string") throw new TypeError(`${name} must be a string, not ${shown(value)}`);
  return value;
}

/** @type {(name: string, value: number | undefined, least: number, most?: number) => number | undefined} */
export function whole(name, value, least, most = Number.MAX_SAFE_INTEGER) {
  if (value === undefined || (Number.isInteger(value) && value >= least && value <= most)) return value;
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  throw new RangeError(`${name} must be a whole number ${range}, not ${shown(value)}`);
}
