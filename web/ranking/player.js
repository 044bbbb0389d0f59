// One player's ranked games, linked to their replays.

import { find, make } from "../lib/dom.js";
import { get, keepFresh } from "../lib/refresh.js";
import { fillPage, pageQuery } from "../lib/table.js";
import { ending, score } from "../lib/words.js";

/** @import { Player, RankedGame } from "../lib/types.d.ts" */

/** @returns {Promise<void>} */
async function showPlayer() {
  /** @type {Player & {latest_games: RankedGame[], live_watch_id: string | null}} */
  const player = await get(`/v1/players/${location.pathname.split("/")[2]}${pageQuery}`);
  document.title = `${player.name} · Labyrinth`;
  find("name", HTMLElement).textContent = player.name;
  find("standing", HTMLElement).textContent =
    `Score: ${score(player)}. Won ${player.wins} of ${player.games}.`;
  find("playing", HTMLElement).hidden = !player.live_watch_id;
  if (player.live_watch_id) find("live", HTMLAnchorElement).href = `/watch/${player.live_watch_id}`;
  const rows = player.latest_games.map((game) => [
    new Date(game.finished_at).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" }),
    ending(game),
    game.moves,
    game.cost,
    game.par,
    make("a", { href: `/watch/${game.watch_id}` }, "Replay"),
  ]);
  fillPage(rows, player.games, "No ranked games yet.");
  find("player", HTMLElement).hidden = false;
}

keepFresh(showPlayer);
