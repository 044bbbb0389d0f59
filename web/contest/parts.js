// What several of the contest pages show.

import { definitions, find, make } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { get } from "../lib/refresh.js";
import { fillPage, pageQuery } from "../lib/table.js";
import { schedule } from "../lib/times.js";

/** @import { Contest, ContestStanding } from "../lib/types.d.ts" */

/** @type {(contest: Contest) => void} */
export function showTitle({ title }) {
  find("title", HTMLElement).textContent = title;
  document.title = `${title} · Labyrinth`;
}

/** @type {(contest: Contest) => void} */
export function showSummary(contest) {
  showTitle(contest);
  patch(find("state", HTMLElement), [badge(contest)]);
  patch(find("times", HTMLElement), definitions(schedule(contest)));
  find("projector", HTMLAnchorElement).href = `/contests/${contest.name}/projector`;
}

/** @type {(contest: Contest) => HTMLElement} */
function badge({ state, revealed }) {
  return make("span", { class: `badge ${state}` }, revealed ? `${state}, revealed` : state);
}

/**
 * @param {string} prefix Of each link, before the contest's name.
 * @returns {Promise<void>}
 */
export async function listContests(prefix) {
  /** @type {{contests: Contest[], total: number}} */
  const { contests, total } = await get(`/v1/contests${pageQuery}`);
  const rows = contests.map((contest) => [
    make("a", { href: prefix + contest.name }, contest.title),
    badge(contest),
    contest.games,
    Object.entries(schedule(contest))[contest.state === "upcoming" ? 0 : 1].join(" "),
  ]);
  fillPage(rows, total, "There are no contests yet.");
}

/** @type {(standing: ContestStanding) => string} */
export function efficiency({ efficiency, margin }) {
  return efficiency.toFixed(1) + (margin === null ? "" : ` ±\u00a0${margin.toFixed(1)}`);
}

/**
 * @param {ContestStanding} standing
 * @param {Node | string} [name] In place of the plain name.
 * @returns {(Node | string | number)[]}
 */
export function standingRow(standing, name = standing.name) {
  return [standing.rank, name, standing.played, standing.wins, efficiency(standing)];
}

/**
 * Whether the server shows anyone the games of this contest. Asking in vain would only be refused.
 * @type {(contest: Contest) => boolean}
 */
export function hasPublicGames(contest) {
  return (contest.revealed || contest.own_mazes) && !contest.private;
}

/**
 * A race needs a maze that everybody played, and that may be shown.
 * @type {(contest: Contest) => boolean}
 */
export function hasRace({ revealed, own_mazes }) {
  return revealed && !own_mazes;
}

/** @returns {void} */
export function offerFullScreen() {
  const button = find("fullscreen", HTMLButtonElement);
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => document.documentElement.requestFullscreen());
}
