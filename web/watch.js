// The page for spectators: live while the game runs, then a replay.

import { isProblem, pause } from "./api.js";
import { copyOnClick, find, make, showProblem } from "./dom.js";
import { loadFilm, walk } from "./film.js";
import { GameView } from "./game-view.js";
import { Timeline } from "./timeline.js";
import { ending } from "./words.js";

/** @import { Film } from "./film.js" */
/** @import { Position, State } from "./types.d.ts" */

const path = `/v1${location.pathname}`;
const phase = find("phase", HTMLElement);
const reveal = find("reveal", HTMLInputElement);
const optimum = find("optimum", HTMLInputElement);
const view = new GameView();
const timeline = new Timeline(show);

/** @type {Film | undefined} */
let film;
/** @type {Position[] | undefined} */
let optimalRoute;

/** @returns {void} */
function show() {
  const maze = reveal.checked ? film?.record?.maze : null;
  if (film) view.show({ film, turn: timeline.turn, maze, route: optimum.checked ? optimalRoute : undefined });
}

/** @type {(film: Film) => void} */
function describe({ rules, latest, record, lastTurn, isOver }) {
  phase.textContent = isOver ? "Replay" : "● Live";
  const facts = {
    Result: isOver && ending(latest),
    Player:
      latest.player && make("a", { href: `/players/${encodeURIComponent(latest.player)}` }, latest.player),
    Game: `${rules.mode}, ${rules.rows}×${rules.cols}${latest.assisted ? ", assisted" : ""}`,
    Moves: String(lastTurn),
    Optimum: record?.optimum && `${record.optimum.moves} (dashed)`,
    Map: record?.map,
    Generator: record?.generator,
    Seed: record?.seed,
  };
  const rows = Object.entries(facts).flatMap(([name, value]) =>
    value ? [make("dt", {}, name), make("dd", {}, value)] : [],
  );
  find("facts", HTMLElement).replaceChildren(...rows);
  timeline.setLength(lastTurn, isOver);
}

/**
 * Resolves when the stream breaks, skips a move, or brings the end.
 * @type {(film: Film) => Promise<void>}
 */
function follow(film) {
  const events = new EventSource(`${path}/events`);
  return new Promise((resolve) => {
    events.addEventListener("error", () => {
      events.close();
      phase.textContent = "Reconnecting…";
      resolve(pause());
    });
    events.addEventListener("state", (event) => {
      /** @type {State} */
      const state = JSON.parse(event.data);
      if (state.status !== "playing" || !film.extend(state, state.played ?? [])) {
        events.close();
        return resolve();
      }
      describe(film);
      timeline.catchUp();
    });
  });
}

/** @returns {Promise<void>} */
async function watch() {
  while (!film?.isOver) {
    const isFirst = !film;
    try {
      [, film] = await loadFilm(path);
    } catch (error) {
      if (isProblem(error, "not_found")) throw error;
      await pause();
      continue;
    }
    const best = film.record?.optimum;
    // The way back is the way out reversed, so half of the trip draws it all.
    optimalRoute = best ? walk(film.positions[0], best.directions.slice(0, best.moves / 2)) : undefined;
    showProblem();
    describe(film);
    const linkedTurn = parseInt(new URLSearchParams(location.search).get("turn") ?? "", 10);
    if (isFirst) timeline.jumpTo(film.isOver && linkedTurn >= 0 ? linkedTurn : film.lastTurn);
    else timeline.catchUp();
    if (!film.isOver) await follow(film);
  }
}

reveal.addEventListener("change", show);
optimum.addEventListener("change", show);
copyOnClick(
  find("copy", HTMLButtonElement),
  () => `${location.origin}${location.pathname}?turn=${timeline.turn}`,
);
watch().catch((error) => {
  phase.textContent = "Not found";
  showProblem(error);
});
