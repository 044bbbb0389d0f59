// The host's page: all contests and players, or with `?contest=NAME` one contest.

import { find, make, showProblem } from "../lib/dom.js";
import { onAction } from "../lib/forms.js";
import { adminKey, isKeyRefused } from "../lib/keys.js";
import { patch } from "../lib/patch.js";
import { keepFresh } from "../lib/refresh.js";
import { manageContest } from "./contest/contest.js";
import { contestsTab } from "./contests/contests.js";
import { confirmed } from "./dialogs.js";
import { hasNewKeys } from "./players/new-keys.js";
import { playersTab } from "./players/players.js";
import { read } from "./requests.js";
import { showTabs } from "./tabs.js";

const signIn = find("sign-in", HTMLFormElement);
const signOut = find("sign-out", HTMLButtonElement);

/** @returns {Promise<void>} */
async function start() {
  try {
    if (adminKey.get()) await read("/v1/players?limit=1");
  } catch (error) {
    if (isKeyRefused(error)) adminKey.forget();
    signIn.hidden = false;
    throw error;
  }
  signIn.hidden = Boolean(adminKey.get());
  if (!signIn.hidden) return;
  signIn.reset();
  signOut.hidden = false;
  const name = new URLSearchParams(location.search).get("contest");
  await (name ? manageContest(name) : showOverview());
}

/** @returns {Promise<void>} */
async function showOverview() {
  const updateTab = await showTabs([contestsTab, playersTab], () => refresh());
  const counter = make("span", { id: "player-count", class: "badge" });
  find("tabs", HTMLElement).lastElementChild?.append(" ", counter);
  const refresh = keepFresh(async () => {
    await updateTab(undefined);
    /** @type {{total: number}} */
    const { total } = await read("/v1/players?limit=1");
    const noun = make("span", { class: "visually-hidden" }, total === 1 ? " player" : " players");
    patch(counter, [new Text(String(total)), noun]);
  });
}

onAction(signIn, () => {
  adminKey.set(find("key", HTMLInputElement).value);
  return start();
});
onAction(signOut, async () => {
  const text = "This tab holds new keys, which the server cannot show again. Download or print them first.";
  if (hasNewKeys() && !(await confirmed({ title: "Sign out?", text: [text], action: "Sign out anyway" })))
    return;
  adminKey.forget();
  location.reload();
});
// A file that misses its target would otherwise replace the page, and the form with it.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
start().catch(showProblem);
