// What several of the contest pages show.

import { Problem } from "../lib/api.js";
import { find, make, showDeadEnd } from "../lib/dom.js";
import { get } from "../lib/refresh.js";
import { fillPage, pageQuery } from "../lib/table.js";
import { schedule } from "../lib/times.js";

/** @import { Contest } from "./types.d.ts" */

/**
 * If there is no such contest, the page says so, and its script goes no further.
 * @type {(path: string, key?: string) => Promise<Contest>}
 */
export async function readContest(path, key) {
  try {
    return await get(path, key);
  } catch (error) {
    if (!(error instanceof Problem && error.kind === "no_contest")) throw error;
    showDeadEnd("No such contest", error.message, { "See all contests": "/contests" });
    return new Promise(() => {});
  }
}

/** @type {(contest: Contest) => void} */
export function showTitle({ title }) {
  find("title", HTMLElement).textContent = title;
  document.title = `${title} · Labyrinth`;
}

/** @type {(contest: Contest) => HTMLElement} */
export function badge({ state, revealed }) {
  return make("span", { class: `badge ${state}` }, revealed ? `${state}, revealed` : state);
}

/**
 * @param {string} prefix Each link is this, followed by the contest's name.
 * @returns {Promise<void>}
 */
export async function listContests(prefix) {
  /** @type {{contests: Contest[], total: number}} */
  const { contests, total } = await get(`/v1/contests${pageQuery()}`);
  const rows = contests.map((contest) => [
    make("a", { href: prefix + contest.name }, contest.title),
    badge(contest),
    contest.games,
    Object.entries(schedule(contest))[contest.state === "upcoming" ? 0 : 1].join(" "),
  ]);
  fillPage(rows, total, "There are no contests yet.");
}

/**
 * The margin says how much the draw of the mazes may have mattered. On shared mazes there was no draw.
 * @type {(contest: Contest, result: {efficiency: number, margin?: number | null}) => string}
 */
export function efficiency({ own_mazes }, { efficiency, margin }) {
  return (
    efficiency.toFixed(1) + (own_mazes && typeof margin === "number" ? ` ±\u00a0${margin.toFixed(1)}` : "")
  );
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
