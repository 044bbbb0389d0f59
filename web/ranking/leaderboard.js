// The leaderboard, with each score drawn as an interval.

import { find, make, makeSvg, setText } from "../lib/dom.js";
import { get, keepFresh } from "../lib/refresh.js";
import { pageQuery, fillPage } from "../lib/table.js";
import { count, score } from "../lib/words.js";

/** @import { Player } from "../lib/types.d.ts" */

const PAR = 100;
const MEDALS = 3;
const MAX_DECIMALS = 10;

const search = find("search", HTMLInputElement);
search.value = new URLSearchParams(location.search).get("search") ?? "";

/** @type {(player: Player) => number[]} */
function bounds({ score, margin }) {
  return score === null || margin === null ? [] : [score - margin, score, score + margin];
}

/** @type {(player: Player, min: number, max: number) => Node | string} */
function interval(player, min, max) {
  const [low, middle, high] = bounds(player);
  if (middle === undefined) return "";
  /** @type {(value: number) => string} */
  const x = (value) => `${(100 * (value - min)) / (max - min)}%`;
  return makeSvg(
    "svg",
    { class: "interval", role: "img", "aria-label": `From ${low.toFixed(1)} to ${high.toFixed(1)}` },
    makeSvg("line", { class: "par", x1: x(PAR), x2: x(PAR), y1: "-30%", y2: "130%" }),
    makeSvg("line", { class: "range", x1: x(low), x2: x(high), y1: "50%", y2: "50%" }),
    makeSvg("circle", { cx: x(middle), cy: "50%", r: "5" }),
  );
}

/** @type {(players: Player[]) => number} The fewest decimals with which different scores look different. */
function decimalsFor(players) {
  const scores = new Set(players.flatMap(({ score }) => score ?? []));
  let decimals = 1;
  const looks = () => new Set([...scores].map((score) => score.toFixed(decimals)));
  while (decimals < MAX_DECIMALS && looks().size < scores.size) decimals++;
  return decimals;
}

/** @type {(rank: number | null) => Node | string} */
function rankCell(rank) {
  const text = String(rank ?? "");
  return rank && rank <= MEDALS ? make("span", { class: "medal", "data-rank": text }, text) : text;
}

/** @returns {Promise<void>} */
async function showLeaderboard() {
  const wanted = search.value.trim();
  /** @type {{players: Player[], ranks: (number | null)[], total: number}} */
  const { players, ranks, total } = await get(
    `/v1/leaderboard${pageQuery()}&${new URLSearchParams({ search: wanted })}`,
  );
  const values = [PAR, ...players.flatMap(bounds)];
  const [min, max] = [Math.min(...values) - 2, Math.max(...values) + 2];
  const decimals = decimalsFor(players);
  const rows = players.map((player, index) => [
    rankCell(ranks[index]),
    make("a", { href: `/players/${encodeURIComponent(player.name)}` }, player.name),
    score(player, decimals),
    interval(player, min, max),
    player.games,
    player.wins,
  ]);
  fillPage(rows, total, wanted ? "No player has that in their name." : "No ranked games yet.");
  setText(find("total", HTMLElement), count(total, "player") + (wanted ? " found" : ""));
}

const refresh = keepFresh(showLeaderboard);
search.addEventListener("input", () => {
  // A new search starts on its first page, and the address keeps it for a reload.
  history.replaceState(
    null,
    "",
    search.value ? `?${new URLSearchParams({ search: search.value })}` : location.pathname,
  );
  refresh();
});
