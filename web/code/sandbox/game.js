// A practice game, stepped in the browser so that a bot need not wait for the server on each turn.
// It only decides what the bot reads next. The server replays the moves and gives the verdict.

/** @import { Direction, Position, Rules } from "../../lib/types.d.ts" */

const STEPS = { UP: [-1, 0], DOWN: [1, 0], LEFT: [0, -1], RIGHT: [0, 1] };

export class PracticeGame {
  turn = 0;
  isOver = false;
  #rules;
  #maze;
  #position;
  /** @type {string[]} */
  #view;
  /** @type {Set<number>} */
  #visited = new Set();
  #cellsInAll;
  /** The turn on which the alarm runs out, once it has started. */
  #alarmEnd = Infinity;

  /**
   * @param {Rules} rules
   * @param {string[]} maze
   */
  constructor(rules, maze) {
    this.#rules = rules;
    this.#maze = maze;
    this.#position = startOf(maze);
    this.#view = maze.map((row) => "?".repeat(row.length));
    this.#cellsInAll = rules.mode === "coverage" ? cellsToVisit(maze) + 1 : Infinity;
    this.#scan();
  }

  /** @returns {string} What the bot reads on this turn. */
  input() {
    return inputText(this.#rules, this.turn, this.#position, this.#view);
  }

  /** @param {Direction} direction */
  play(direction) {
    const { alarm, fuel, walls } = this.#rules;
    const [down, right] = STEPS[direction];
    const to = { row: this.#position.row + down, col: this.#position.col + right };
    const symbol = this.#maze[to.row]?.[to.col] ?? "#";
    this.turn++;
    if (symbol !== "#") {
      this.#position = to;
      this.#scan();
    }
    if (symbol === "C" && alarm !== null) this.#alarmEnd = Math.min(this.#alarmEnd, this.turn + alarm);
    this.isOver =
      (symbol === "#" && walls === "lose") ||
      (symbol === "T" && this.#alarmEnd < Infinity) ||
      this.#visited.size === this.#cellsInAll ||
      this.turn === this.#alarmEnd ||
      this.turn === fuel;
  }

  #scan() {
    const { row, col } = this.#position;
    const { rows, cols, scan_radius: radius } = this.#rules;
    this.#visited.add(row * cols + col);
    const [left, right] = [Math.max(0, col - radius), col + radius + 1];
    for (let each = Math.max(0, row - radius); each < Math.min(rows, row + radius + 1); each++) {
      const known = this.#view[each];
      this.#view[each] = known.slice(0, left) + this.#maze[each].slice(left, right) + known.slice(right);
    }
  }
}

/**
 * One turn of the stdio protocol.
 * @type {(rules: Rules, turn: number, position: Position, view: string[]) => string}
 */
export function inputText({ rows, cols, alarm }, turn, { row, col }, view) {
  return `${turn === 0 ? `${rows} ${cols} ${alarm ?? 0}\n` : ""}${row} ${col}\n${view.join("\n")}\n`;
}

/**
 * How many cells besides the start can be reached.
 * @type {(maze: string[]) => number}
 */
export function cellsToVisit(maze) {
  // The rows are joined with a wall between them, so that no step leads from one row's end to the next row.
  const [cells, width] = [maze.join("#"), maze[0].length + 1];
  const reached = new Set([cells.indexOf("T")]);
  for (const here of reached) {
    for (const there of [here - width, here + width, here - 1, here + 1])
      if ((cells[there] ?? "#") !== "#") reached.add(there);
  }
  return reached.size - 1;
}

/** @type {(maze: string[]) => Position} */
export function startOf(maze) {
  const row = maze.findIndex((symbols) => symbols.includes("T"));
  return { row, col: maze[row].indexOf("T") };
}
