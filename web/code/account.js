// Signing in and out, and the key that requests carry.

import { isProblem } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { playerKey, signOut } from "../lib/keys.js";
import { tabStorage } from "../lib/storage.js";
import { ask } from "./dialogs.js";
import { removeAllDrafts } from "./program/drafts.js";

/** Where the play page keeps the server's access key. */
const ACCESS_KEY = "key";

/** @type {(name?: string) => void} */
export function showAccount(name) {
  const isSignedIn = playerKey.get() !== undefined;
  const signedIn = name ? `Signed in as ${name}` : "Signed in";
  find("who", HTMLElement).textContent = isSignedIn ? signedIn : "Not signed in";
  find("sign-in", HTMLElement).hidden = isSignedIn;
  find("sign-out", HTMLElement).hidden = !isSignedIn;
}

/**
 * Asks for a player's key.
 * @type {(reason?: string) => Promise<boolean>}
 */
export async function signIn(reason = "Paste the key that the host gave you, or open your sign-in link.") {
  const key = await askForKey(reason);
  if (key) usePlayerKey(key);
  return key !== "";
}

/** @type {(key: string) => void} */
function usePlayerKey(key) {
  playerKey.set(key);
  showAccount();
  dispatchEvent(new Event("signin"));
}

/** @returns {string | undefined} The key for practice games, which most servers do not need. */
export function practiceKey() {
  return tabStorage.get(ACCESS_KEY) || playerKey.get();
}

/**
 * Sends a request for a practice game, and asks for a key if the server wants one.
 * @template T
 * @param {(key?: string) => Promise<T>} send
 * @returns {Promise<T>}
 */
export async function withPracticeKey(send) {
  for (let reason = "This server needs a key: your own, or its access key."; ;) {
    try {
      return await send(practiceKey());
    } catch (error) {
      if (!isProblem(error, "unauthorized")) throw error;
      tabStorage.remove(ACCESS_KEY);
      const key = await askForKey(reason);
      if (!key) throw new Error("This server runs no test without a key.", { cause: error });
      // A player's key signs its holder in, so that they can also sign out.
      if (key.startsWith("lab_")) usePlayerKey(key);
      else tabStorage.set(ACCESS_KEY, key);
      reason = "The server does not know that key. Try again.";
    }
  }
}

/** @type {(reason: string) => Promise<string>} */
async function askForKey(reason) {
  const field = find("key", HTMLInputElement);
  find("key-reason", HTMLElement).textContent = reason;
  const key = (await ask("key-dialog")) === "yes" ? field.value.trim() : "";
  field.value = "";
  return key;
}

/** @returns {Promise<void>} */
async function askToSignOut() {
  const choice = await ask("sign-out-dialog");
  if (choice !== "keep" && choice !== "remove") return;
  tabStorage.remove(ACCESS_KEY);
  if (choice === "remove") removeAllDrafts();
  signOut();
  // Nothing of this student may stay on the screen, or in the editor's undo history.
  location.reload();
}

find("sign-in", HTMLElement).addEventListener("click", () => signIn());
find("sign-out", HTMLElement).addEventListener("click", askToSignOut);
