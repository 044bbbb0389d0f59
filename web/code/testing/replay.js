// The maze on one turn, with what the bot read and wrote on it.

import { find, make } from "../../lib/dom.js";
import { historyOfRecord } from "../../lib/game-history.js";
import { GameView } from "../../lib/game-view.js";
import { Timeline } from "../../lib/timeline.js";
import { withoutEscapes } from "../../lib/words.js";
import { cellsToVisit, inputText, startOf } from "../sandbox/game.js";

/** @import { GameHistory } from "../../lib/game-history.js" */
/** @import { GameRecord } from "../../lib/types.d.ts" */
/** @import { Game } from "../types.d.ts" */

const view = new GameView();
const timeline = new Timeline(show, { keepsAddress: false });

/** @type {GameHistory | undefined} */
let history;
let shownTurn = -1;

/**
 * Shows a maze that has not been played yet.
 * @type {(game: Game) => void}
 */
export function showMaze({ rules, maze }) {
  const start = startOf(maze);
  const unplayed = {
    rules,
    maze,
    view: maze,
    start,
    directions: [],
    notes: [],
    status: "playing",
    reason: null,
  };
  showRecord(/** @type {any} */ (unplayed), false);
}

/**
 * Plays a game from its start, or shows its last turn.
 * @type {(record: GameRecord, isFromStart: boolean) => void}
 */
export function showRecord(record, isFromStart) {
  const cells = record.rules.mode === "coverage" && record.maze ? cellsToVisit(record.maze) : null;
  history = historyOfRecord(record, cells);
  shownTurn = -1;
  timeline.setLength(history.lastTurn, false);
  if (isFromStart) timeline.play();
  else timeline.jumpTo(history.lastTurn);
}

/** @returns {void} */
function show() {
  const { turn } = timeline;
  if (!history || turn === shownTurn) return;
  shownTurn = turn;
  view.show({ history, turn, maze: history.record?.maze });
  showInput(history, turn);
  const note = history.notes.find((each) => each.turn === turn);
  find("stderr", HTMLElement).textContent = withoutEscapes(note?.text ?? "");
  const answer = history.directions[turn];
  find("answer", HTMLElement).replaceChildren(...(answer ? ["It printed ", make("code", {}, answer)] : []));
}

/**
 * The input has no mark for the player, so the page highlights that cell.
 * @type {(history: GameHistory, turn: number) => void}
 */
function showInput(history, turn) {
  const { rules, positions } = history;
  const { row, col } = positions[turn];
  const text = inputText(rules, turn, positions[turn], history.viewAt(turn));
  const at = text.length - (rules.rows - row) * (rules.cols + 1) + col;
  find("input", HTMLElement).replaceChildren(
    text.slice(0, at),
    make("mark", {}, text[at]),
    text.slice(at + 1),
  );
}
