// One player's ranked games, linked to their replays.

import { isProblem } from "../lib/api.js";
import { definitions, find, make, showDeadEnd } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { get, keepFresh } from "../lib/refresh.js";
import { fillPage, PAGE_SIZE, pageQuery } from "../lib/table.js";
import { ending, score } from "../lib/words.js";

/** @import { Player, RankedGame } from "../lib/types.d.ts" */

/** @returns {Promise<void>} */
async function showPlayer() {
  /** @type {Player & {latest_games: RankedGame[], live_watch_id: string | null, rank: number | null}} */
  const player = await get(`/v1/players/${location.pathname.split("/")[2]}${pageQuery()}`);
  document.title = `${player.name} · Labyrinth`;
  find("name", HTMLElement).textContent = player.name;
  const figures = {
    Rank: player.rank
      ? make("a", { href: `/leaderboard?offset=${pageOf(player.rank)}` }, String(player.rank))
      : "none yet",
    Score: score(player),
    Games: String(player.games),
    Wins: String(player.wins),
  };
  patch(
    find("standing", HTMLElement),
    Object.entries(figures).map(([name, value]) => make("div", {}, ...definitions({ [name]: value }))),
  );
  find("playing", HTMLElement).hidden = !player.live_watch_id;
  if (player.live_watch_id) find("live", HTMLAnchorElement).href = `/watch/${player.live_watch_id}`;
  const rows = player.latest_games.map((game) => [
    new Date(game.finished_at).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" }),
    make("span", { class: `badge ${game.status === "won" ? "good" : "bad"}` }, ending(game)),
    game.moves,
    game.cost,
    game.par,
    make("a", { href: `/watch/${game.watch_id}` }, "Replay"),
  ]);
  fillPage(rows, player.games, "No ranked games yet.");
  find("player", HTMLElement).hidden = false;
}

/** @type {(rank: number) => number} The offset of the leaderboard's page that has this rank. */
function pageOf(rank) {
  return Math.floor((rank - 1) / PAGE_SIZE) * PAGE_SIZE;
}

let isMissing = false;
keepFresh(async () => {
  try {
    if (!isMissing) await showPlayer();
  } catch (error) {
    if (!isProblem(error, "not_found")) throw error;
    isMissing = true;
    const advice = "The name may be mistyped, or the player was renamed or removed.";
    showDeadEnd("No such player", advice, { "Search the leaderboard": "/leaderboard" });
  }
});
