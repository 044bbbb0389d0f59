// The games of the players on one page of the table, with as few requests as will do.

import { MAX_LIMIT } from "../../lib/refresh.js";
import { readAll } from "../requests.js";

/** @import { ContestGame } from "../../contest/types.d.ts" */
/** @import { ListedEntrant } from "../types.d.ts" */

/** A rejudge can replace a player's games and leave their totals the same, so no list is kept for ever. */
const MAX_AGE_MS = 30_000;

export class GameLists {
  /** @type {Map<string, {totals: string, readAt: number, games: ContestGame[]}>} By player. */
  #lists = new Map();
  #path;

  /** @param {string} path The contest's path in the API. */
  constructor(path) {
    this.#path = path;
  }

  /**
   * If all the games fit in one reply, they are read at once. Otherwise they are read for each player.
   * @type {(players: ListedEntrant[], gamesInAll: number) => Promise<Map<string, ContestGame[]>>}
   */
  async of(players, gamesInAll) {
    /** @type {ContestGame[] | undefined} */
    const all = gamesInAll < MAX_LIMIT ? await readAll(`${this.#path}/games`, "games") : undefined;
    const lists = new Map();
    for (const player of players)
      lists.set(player.name, all?.filter((game) => game.player === player.name) ?? (await this.#own(player)));
    return lists;
  }

  /** @type {(player: ListedEntrant) => Promise<ContestGame[]>} */
  async #own({ name, results, live }) {
    if (results.length === 0) return [];
    const totals = JSON.stringify([results, live]);
    const known = this.#lists.get(name);
    if (!live && known?.totals === totals && performance.now() - known.readAt < MAX_AGE_MS)
      return known.games;
    /** @type {ContestGame[]} */
    const games = await readAll(`${this.#path}/games?player=${name}`, "games");
    this.#lists.set(name, { totals, readAt: performance.now(), games });
    return games;
  }
}
