// What the browser remembers. Where its storage is blocked or full, that lasts until the page closes.

class SafeStorage {
  /** @type {Map<string, string | null>} The values that the browser refused to store. */
  #unsaved = new Map();
  #open;

  /** @param {() => Storage} open */
  constructor(open) {
    this.#open = open;
  }

  /** @type {(name: string) => string | null} */
  get(name) {
    try {
      if (!this.#unsaved.has(name)) return this.#open().getItem(name);
    } catch {
      // Storage is blocked, so nothing was ever stored.
    }
    return this.#unsaved.get(name) ?? null;
  }

  /** @type {(name: string, text: string) => void} */
  set(name, text) {
    try {
      this.#open().setItem(name, text);
      this.#unsaved.delete(name);
    } catch {
      this.#unsaved.set(name, text);
    }
  }

  /** @type {(name: string) => void} */
  remove(name) {
    this.#unsaved.delete(name);
    try {
      this.#open().removeItem(name);
    } catch {
      // Storage is blocked, so there is nothing to remove.
    }
  }
}

/** This storage lasts as long as the tab. Secret keys go here and nowhere else. */
export const tabStorage = new SafeStorage(() => sessionStorage);

/** This storage is shared by all tabs, and outlasts them. */
export const siteStorage = new SafeStorage(() => localStorage);

/**
 * Gives a field the value that it had last time, and keeps each new one.
 * @type {(field: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement) => void}
 */
export function rememberField(field) {
  const box = field instanceof HTMLInputElement && field.type === "checkbox" ? field : undefined;
  const saved = siteStorage.get(field.id);
  const isOffered =
    !(field instanceof HTMLSelectElement) || [...field.options].some(({ value }) => value === saved);
  if (box) box.checked = saved === "true";
  else if (saved !== null && isOffered) field.value = saved;
  for (const type of ["input", "change"])
    field.addEventListener(type, () => siteStorage.set(field.id, String(box?.checked ?? field.value)));
}
