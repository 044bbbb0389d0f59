// The host's page: all contests and players, or with `?contest=NAME` one contest.

import { listContests } from "../contest/parts.js";
import { find, showProblem } from "../lib/dom.js";
import { onAction } from "../lib/forms.js";
import { manageContest } from "./contest.js";
import { offerGroups, setUpCreating } from "./create.js";
import { setUpPlayers } from "./players.js";
import { adminKey, isKeyRefused } from "../lib/keys.js";
import { get, keepFresh } from "../lib/refresh.js";

const signIn = find("sign-in", HTMLFormElement);
const signOut = find("sign-out", HTMLButtonElement);

/** @returns {Promise<void>} */
async function start() {
  const key = adminKey.get();
  signIn.hidden = false;
  if (!key) return;
  try {
    await get("/v1/players?limit=1", key);
  } catch (error) {
    if (isKeyRefused(error)) adminKey.forget();
    throw error;
  }
  signIn.hidden = true;
  signIn.reset();
  signOut.hidden = false;
  const name = new URLSearchParams(location.search).get("contest");
  if (name) return manageContest(name, key);
  find("overview", HTMLElement).hidden = false;
  keepFresh(() => listContests("?contest="));
  await Promise.all([setUpCreating(key), setUpPlayers(key, offerGroups)]);
}

onAction(signIn, () => {
  adminKey.set(find("key", HTMLInputElement).value);
  return start();
});
signOut.addEventListener("click", () => {
  adminKey.forget();
  location.reload();
});
// A file that misses its target would otherwise replace the page, and the form with it.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
start().catch(showProblem);
