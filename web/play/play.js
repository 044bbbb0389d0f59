// The page for playing.

import { isProblem, requestJson } from "../lib/api.js";
import { Autopilot } from "./autopilot.js";
import { casualGames } from "./casual-games.js";
import { contestGames } from "./contest-games.js";
import { showCurl } from "./curl.js";
import { copyOnClick, find, makeProblemDismissible, showProblem } from "../lib/dom.js";
import { fanfare } from "./fanfare.js";
import { GameHistory, loadHistory } from "../lib/game-history.js";
import { GameView } from "../lib/game-view.js";
import { ignoreDoubleTap, onDirection } from "../lib/input.js";
import { Session } from "./session.js";
import { beep } from "./sound.js";

/** @import { GameRecord, Position, State } from "../lib/types.d.ts" */
/**
 * @typedef {object} Games Where the page's games come from.
 * @property {string | null} earlier The path of a game to go back to.
 * @property {(state: State) => boolean} isEarlierWanted
 * @property {boolean} wantsAutopilot Whether the autopilot should play the first game.
 * @property {() => Promise<State>} first
 * @property {() => Promise<State | undefined>} next
 * @property {(state: State, session: Session) => void} onBegin
 * @property {(ended: State) => Promise<string | undefined>} nextLabel The text of the button that starts the
 * next game, if there is one.
 */
/** @typedef {{state: State, session: Session, autopilot: Autopilot, maze?: string[] | null}} Game */

const again = find("again", HTMLButtonElement);
const view = new GameView(again);
const controls = find("controls", HTMLFieldSetElement);
const autopilotButton = find("autopilot", HTMLButtonElement);
const strategy = find("strategy", HTMLSelectElement);
const setup = find("setup", HTMLFormElement);
const watchLink = find("watch", HTMLAnchorElement);

const contest = new URLSearchParams(location.search).get("contest");
const gamesReady = contest ? contestGames(contest) : casualGames();
/** @type {Game | undefined} */
let game;
/** @type {object | undefined} The latest request for a game, until it is answered. */
let starting;
let isNextRequested = false;
const isFormOpen = () => setup.matches(":popover-open");

/** @type {(obtain: (games: Games) => Promise<[State, GameHistory] | undefined>) => Promise<void>} */
async function start(obtain) {
  const request = (starting = {});
  game?.autopilot.stop();
  showProblem();
  try {
    const games = await gamesReady;
    const obtained = await obtain(games);
    if (obtained && starting === request) begin(games, ...obtained);
  } catch (error) {
    if (starting === request) showProblem(error);
  }
  if (starting !== request) return;
  starting = undefined;
  if (!game) document.body.classList.add("no-game");
}

/** @type {(games: Games) => Promise<[State, GameHistory] | undefined>} */
async function firstGame(games) {
  if (games.earlier) {
    try {
      const [state, history] = await loadHistory(games.earlier);
      showCurl(games.earlier);
      if (games.isEarlierWanted(state)) return [state, history];
    } catch (error) {
      if (!isProblem(error, "not_found")) throw error;
    }
  }
  return withHistory(await games.first());
}

/** @returns {Promise<void>} */
async function startNext() {
  if (isNextRequested) return;
  const isMidGame = game && !game.session.history.isOver && game.session.history.lastTurn > 0;
  if (isMidGame && !confirm("Leave this game, and start another?")) return;
  isNextRequested = true;
  await start((games) => games.next().then(withHistory));
  isNextRequested = false;
}

/** @type {(state?: State) => Promise<[State, GameHistory] | undefined>} */
async function withHistory(state) {
  return (
    state && (state.turn === 0 ? [state, new GameHistory(state)] : loadHistory(`/v1/sessions/${state.id}`))
  );
}

/** @type {(games: Games, state: State, history: GameHistory) => void} */
function begin(games, state, history) {
  const isFirst = !game;
  game?.session.close();
  game?.autopilot.stop();
  const session = new Session(state, history, { show, warn: showProblem });
  game = { state, session, autopilot: new Autopilot(session, autopilotButton) };
  games.onBegin(state, session);
  watchLink.href = `/watch/${state.watch_id}`;
  find("wall-rule", HTMLElement).textContent =
    history.rules.walls === "block" ? "A step into a wall costs a move." : "One step into a wall loses.";
  find("escape-rule", HTMLElement).hidden = history.rules.mode !== "escape";
  document.body.classList.remove("no-game");
  again.hidden = true;
  controls.disabled = false;
  // Closing the form or scrolling brings other controls under the finger that started the game.
  if (isNextRequested && (isFormOpen() || scrollY > 0)) ignoreDoubleTap();
  if (isNextRequested && isFormOpen()) setup.hidePopover();
  scrollTo(0, 0);
  view.frame.querySelector(".fanfare")?.remove();
  // A game that is resumed gets no banner for what happened earlier.
  delete view.frame.dataset.mood;
  show();
  if (!isFormOpen()) view.canvas.focus({ preventScroll: true });
  if (isFirst && games.wantsAutopilot) autopilotButton.click();
}

/** @type {(extras?: {route?: Position[], message?: string}) => void} */
function show(extras) {
  if (!game) return;
  const { history } = game.session;
  const { mood } = view.frame.dataset;
  view.show({ history, turn: history.lastTurn, maze: game.maze, ...extras });
  if (mood && mood !== view.frame.dataset.mood) fanfare(view.frame, history);
  if (history.isOver && !controls.disabled) showEnd(game).catch(showProblem);
}

/** @type {(ended: Game) => Promise<void>} */
async function showEnd(ended) {
  if (controls.contains(document.activeElement)) view.canvas.focus({ preventScroll: true });
  controls.disabled = true;
  if (ended.state.status === "playing" && ended.session.history.latest.reason === "covered") beep();
  liftFog(ended);
  const label = await (await gamesReady).nextLabel(ended.state);
  if (label && game === ended) Object.assign(again, { textContent: label, hidden: false });
}

/** @type {(ended: Game) => Promise<void>} Shows the whole maze, unless it is a contest's secret. */
async function liftFog(ended) {
  /** @type {GameRecord | undefined} */
  const record = await requestJson(`${ended.session.path}/replay`).catch(() => undefined);
  ended.maze = record?.maze;
  if (game === ended) show();
}

onDirection(view.canvas, (direction) => {
  if (isFormOpen()) return;
  if (starting) return showProblem("The game is not ready. That press was not played.");
  if (!game || game.session.history.isOver) return;
  if (!game.autopilot.isMoving) return game.session.press(direction);
  game.autopilot.stop();
  game.session.dropPress("The autopilot was moving, and has stopped.");
});

find("hint", HTMLButtonElement).addEventListener("click", () => {
  game?.autopilot.stop();
  game?.session.hint(strategy.value);
});

find("resign", HTMLButtonElement).addEventListener("click", () => {
  game?.autopilot.stop();
  if (confirm("Give up this game?")) game?.session.resign();
});

autopilotButton.addEventListener("click", () => {
  if (game?.autopilot.isOn) game.autopilot.stop();
  else game?.autopilot.start(() => strategy.value);
});

setup.addEventListener("submit", (event) => {
  event.preventDefault();
  startNext();
});

again.addEventListener("click", startNext);
addEventListener("keydown", ({ key, repeat, target }) => {
  const hasOwnUse = target instanceof Element && target.matches("a, button, summary, form *");
  if (key === "Enter" && !repeat && !hasOwnUse && !again.hidden && !isFormOpen()) startNext();
});
makeProblemDismissible();
document.addEventListener("visibilitychange", () => document.hidden || game?.session.refresh());
copyOnClick(find("copy", HTMLButtonElement), () => watchLink.href);

start(firstGame);
