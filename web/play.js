// The page for playing.

import { isProblem, pause } from "./api.js";
import { postAndShow } from "./curl.js";
import { copyOnClick, find, showProblem } from "./dom.js";
import { Film, loadFilm, walk } from "./film.js";
import { accessKey, askForKey, chosenGame, fillForm } from "./setup.js";
import { beep } from "./sound.js";
import { GameView } from "./game-view.js";
import { onDirection } from "./input.js";
import { tabStorage } from "./storage.js";
import { goal } from "./words.js";

/** @import { Direction, Hint, State } from "./types.d.ts" */
/** @typedef {{path: string, film: Film}} Game */

/** The autopilot plays this many frames a request, so it can be stopped soon. */
const FRAMES = 6;
const FRAME_MS = 45;
/** It makes one move a frame for each this many cells. */
const CELLS_PER_MOVE = 1000;

const view = new GameView();
const autopilot = find("autopilot", HTMLButtonElement);
const strategy = find("strategy", HTMLSelectElement);
const watchLink = find("watch", HTMLAnchorElement);

/** @type {Game | undefined} */
let game;
let queue = Promise.resolve();

/**
 * Runs actions one at a time, in the order they were asked for.
 * @type {(action: () => Promise<void>) => void}
 */
function enqueue(action) {
  queue = queue.then(action).catch(showProblem);
}

/** @type {(action: (game: Game) => Promise<void>) => void} */
function whilePlaying(action) {
  enqueue(async () => {
    if (!game || game.film.isOver) return;
    showProblem();
    try {
      await action(game);
    } catch (error) {
      setAutopilot(false);
      // Somebody has played this game from elsewhere, such as with the curl command.
      if (!isProblem(error, "turn_conflict", "game_over")) throw error;
      begin(...(await loadFilm(game.path)));
    }
    if (game.film.latest.reason === "covered") beep();
  });
}

/** @type {(state: State, film: Film) => void} */
function begin(state, film) {
  game = { path: `/v1/sessions/${state.id}`, film };
  tabStorage.set("game", game.path);
  watchLink.href = `/watch/${state.watch_id}`;
  show(film);
}

/** @type {(film: Film, turn?: number) => void} */
function show(film, turn = film.lastTurn) {
  view.show({ film, turn });
  for (const button of document.querySelectorAll(".controls button")) {
    button.toggleAttribute("disabled", film.isOver && turn === film.lastTurn);
  }
}

/** @type {(game: Game, action: string, body: object, played?: Direction[]) => Promise<void>} */
async function send(game, action, body, played = []) {
  /** @type {State} */
  const state = await postAndShow(`${game.path}/${action}`, body);
  if (!game.film.extend(state, state.played ?? played)) [, game.film] = await loadFilm(game.path);
}

/** @returns {Promise<void>} */
async function startNewGame() {
  showProblem();
  /** @type {State} */
  const state = await postAndShow("/v1/sessions", chosenGame(), accessKey()).catch((error) => {
    throw isProblem(error, "unauthorized") ? askForKey() : error;
  });
  begin(state, new Film(state));
  view.canvas.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @type {(isOn: boolean) => void} */
function setAutopilot(isOn) {
  autopilot.ariaPressed = String(isOn);
  autopilot.textContent = isOn ? "Stop" : "Autopilot";
}

/** @type {(game: Game) => Promise<void>} */
async function runAutopilot(game) {
  const pace = Math.ceil((game.film.rules.rows * game.film.rules.cols) / CELLS_PER_MOVE);
  while (autopilot.ariaPressed === "true" && !game.film.isOver) {
    let turn = game.film.lastTurn;
    await send(game, "autopilot", { strategy: strategy.value, steps: FRAMES * pace, turn });
    while (turn < game.film.lastTurn) {
      turn = Math.min(turn + pace, game.film.lastTurn);
      show(game.film, turn);
      await pause(FRAME_MS);
    }
  }
  if (game.film.isOver) setAutopilot(false);
}

/** @type {(action: (game: Game) => Promise<void>) => void} */
function takeOver(action) {
  setAutopilot(false);
  whilePlaying(action);
}

onDirection(view.canvas, (direction) => {
  // A key pressed while the autopilot runs was meant for a place that the player will have left.
  if (autopilot.ariaPressed === "true") return setAutopilot(false);
  whilePlaying(async (game) => {
    await send(game, "moves", { direction, turn: game.film.lastTurn }, [direction]);
    show(game.film);
  });
});

find("hint", HTMLButtonElement).addEventListener("click", () =>
  takeOver(async ({ path, film }) => {
    /** @type {Hint} */
    const hint = await postAndShow(`${path}/hint`, { strategy: strategy.value });
    const message = `Hint: go ${hint.directions[0].toLowerCase()} along the dashes, ${goal(hint.goal)}.`;
    view.show({
      film,
      turn: film.lastTurn,
      route: walk(film.positions[film.lastTurn], hint.directions),
      message,
    });
  }),
);

find("resign", HTMLButtonElement).addEventListener("click", () =>
  takeOver(async (game) => {
    await send(game, "resign", {});
    show(game.film);
  }),
);

autopilot.addEventListener("click", () => {
  setAutopilot(game !== undefined && autopilot.ariaPressed !== "true");
  whilePlaying(runAutopilot);
});

find("setup", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  setAutopilot(false);
  enqueue(startNewGame);
});

copyOnClick(find("copy", HTMLButtonElement), () => watchLink.href);

enqueue(async () => {
  await fillForm();
  const path = tabStorage.get("game");
  if (!path) return startNewGame();
  try {
    begin(...(await loadFilm(path)));
    find("curl", HTMLElement).textContent = `curl ${location.origin}${path}`;
  } catch (error) {
    if (!isProblem(error, "not_found")) throw error;
    await startNewGame();
  }
});
