// The keys that a player or the host has entered. They last as long as the tab.

import { Problem } from "./api.js";
import { tabStorage } from "./storage.js";

/** @type {(name: string) => {get: () => string | undefined, set: (key: string) => void, forget: () => void}} */
function storedKey(name) {
  return {
    get: () => tabStorage.get(name) || undefined,
    set: (key) => tabStorage.set(name, key.trim()),
    forget: () => tabStorage.remove(name),
  };
}

export const playerKey = storedKey("labyrinth-player-key");
export const adminKey = storedKey("labyrinth-admin-key");

/** @type {(error: unknown) => boolean} */
export function isKeyRefused(error) {
  return error instanceof Problem && (error.status === 401 || error.status === 403);
}
