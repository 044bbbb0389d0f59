// A contest for a whole room. It sends no key, so it can show nothing that is secret.

import { hasPublicGames, showTitle, standingRow } from "./parts.js";
import { find } from "../lib/dom.js";
import { GameWall } from "./game-wall.js";
import { get, keepFresh } from "../lib/refresh.js";
import { fillRows } from "../lib/table.js";
import { Countdown } from "../lib/times.js";

/** @import { Contest, ContestStanding } from "../lib/types.d.ts" */

const MAX_ROWS = 50;
const STANDINGS_INTERVAL_MS = 2000;
const WALL_INTERVAL_MS = 400;

const page = `/contests/${location.pathname.split("/")[2]}`;
const countdown = new Countdown({ open: "Open", closed: "Closed" });
const wall = new GameWall(find("wall", HTMLElement), `/v1${page}/games`);
let mayShowGames = false;

/** @returns {Promise<void>} */
async function update() {
  /** @type {Contest} */
  const contest = await get(`/v1${page}`);
  showTitle(contest);
  countdown.show(contest);
  mayShowGames = hasPublicGames(contest);
  find("remark", HTMLElement).textContent =
    mayShowGames || contest.state === "closed" ? "" : "Live games are not shown, as they are secret.";
  /** @type {{standings: ContestStanding[], total: number}} */
  const { standings, total } = contest.private
    ? { standings: [], total: 0 }
    : await get(`/v1${page}/standings?limit=${MAX_ROWS}`);
  fillRows(
    "rows",
    standings.map((standing) => standingRow(standing)),
  );
  let footer = total > MAX_ROWS ? `and ${total - MAX_ROWS} more` : "";
  if (total === 0) footer = contest.private ? "The standings are private." : "No game has been played yet.";
  find("empty", HTMLElement).textContent = footer;
  find("contest", HTMLElement).hidden = false;
}

Object.assign(find("address", HTMLAnchorElement), { href: page, textContent: location.host + page });
const fullscreen = find("fullscreen", HTMLButtonElement);
fullscreen.hidden = !document.fullscreenEnabled;
fullscreen.addEventListener("click", () => document.documentElement.requestFullscreen());

// Each of the two makes one request at a time, however many games there are.
keepFresh(update, STANDINGS_INTERVAL_MS);
keepFresh(async () => (mayShowGames ? wall.update() : wall.clear()), WALL_INTERVAL_MS);
