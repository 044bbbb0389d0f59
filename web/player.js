// One player's games, linked to their replays.

import { call } from "./api.js";
import { find, make, showProblem } from "./dom.js";
import { fillTable, pageQuery } from "./table.js";
import { ending, score } from "./words.js";

/** @import { Player, RankedGame } from "./types.d.ts" */

/** @returns {Promise<void>} */
async function showPlayer() {
  /** @type {Player & {latest_games: RankedGame[]}} */
  const player = await call(`/v1${location.pathname}${pageQuery}`);
  document.title = `${player.name} · Labyrinth`;
  find("name", HTMLElement).textContent = player.name;
  find("standing", HTMLElement).textContent =
    `Score: ${score(player)}. Won ${player.wins} of ${player.games}.`;
  fillTable(
    player.latest_games.map((game) => [
      new Date(game.finished_at).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" }),
      ending(game),
      ...[game.moves, game.cost, game.par].map(String),
      make("a", { href: `/watch/${game.watch_id}` }, "Replay"),
    ]),
  );
}

showPlayer().catch(showProblem);
