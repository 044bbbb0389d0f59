// A contest for a whole room. It sends no key, so it can show nothing that is secret.

import { hasRace, offerFullScreen, readContest, showTitle } from "./parts.js";
import { find, make } from "../lib/dom.js";
import { GameWall } from "./game-wall.js";
import { get, keepFresh } from "../lib/refresh.js";
import { Countdown } from "../lib/times.js";

/** @import { ContestStanding } from "./types.d.ts" */

const PLAYERS_PER_PAGE = 40;
/** More players than this stand in two tables, side by side. */
const MAX_IN_ONE_TABLE = 14;
/** A table with fewer rows is sized as if it had this many, so that its text does not grow huge. */
const MIN_ROWS = 10;
const PAGE_MS = 10_000;
const STANDINGS_INTERVAL_MS = 2000;
const WALL_INTERVAL_MS = 400;
const HEADINGS = { rank: "Rank", name: "Player", played: "Played", wins: "Wins", efficiency: "Efficiency" };

const path = `/contests/${location.pathname.split("/")[2]}`;
const tables = find("rows", HTMLElement);
const countdown = new Countdown({ open: "Open", closed: "Closed" });
const wall = new GameWall(find("wall", HTMLElement), `/v1${path}/games`);
let mayShowGames = false;
let page = 0;
let pages = 1;

/** @returns {Promise<void>} */
async function update() {
  const contest = await readContest(`/v1${path}`);
  showTitle(contest);
  countdown.show(contest);
  mayShowGames = contest.public_games;
  find("remark", HTMLElement).textContent =
    mayShowGames || contest.state === "closed" ? "" : "Live games are not shown, as they are secret.";
  find("race", HTMLElement).hidden = !(hasRace(contest) && contest.public_games);
  const offset = page * PLAYERS_PER_PAGE;
  /** @type {{standings: ContestStanding[], total: number}} */
  const { standings, total } = contest.private
    ? { standings: [], total: 0 }
    : await get(`/v1${path}/standings?limit=${PLAYERS_PER_PAGE}&offset=${offset}`);
  pages = Math.max(1, Math.ceil(total / PLAYERS_PER_PAGE));
  find("page", HTMLElement).textContent =
    pages > 1 ? `${offset + 1} to ${offset + standings.length} of ${total}` : "";
  Object.assign(find("empty", HTMLElement), {
    hidden: total > 0,
    textContent: contest.private ? "The standings are private." : "No game has been played yet.",
  });
  find("contest", HTMLElement).hidden = false;
  showStandings(standings, Math.min(total, PLAYERS_PER_PAGE), contest.own_mazes);
}

/**
 * @param {ContestStanding[]} standings
 * @param {number} places The number of players on a full page, so that the last page looks like the others.
 * @param {boolean} hasMargins
 */
function showStandings(standings, places, hasMargins) {
  const count = places > MAX_IN_ONE_TABLE ? 2 : 1;
  const rows = Math.ceil(places / count);
  tables.style.setProperty("--tables", String(count));
  tables.style.setProperty("--rows", String(Math.max(rows, MIN_ROWS)));
  tables.classList.toggle("with-margins", hasMargins);
  const parts = Array.from({ length: count }, (_, index) =>
    standings.slice(index * rows, (index + 1) * rows),
  );
  tables.replaceChildren(...parts.map((part) => table(part, hasMargins)));
  fitNames();
}

/** @type {(standings: ContestStanding[], hasMargins: boolean) => HTMLElement} */
function table(standings, hasMargins) {
  if (standings.length === 0) return make("table", {});
  const headings = Object.entries(HEADINGS).map(([name, text]) =>
    make("th", { scope: "col", class: name }, text),
  );
  const rows = standings.map(({ rank, name, played, wins, efficiency, margin }) =>
    make(
      "tr",
      { class: rank <= 3 && wins > 0 ? "leading" : "" },
      make("td", { class: "rank" }, String(rank)),
      make("td", { class: "name" }, make("span", {}, name)),
      make("td", { class: "played" }, String(played)),
      make("td", {}, String(wins)),
      make(
        "td",
        {},
        efficiency.toFixed(1),
        make("small", {}, hasMargins && margin !== null ? ` ± ${margin.toFixed(1)}` : ""),
      ),
    ),
  );
  return make("table", {}, make("thead", {}, make("tr", {}, ...headings)), make("tbody", {}, ...rows));
}

/** A name that is too long is set smaller. Cutting it could make two names look the same. */
function fitNames() {
  const names = [...tables.querySelectorAll("span")];
  for (const name of names) name.style.fontSize = "";
  const scales = names.map((name) => (0.92 * (name.parentElement?.clientWidth ?? 0)) / name.offsetWidth);
  names.forEach((name, index) => scales[index] < 1 && (name.style.fontSize = `${scales[index]}em`));
}

Object.assign(find("address", HTMLAnchorElement), { href: path, textContent: location.host + path });
find("race", HTMLAnchorElement).href = `${path}/race`;
offerFullScreen();
new ResizeObserver(() => requestAnimationFrame(fitNames)).observe(tables);

// Each of these two loops makes one request at a time, however many games there are.
const refresh = keepFresh(update, STANDINGS_INTERVAL_MS);
keepFresh(async () => (mayShowGames ? wall.update() : wall.clear()), WALL_INTERVAL_MS);
setInterval(() => {
  page = (page + 1) % pages;
  refresh();
}, PAGE_MS);
