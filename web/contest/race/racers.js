// The players of a race, each with their recorded game on one maze.

import { historyOfRecord } from "../../lib/game-history.js";
import { get, getAll } from "../../lib/refresh.js";

/** @import { ContestGame, ContestStanding } from "../types.d.ts" */
/** @import { GameHistory } from "../../lib/game-history.js" */
/** @import { GameRecord, Position } from "../../lib/types.d.ts" */

export const STAGE = "#0b1020";
/** These colours are bright enough for dark text, and stand out on the dark stage. */
const COLOURS =
  "#ffd23f #4cc9f0 #ff6b9d #7ae582 #c49bff #ff9447 #f5f5f5 #2de2c4 #8ba6ff #d4f542 #f78cf5 #d9b38c".split(
    " ",
  );
export const MAX_RACERS = COLOURS.length;

/**
 * @typedef {object} Racer
 * @property {string} name
 * @property {string} colour
 * @property {GameHistory} history
 * @property {number[]} left For each turn, the fewest moves that would finish, or the cells still to visit.
 */
/** @typedef {{maze: string[], racers: Racer[]}} Race */

/**
 * Colours go by the alphabet, so that they do not give the podium away.
 * @type {(name: string, leaders: ContestStanding[]) => string}
 */
export function colourOf(name, leaders) {
  return COLOURS[leaders.filter((other) => other.name < name).length];
}

/**
 * Each leader runs the game of the attempt that counts for them. A leader who never began it is left out.
 * @param {string} path The contest's path in the API.
 * @param {ContestStanding[]} leaders
 * @param {number} number The game's number in the contest, from 1.
 * @param {string} [key]
 * @returns {Promise<Race>}
 */
export async function loadRace(path, leaders, number, key) {
  const lists = leaders.map(async ({ name, attempt }) => {
    /** @type {ContestGame[]} */
    const games = await getAll(`${path}/games?player=${name}`, "games", key);
    return games.filter((game) => game.attempt === attempt && game.number === number);
  });
  const counting = (await Promise.all(lists)).flat().sort((a, b) => (a.player < b.player ? -1 : 1));
  /** @type {GameRecord[]} */
  const records = await Promise.all(counting.map((game) => get(`/v1/watch/${game.watch_id}/replay`, key)));
  const maze = records[0]?.maze ?? [];
  const racers = records.map((record, index) => {
    const name = counting[index].player;
    const history = historyOfRecord(record);
    return { name, colour: colourOf(name, leaders), history, left: workLeft(history, maze) };
  });
  return { maze, racers };
}

/** @type {(history: GameHistory, maze: string[]) => number[]} */
function workLeft(history, maze) {
  const { positions, visitedAt, alarmStartedAt } = history;
  const cells = positions.map((position) => history.index(position));
  const fromStart = distances(maze, positions[0]);
  if (history.rules.mode === "coverage") {
    let visited = 0;
    return cells.map((cell, turn) => fromStart.size - (visited += Number(visitedAt[cell] === turn)));
  }
  const row = maze.findIndex((symbols) => symbols.includes("C"));
  const fromRoom = distances(maze, { row, col: maze[row].indexOf("C") });
  const oneWay = fromRoom.get(cells[0]) ?? 1;
  return cells.map((cell, turn) => {
    const isOnWayBack = turn >= (alarmStartedAt ?? Infinity);
    return isOnWayBack ? (fromStart.get(cell) ?? 0) : (fromRoom.get(cell) ?? 0) + oneWay;
  });
}

/**
 * The fewest moves to each cell that can be reached, by the cell's index.
 * @type {(maze: string[], from: Position) => Map<number, number>}
 */
function distances(maze, from) {
  const cols = maze[0].length;
  const found = new Map([[from.row * cols + from.col, 0]]);
  // A loop over a `Map` also visits the entries that it adds, so `found` is the search's queue too.
  for (const [cell, moves] of found) {
    const [row, col] = [Math.floor(cell / cols), cell % cols];
    for (const [r, c] of [
      [row - 1, col],
      [row + 1, col],
      [row, col - 1],
      [row, col + 1],
    ])
      if ((maze[r]?.[c] ?? "#") !== "#" && !found.has(r * cols + c)) found.set(r * cols + c, moves + 1);
  }
  return found;
}

/** @type {(racer: Racer, turn: number) => "searching" | "fleeing" | "won" | "lost"} */
export function phaseOf({ history }, turn) {
  if (turn >= history.lastTurn && turn > 0) return history.latest.status === "won" ? "won" : "lost";
  return turn >= (history.alarmStartedAt ?? Infinity) ? "fleeing" : "searching";
}

/** @type {(racer: Racer, turn: number) => Position} */
export function positionAt({ history }, turn) {
  return history.positions[Math.min(turn, history.lastTurn)];
}
