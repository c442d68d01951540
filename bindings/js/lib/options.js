// Checks what callers pass, since a misspelt option would otherwise do nothing in silence.

/** @type {(options: object, known: string[]) => void} */
export function checkNames(options, known) {
  if (typeof options !== "object" || options === null) throw new TypeError(`the options must be an object, with any of ${known.join(", ")}`);
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new TypeError(`there is no option ${unknown}; there are ${known.join(", ")}`);
}

/** @type {(name: string, value: unknown) => string} */
export function text(name, value) {
  if (typeof value !== "string") throw new TypeError(`${name} must be a string, not ${String(value)}`);
  return value;
}

/** @type {(name: string, value: number | undefined, least: number, most?: number) => number | undefined} */
export function whole(name, value, least, most = Number.MAX_SAFE_INTEGER) {
  if (value === undefined || (Number.isInteger(value) && value >= least && value <= most)) return value;
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  throw new RangeError(`${name} must be a whole number ${range}, not ${typeof value === "string" ? `"${value}"` : value}`);
}
