// The host's table of players by mazes, with a row for each attempt.

import { efficiency } from "../contest/parts.js";
import { find, make } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { get, getAll, MAX_LIMIT } from "../lib/refresh.js";
import { count, ending } from "../lib/words.js";

/** @import { Contest, ContestGame, ContestStanding, Person } from "../lib/types.d.ts" */

/** A page holds as many players as fill about this many cells. */
const CELLS_PER_PAGE = 2000;
const MAX_PLAYERS_PER_PAGE = 100;
/** @type {Record<string, string>} */
const MARKS = { won: "✓", lost: "✗", playing: "●" };

export class ResultsMatrix {
  #filter = find("filter", HTMLInputElement);
  #page = 0;
  #path;
  #key;

  /**
   * @param {string} path Of the contest.
   * @param {string} key
   * @param {() => void} refresh Asks for a call of `update`.
   */
  constructor(path, key, refresh) {
    this.#path = path;
    this.#key = key;
    this.#filter.addEventListener("input", () => {
      this.#page = 0;
      refresh();
    });
    find("more", HTMLButtonElement).addEventListener("click", () => {
      this.#page++;
      refresh();
    });
  }

  /**
   * @param {Contest} contest
   * @param {Person[]} players All of the server.
   * @returns {Promise<Person[]>} Those who have played, by rank, then the rest of the contest's groups.
   */
  async update(contest, players) {
    /** @type {ContestStanding[]} */
    const ranked = await getAll(`${this.#path}/standings`, "standings", this.#key);
    const standings = new Map(ranked.map((standing) => [standing.name, standing]));
    /** @type {(player: Person) => number} */
    const rank = ({ name }) => standings.get(name)?.rank ?? ranked.length + 1;
    const entrants = players
      .filter(({ name, group }) => standings.has(name) || (contest.groups?.includes(group ?? "") ?? true))
      .sort((a, b) => rank(a) - rank(b));
    const shown = this.#pageOf(entrants, contest);
    const games = await this.#gamesOf(shown);
    const rows = shown.flatMap((player) =>
      rowsOf(contest, player, standings.get(player.name), games.get(player.name) ?? []),
    );
    patch(find("matrix", HTMLElement), [make("thead", {}, headings(contest)), make("tbody", {}, ...rows)]);
    return entrants;
  }

  /** @type {(entrants: Person[], contest: Contest) => Person[]} */
  #pageOf(entrants, { games }) {
    const wanted = this.#filter.value.trim().toLowerCase();
    const found = entrants.filter(({ name, full_name, group }) =>
      [name, full_name, group].some((text) => text?.toLowerCase().includes(wanted)),
    );
    const size = Math.min(MAX_PLAYERS_PER_PAGE, Math.ceil(CELLS_PER_PAGE / games));
    if (this.#page * size >= found.length) this.#page = 0;
    const first = this.#page * size;
    const shown = found.slice(first, first + size);
    const isPaged = shown.length < found.length;
    find("shown", HTMLElement).textContent =
      (isPaged ? `${first + 1} to ${first + shown.length} of ` : "") + count(found.length, "player");
    find("more", HTMLElement).hidden = !isPaged;
    return shown;
  }

  /**
   * A class's games come in one reply. In a larger contest only these players' are asked for.
   * @type {(players: Person[]) => Promise<Map<string, ContestGame[]>>}
   */
  async #gamesOf(players) {
    /** @type {{games: ContestGame[], total: number}} */
    const { games, total } = await get(`${this.#path}/games?limit=${MAX_LIMIT}`, this.#key);
    const byPlayer = new Map();
    for (const { name } of players) {
      const own =
        games.length < total
          ? await getAll(`${this.#path}/games?player=${name}`, "games", this.#key)
          : games.filter((game) => game.player === name);
      byPlayer.set(name, own);
    }
    return byPlayer;
  }
}

/** @type {(contest: Contest) => HTMLElement} */
function headings({ games, mazes }) {
  const figures = ["Rank", "Wins", "Efficiency"].map((name) =>
    make("th", { scope: "col", class: "optional" }, name),
  );
  const rounds = Array.from({ length: games }, (_, index) =>
    make("th", { scope: "col" }, `Game ${index + 1}`, make("small", {}, mazes?.[index] ?? "")),
  );
  return make("tr", {}, make("th", { scope: "col" }, "Player"), ...figures, ...rounds);
}

/** @type {(contest: Contest, player: Person, standing: ContestStanding | undefined, games: ContestGame[]) => Node[]} */
function rowsOf(contest, { name, full_name, group }, standing, games) {
  const attempts = games.at(-1)?.attempt ?? 1;
  const cells = Array.from({ length: attempts }, () =>
    Array.from({ length: contest.games }, () => make("td", {})),
  );
  for (const game of games) cells[game.attempt - 1][game.number - 1].append(gameLink(game));
  // These are of the best attempt, so they span all of the player's rows.
  const figures = (standing ? [standing.rank, standing.wins, efficiency(standing)] : ["", "", ""]).map(
    (figure) => make("td", { class: "optional", rowspan: String(attempts) }, String(figure)),
  );
  return cells.map((row, index) => {
    const details = [full_name && name, group, attempts > 1 && `attempt ${index + 1}`].filter(Boolean);
    const heading = make("th", { scope: "row" }, full_name || name, make("small", {}, details.join(" · ")));
    if (standing && index === 0)
      heading.append(
        make("small", { class: "summary" }, `${count(standing.wins, "win")} · ${efficiency(standing)}`),
      );
    return make("tr", {}, heading, ...(index === 0 ? figures : []), ...row);
  });
}

/** @type {(game: ContestGame) => HTMLElement} */
function gameLink(game) {
  const title = `${game.status === "playing" ? "Live" : ending(game)}, ${count(game.moves, "move")}`;
  const attributes = { href: `/watch/${game.watch_id}`, class: game.status, title, "aria-label": title };
  return make("a", attributes, `${MARKS[game.status]} ${game.moves}`);
}
