// One contest: its rules, its standings, and a player's own part in it.

import { hasPublicGames, showSummary, standingRow } from "./parts.js";
import { progress, rulesInWords } from "./words.js";
import { copyOnClick, find, make, showProblem } from "../lib/dom.js";
import { isKeyRefused, playerKey, signOut } from "../lib/keys.js";
import { patch } from "../lib/patch.js";
import { get, getAll, keepFresh } from "../lib/refresh.js";
import { fillPage, fillRows, pageQuery } from "../lib/table.js";
import { Countdown } from "../lib/times.js";
import { ending } from "../lib/words.js";

/** @import { Contest, ContestGame, ContestStanding } from "../lib/types.d.ts" */

const path = `/v1/contests/${location.pathname.split("/")[2]}`;
const signIn = find("sign-in", HTMLFormElement);
const keyField = find("key", HTMLInputElement);
const entrantPanel = find("entrant", HTMLElement);
const command = find("command", HTMLElement);
const countdown = new Countdown();

/** @returns {Promise<void>} */
async function update() {
  const contest = await loadContest();
  const key = contest.entrant && playerKey.get();
  showSummary(contest);
  countdown.show(contest);
  const rules = rulesInWords(contest).map((rule) => make("li", {}, rule));
  patch(find("rules", HTMLElement), rules);
  showHowToEnter(contest);
  find("contest", HTMLElement).hidden = false;
  await showEntrant(contest, key);
  await showGames(contest, key);
  await showStandings(contest, key);
}

/** @returns {Promise<Contest>} */
async function loadContest() {
  const key = playerKey.get();
  if (!key) return get(path);
  try {
    /** @type {Contest} */
    const contest = await get(path, key);
    if (contest.entrant) return contest;
  } catch (error) {
    if (!isKeyRefused(error)) throw error;
  }
  playerKey.forget();
  showProblem("That key belongs to no player here. Check it, or ask the host for a new one.");
  return get(path);
}

/** @type {(contest: Contest) => void} */
function showHowToEnter({ name }) {
  // The key stays out of the command, as this page may be on a projector.
  const text = `labyrinth run --contest=${name} --server ${location.origin} --key YOUR_KEY -- python3 bot.py`;
  patch(command, [new Text(name.startsWith("-") ? text : text.replace("=", " "))]);
  patch(find("mcp", HTMLElement), [new Text(`${location.origin}/mcp?contest=${name}`)]);
  find("play", HTMLAnchorElement).href = `/?contest=${name}`;
}

/** @type {(contest: Contest, key?: string) => Promise<void>} */
async function showEntrant(contest, key) {
  const { entrant } = contest;
  if (entrant) {
    /** @type {{standings: ContestStanding[]}} */
    const { standings } = await get(`${path}/standings?player=${entrant.name}`, key);
    const { text, canPlay } = progress(contest, entrant);
    const rank = standings[0] ? ` Your rank is ${standings[0].rank}.` : "";
    patch(find("progress", HTMLElement), [make("strong", {}, entrant.name), new Text(`: ${text}${rank}`)]);
    find("play", HTMLElement).hidden = !canPlay;
  }
  const hadFocus = [signIn, entrantPanel].find((part) => part.contains(document.activeElement));
  signIn.hidden = Boolean(entrant);
  entrantPanel.hidden = !entrant;
  if (hadFocus?.hidden) (entrant ? entrantPanel : keyField).focus();
}

/**
 * Those of the player that the address names, where games are public; else the reader's own.
 * @type {(contest: Contest, key?: string) => Promise<void>}
 */
async function showGames(contest, key) {
  const other = hasPublicGames(contest) && new URLSearchParams(location.search).get("player");
  const player = other || contest.entrant?.name;
  /** @type {ContestGame[]} */
  const games = player
    ? await getAll(`${path}/games?player=${encodeURIComponent(player)}`, "games", key)
    : [];
  const hasAttempts = games.some((game) => game.attempt > 1);
  const rows = games.map((game) => [
    [hasAttempts && `Attempt ${game.attempt}`, game.number, game.maze].filter(Boolean).join(" · "),
    game.status === "playing" ? "● Live" : ending(game),
    game.moves,
    make("a", { href: `/watch/${game.watch_id}` }, game.status === "playing" ? "Watch" : "Replay"),
  ]);
  fillRows("game-rows", rows);
  find("games-title", HTMLElement).textContent = other ? `Games of ${other}` : "Your games";
  find("games", HTMLElement).hidden = games.length === 0;
}

/** @type {(contest: Contest, key?: string) => Promise<void>} */
async function showStandings(contest, key) {
  find("standings-title", HTMLElement).textContent = contest.private ? "Your standing" : "Standings";
  if (contest.private && !key)
    return fillPage([], 0, "The standings are private. Enter your key to see yours.");
  /** @type {{standings: ContestStanding[], total: number}} */
  const { standings, total } = await get(`${path}/standings${pageQuery}`, key);
  const rows = standings.map((standing) => {
    const { name } = standing;
    const text = name === contest.entrant?.name ? make("mark", {}, name) : name;
    return standingRow(
      standing,
      hasPublicGames(contest) ? make("a", { href: `?player=${name}` }, text) : text,
    );
  });
  fillPage(rows, contest.private ? rows.length : total, "No game has been played yet.");
}

const refresh = keepFresh(update);

copyOnClick(find("copy", HTMLButtonElement), () => command.textContent);
signIn.addEventListener("submit", (event) => {
  event.preventDefault();
  playerKey.set(keyField.value);
  signIn.reset();
  showProblem();
  refresh();
});
find("sign-out", HTMLButtonElement).addEventListener("click", () => {
  signOut();
  refresh();
});
