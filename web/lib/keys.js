// The keys that a player or the host has entered. They last as long as the tab.

import { Problem } from "./api.js";
import { UNKNOWN_KEY } from "./problems.js";
import { tabStorage } from "./storage.js";

/** A key, with a storage for what the tab remembers about its holder. Forgetting the key clears both. */
class StoredKey {
  #name;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** @returns {string | undefined} */
  get() {
    return tabStorage.get(this.#name) || undefined;
  }

  /** @param {string} key */
  set(key) {
    if (key.trim() !== this.get()) this.forget();
    tabStorage.set(this.#name, key.trim());
  }

  forget() {
    tabStorage.remove(this.#name);
    tabStorage.remove(`${this.#name}-entries`);
  }

  storage = {
    /** @type {(name: string) => string | null} */
    get: (name) => this.#entries().get(name) ?? null,
    /** @type {(name: string, text: string) => void} */
    set: (name, text) =>
      tabStorage.set(`${this.#name}-entries`, JSON.stringify([...this.#entries().set(name, text)])),
  };

  /** @returns {Map<string, string>} */
  #entries() {
    return new Map(JSON.parse(tabStorage.get(`${this.#name}-entries`) ?? "[]"));
  }
}

export const playerKey = new StoredKey("labyrinth-player-key");
export const playerStorage = playerKey.storage;
export const adminKey = new StoredKey("labyrinth-admin-key");

/** @type {BroadcastChannel | undefined} */
let signOuts;
try {
  signOuts = new BroadcastChannel("labyrinth-sign-out");
} catch {
  // Firefox can refuse the channel where site data is blocked. Each tab then signs out by itself.
}
signOuts?.addEventListener("message", () => {
  if (!playerKey.get()) return;
  playerKey.forget();
  location.reload();
});

/**
 * Forgets the player's key in all of this browser's tabs, as the computer may be a shared one.
 * @returns {void}
 */
export function signOut() {
  playerKey.forget();
  signOuts?.postMessage(null);
}

/** @type {(error: unknown) => boolean} */
export function isKeyRefused(error) {
  return error instanceof Problem && (error.status === 401 || error.status === 403);
}

/**
 * Tells a player why their key does not work. Without an error, the server did not know the key.
 * @type {(error?: unknown) => string}
 */
export function keyRefusal(error) {
  return error instanceof Problem && error.status === 403 ? error.message : UNKNOWN_KEY;
}

/**
 * The key is in the fragment, which a browser sends to no server.
 * @type {(key: string) => string}
 */
export function signInLink(key) {
  return `${location.origin}/code#${new URLSearchParams({ key })}`;
}

/** @returns {boolean} Whether the address was a sign-in link. */
function takeKeyFromAddress() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key === null) return false;
  window.history.replaceState(null, "", location.pathname + location.search);
  if (key) playerKey.set(key);
  return true;
}

takeKeyFromAddress();
// A link to the page that is already open changes only the fragment, and loads nothing.
addEventListener("hashchange", () => takeKeyFromAddress() && location.reload());

// The Back button can bring a page back as it was, with the work of somebody who has since signed out.
let keysOnLeaving = "";
const currentKeys = () => `${playerKey.get()} ${adminKey.get()}`;
addEventListener("pagehide", () => (keysOnLeaving = currentKeys()));
addEventListener(
  "pageshow",
  ({ persisted }) => persisted && keysOnLeaving !== currentKeys() && location.reload(),
);
