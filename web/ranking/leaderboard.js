// The leaderboard, with each score drawn as an interval.

import { make, makeSvg } from "../lib/dom.js";
import { get, keepFresh, MAX_LIMIT } from "../lib/refresh.js";
import { fillPage, offset, PAGE_SIZE } from "../lib/table.js";
import { score } from "../lib/words.js";

/** @import { Player } from "../lib/types.d.ts" */

const PAR = 100;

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

/** @returns {Promise<void>} */
async function showLeaderboard() {
  // The rows before this page come too, as a tie may begin there.
  const first = Math.max(0, offset + PAGE_SIZE - MAX_LIMIT);
  /** @type {{players: Player[], total: number}} */
  const { players: all, total } = await get(
    `/v1/leaderboard?limit=${offset + PAGE_SIZE - first}&offset=${first}`,
  );
  const players = all.slice(offset - first);
  const values = [PAR, ...players.flatMap(bounds)];
  const [min, max] = [Math.min(...values) - 5, Math.max(...values) + 5];
  const rows = players.map((player) => [
    player.score === null ? "" : first + 1 + all.findIndex(({ score }) => score === player.score),
    make("a", { href: `/players/${encodeURIComponent(player.name)}` }, player.name),
    score(player),
    interval(player, min, max),
    player.games,
    player.wins,
  ]);
  fillPage(rows, total, "No ranked games yet.");
}

keepFresh(showLeaderboard);
