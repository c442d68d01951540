// What the browser remembers: settings for good, and each tab's place for as long as this run lasts.

/** @param {() => Storage} storage @param {string} prefix */
const store = (storage, prefix) => ({
  /** @type {<T>(name: string, usual: T) => T} */
  get(name, usual) {
    try {
      return JSON.parse(storage().getItem(prefix + name) ?? "null") ?? usual;
    } catch {
      return usual;
    }
  },
  /** @type {(name: string, value: unknown) => void} */
  set(name, value) {
    try {
      storage().setItem(prefix + name, JSON.stringify(value));
    } catch {
      // Storage may be full or forbidden. The games themselves are on disk.
    }
  },
});

export const settings = store(() => localStorage, "mylly-1:");
export const tab = store(() => sessionStorage, location.pathname);

/** @type {(box: HTMLElement, usual: boolean) => HTMLInputElement} */
export function rememberedBox(box, usual) {
  const input = Object.assign(/** @type {HTMLInputElement} */ (box), { checked: settings.get(box.id, usual) });
  input.addEventListener("change", () => settings.set(box.id, input.checked));
  return input;
}
