// One contest: its rules, its standings, and a player's own part in it.

import { badge, efficiency, hasRace, readContest, showTitle } from "./parts.js";
import { progress, rulesInWords } from "./words.js";
import { copyOnClick, definitions, find, make, setText, showProblem } from "../lib/dom.js";
import { isKeyRefused, keyRefusal, playerKey, signOut } from "../lib/keys.js";
import { patch } from "../lib/patch.js";
import { get, getAll, keepFresh } from "../lib/refresh.js";
import { fillPage, fillRows, pageQuery } from "../lib/table.js";
import { Countdown, schedule } from "../lib/times.js";
import { ending } from "../lib/words.js";

/** @import { Contest, ContestGame, ContestStanding } from "./types.d.ts" */

const page = `/contests/${location.pathname.split("/")[2]}`;
const path = `/v1${page}`;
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
  showHowToEnter(contest);
  find("contest", HTMLElement).hidden = false;
  await showEntrant(contest, key);
  await showGames(contest, key);
  await showStandings(contest, key);
}

/** @returns {Promise<Contest>} */
async function loadContest() {
  const key = playerKey.get();
  if (!key) return readContest(path);
  try {
    const contest = await readContest(path, key);
    if (contest.entrant) return contest;
    showProblem(keyRefusal());
  } catch (error) {
    if (!isKeyRefused(error)) throw error;
    showProblem(keyRefusal(error));
  }
  playerKey.forget();
  return readContest(path);
}

/**
 * A player sees the state and the close that hold for them, which an extension changes.
 * @type {(contest: Contest) => void}
 */
function showSummary(contest) {
  const { state, closes_at } = contest.entrant ?? contest;
  const own = { ...contest, state, closes_at };
  showTitle(contest);
  countdown.show(own);
  const label = badge(own);
  if (state !== contest.state) label.append(" for you");
  patch(find("state", HTMLElement), [label]);
  patch(find("times", HTMLElement), definitions(schedule(own)));
  patch(
    find("rules", HTMLElement),
    rulesInWords(contest).map((rule) => make("li", {}, rule)),
  );
  find("race", HTMLElement).hidden = !(hasRace(contest) && contest.public_games);
  find("margins", HTMLElement).hidden = !contest.own_mazes;
}

/** @type {(contest: Contest) => void} */
function showHowToEnter({ name, entry }) {
  // The key stays out of the command, as this page may be on a projector.
  const flags = `--contest${name.startsWith("-") ? "=" : " "}${name} --server ${location.origin} --key YOUR_KEY`;
  const isCode = entry === "code";
  setText(command, isCode ? `labyrinth submit bot.py ${flags}` : `labyrinth run ${flags} -- python3 bot.py`);
  setText(find("mcp", HTMLElement), `${location.origin}/mcp?contest=${name}`);
  find("play", HTMLAnchorElement).href = `/?contest=${name}`;
  Object.assign(find("code", HTMLAnchorElement), { href: `/code?contest=${name}`, hidden: !isCode });
  find("run-advice", HTMLElement).hidden = isCode;
}

/** @type {(contest: Contest, key?: string) => Promise<void>} */
async function showEntrant(contest, key) {
  const { entrant } = contest;
  if (entrant) {
    /** @type {{standings: ContestStanding[]}} */
    const { standings } = await get(`${path}/standings?player=${entrant.name}`, key);
    const text = `: ${progress(contest, entrant)}${standings[0] ? ` Your rank is ${standings[0].rank}.` : ""}`;
    patch(find("progress", HTMLElement), [make("strong", {}, entrant.name), new Text(text)]);
  }
  find("play", HTMLElement).hidden = entrant?.next !== "start_game" && entrant?.next !== "resume_game";
  const hadFocus = [signIn, entrantPanel].find((part) => part.contains(document.activeElement));
  signIn.hidden = Boolean(entrant);
  entrantPanel.hidden = !entrant;
  if (hadFocus?.hidden) (entrant ? entrantPanel : keyField).focus();
}

/**
 * Lists the reader's own games. Where games are public, the address may name another player instead.
 * @type {(contest: Contest, key?: string) => Promise<void>}
 */
async function showGames(contest, key) {
  const other = contest.public_games && new URLSearchParams(location.search).get("player");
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
    contest.own_replays
      ? make("a", { href: `/watch/${game.watch_id}` }, game.status === "playing" ? "Watch" : "Replay")
      : "after the reveal",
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
  const { standings, total } = await get(`${path}/standings${pageQuery()}`, key);
  const rows = standings.map((standing) => {
    const { rank, name, played, wins } = standing;
    const text = name === contest.entrant?.name ? make("mark", {}, name) : name;
    const player = contest.public_games ? make("a", { href: `?player=${name}` }, text) : text;
    return [rank, player, played, wins, efficiency(contest, standing)];
  });
  fillPage(rows, contest.private ? rows.length : total, "No game has been played yet.");
}

const refresh = keepFresh(update);

find("projector", HTMLAnchorElement).href = `${page}/projector`;
find("race", HTMLAnchorElement).href = `${page}/race`;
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
