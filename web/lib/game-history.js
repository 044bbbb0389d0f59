// A game at every turn so far. Each cell notes the turn on which it was first scanned and first
// stood on, so any turn can be drawn without playing through the ones before.

import { call } from "./api.js";

/** @import { Direction, GameRecord, Note, Position, State } from "./types.d.ts" */

const NEVER = 2 ** 31 - 1;
const STEPS = { UP: [-1, 0], DOWN: [1, 0], LEFT: [0, -1], RIGHT: [0, 1] };

/**
 * @param {Position} from
 * @param {Direction} direction
 * @returns {Position}
 */
export function step(from, direction) {
  const [down, right] = STEPS[direction];
  return { row: from.row + down, col: from.col + right };
}

/**
 * @param {Position} from
 * @param {Direction[]} directions
 * @returns {Position[]}
 */
export function walk(from, directions) {
  return [from, ...directions.map((direction) => (from = step(from, direction)))];
}

export class GameHistory {
  /** @type {Position[]} */
  positions = [];
  /** @type {Direction[]} */
  directions = [];
  /** @type {number[]} How many cells had been stood on by each turn. */
  #visited = [];

  /**
   * @param {State} state
   * @param {GameRecord} [record] It is needed after turn 0, and must be at least as new as the state.
   */
  constructor(state, record) {
    const { rows, cols } = (this.rules = state.rules);
    const never = () => new Int32Array(rows * cols).fill(NEVER);
    this.scannedAt = never();
    this.visitedAt = never();
    /** When the step between a cell and the one to its right, or below it, was first taken. */
    this.crossedAt = { right: never(), down: never() };
    this.record = record;
    /** @type {Note[]} */
    this.notes = record?.notes ?? [];
    this.latest = record ?? state;
    this.alarmStartedAt = record?.alarm_started_at ?? null;
    this.#arrive(record?.start ?? state.position);
    record?.directions.forEach((direction) => this.#move(direction));
    this.cellsInAll = state.cells_left === null ? null : state.cells_left + this.#visited[state.turn];
  }

  /** @returns {number} */
  get lastTurn() {
    return this.positions.length - 1;
  }

  /** @returns {boolean} */
  get isOver() {
    return this.latest.status !== "playing";
  }

  /**
   * @param {State} state
   * @param {Direction[]} played The moves that led to it.
   * @returns {boolean} False if some moves are missing in between.
   */
  extend(state, played) {
    const known = this.lastTurn - (state.turn - played.length);
    if (known < 0) return false;
    if (known > played.length || this.isOver) return true;
    this.latest = state;
    const lastNoted = this.notes.at(-1)?.turn ?? -1;
    for (const note of state.notes ?? []) if (note.turn > lastNoted) this.notes.push(note);
    played.slice(known).forEach((direction) => this.#move(direction));
    if (state.alarm_left !== null)
      this.alarmStartedAt = state.turn - ((this.rules.alarm ?? 0) - state.alarm_left);
    return true;
  }

  /**
   * @param {number} turn
   * @returns {string[]}
   */
  viewAt(turn) {
    return this.latest.view.map((symbols, row) =>
      symbols.replace(/./g, (symbol, col) =>
        this.scannedAt[this.index({ row, col })] <= turn ? symbol : "?",
      ),
    );
  }

  /**
   * @param {number} turn
   * @returns {{fuel: number, alarm: number | null, cells: number | null}} What was left on that turn.
   */
  countersAt(turn) {
    const ticks = turn - (this.alarmStartedAt ?? Infinity);
    return {
      fuel: this.rules.fuel - turn,
      alarm: ticks >= 0 ? (this.rules.alarm ?? 0) - ticks : null,
      cells: this.cellsInAll === null ? null : this.cellsInAll - this.#visited[turn],
    };
  }

  /**
   * @param {Position} position
   * @returns {number}
   */
  index({ row, col }) {
    return row * this.rules.cols + col;
  }

  /** @param {Direction} direction */
  #move(direction) {
    this.directions.push(direction);
    const from = this.positions[this.lastTurn];
    const to = step(from, direction);
    if ((this.latest.view[to.row]?.[to.col] ?? "#") === "#") return this.#arrive(from);
    this.#arrive(to);
    const crossed = this.crossedAt[from.row === to.row ? "right" : "down"];
    const first = Math.min(this.index(from), this.index(to));
    crossed[first] = Math.min(crossed[first], this.lastTurn);
  }

  /** @param {Position} at */
  #arrive(at) {
    const turn = this.positions.push(at) - 1;
    const isNew = this.visitedAt[this.index(at)] === NEVER;
    this.#visited.push((this.#visited.at(-1) ?? 0) + Number(isNew));
    if (!isNew) return;
    this.visitedAt[this.index(at)] = turn;
    const { rows, cols, scan_radius: radius } = this.rules;
    for (let row = Math.max(0, at.row - radius); row < Math.min(rows, at.row + radius + 1); row++) {
      for (let col = Math.max(0, at.col - radius); col < Math.min(cols, at.col + radius + 1); col++) {
        const index = this.index({ row, col });
        this.scannedAt[index] = Math.min(this.scannedAt[index], turn);
      }
    }
  }
}

/**
 * Builds the history of a recorded game, for which the server has given no state.
 * @param {GameRecord} record
 * @param {number | null} [cellsToVisit] In coverage, how many cells were left on turn 0.
 * @returns {GameHistory}
 */
export function historyOfRecord(record, cellsToVisit = null) {
  const atStart = { turn: 0, position: record.start, alarm_left: null, cells_left: cellsToVisit };
  return new GameHistory({ ...record, ...atStart, watch_id: "", contest: null }, record);
}

/**
 * @param {string} path The API's path of a session, or for watching one.
 * @returns {Promise<[State, GameHistory]>}
 */
export async function loadHistory(path) {
  /** @type {State} */
  const state = await call(path);
  return [state, new GameHistory(state, await call(`${path}/replay`))];
}
