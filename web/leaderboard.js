// The leaderboard, with each score drawn as an interval.

import { call } from "./api.js";
import { make, makeSvg, showProblem } from "./dom.js";
import { fillTable, offset, pageQuery } from "./table.js";
import { score } from "./words.js";

/** @import { Player } from "./types.d.ts" */

const PAR = 100;

/** @type {(player: Player) => number[]} */
function bounds({ score, margin }) {
  return score === null || margin === null ? [] : [score - margin, score, score + margin];
}

/** @type {(player: Player, least: number, most: number) => Node | string} */
function interval(player, least, most) {
  const [low, middle, high] = bounds(player);
  if (middle === undefined) return "";
  /** @type {(value: number) => string} */
  const x = (value) => `${(100 * (value - least)) / (most - least)}%`;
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
  /** @type {{players: Player[]}} */
  const { players } = await call(`/v1/leaderboard${pageQuery}`);
  const values = [PAR, ...players.flatMap(bounds)];
  const [least, most] = [Math.min(...values) - 5, Math.max(...values) + 5];
  fillTable(
    players.map((player, index) => [
      player.score === null ? "" : String(offset + index + 1),
      make("a", { href: `/players/${encodeURIComponent(player.name)}` }, player.name),
      score(player),
      interval(player, least, most),
      String(player.games),
      String(player.wins),
    ]),
  );
}

showLeaderboard().catch(showProblem);
