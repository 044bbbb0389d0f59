// The editor's maze, with its history for undo and redo.

import { restore, saveCurrent, saveHistory } from "./saving.js";

/** @import { Position } from "../lib/types.d.ts" */
/**
 * @typedef {object} Version
 * @property {string[]} rows
 * @property {string} name
 * @property {string} description
 * @property {string} alarm If it is empty, the alarm is the shortest way back.
 * @property {string} fuel If it is empty, the fuel is enough to explore the whole maze.
 */

const MAX_UNDO = 500;

/**
 * T and C are in opposite corners.
 * @type {(height: number, width: number) => Version}
 */
export function emptyRoom(height, width) {
  const inside = Array(height - 2).fill(`#${".".repeat(width - 2)}#`);
  const room = ["#".repeat(width), ...inside, "#".repeat(width)];
  const rows = painted(painted(room, { row: 1, col: 1 }, "T"), { row: height - 2, col: width - 2 }, "C");
  return { rows, name: "", description: "", alarm: "", fuel: "" };
}

/**
 * T and C are moved, never painted over, so a stroke cannot lose one.
 * @type {(rows: string[], at: Position, symbol: string) => string[]}
 */
function painted(rows, { row, col }, symbol) {
  const present = rows[row]?.[col];
  if (present === undefined || present === symbol || "TC".includes(present)) return rows;
  const cleared = "TC".includes(symbol) ? rows.map((cells) => cells.replace(symbol, ".")) : rows;
  return cleared.with(row, cleared[row].slice(0, col) + symbol + cleared[row].slice(col + 1));
}

export class Drawing {
  /** @type {Version[]} */
  #past;
  /** @type {Version[]} */
  #future;
  /** @type {unknown} The stroke or the field that made the latest change. */
  #gesture;
  /** @type {Version[]} What could be redone before that gesture began. */
  #futureBeforeGesture = [];
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    const { past, current, future } = restore() ?? { past: [], current: emptyRoom(11, 15), future: [] };
    this.current = current;
    [this.#past, this.#future] = [past, future];
    // The history can be large, so it is saved only when the reader leaves the page.
    const save = () => saveHistory({ past: this.#past, current: this.current, future: this.#future });
    document.addEventListener("visibilitychange", () => document.hidden && save());
    addEventListener("pagehide", save);
  }

  /** @returns {boolean} */
  get canUndo() {
    return this.#past.length > 0;
  }

  /** @returns {boolean} */
  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * @param {Partial<Version>} changes
   * @param {unknown} [gesture] Changes in a row that share one are undone together.
   */
  change(changes, gesture = {}) {
    if (gesture !== this.#gesture) {
      this.#past = [...this.#past, this.current].slice(-MAX_UNDO);
      this.#futureBeforeGesture = this.#future;
    }
    this.#future = [];
    this.#set({ ...this.current, ...changes }, gesture);
  }

  /** @type {(cells: Position[], symbol: string, gesture?: unknown) => void} */
  paint(cells, symbol, gesture) {
    const rows = cells.reduce((rows, at) => painted(rows, at, symbol), this.current.rows);
    if (rows !== this.current.rows) this.change({ rows }, gesture);
  }

  /** @type {(at: Position, gesture?: unknown) => void} Does nothing unless C is on that cell. */
  removeControlRoom({ row, col }, gesture) {
    const { rows } = this.current;
    if (rows[row]?.[col] === "C") this.change({ rows: rows.with(row, rows[row].replace("C", ".")) }, gesture);
  }

  /** @type {(gesture: unknown) => void} Takes back the latest gesture as if it had never been made. */
  cancel(gesture) {
    if (gesture !== this.#gesture) return;
    this.#future = this.#futureBeforeGesture;
    this.#travel(this.#past, []);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** @type {(from: Version[], to: Version[]) => void} */
  #travel(from, to) {
    const version = from.pop();
    if (!version) return;
    to.push(this.current);
    this.#set(version, undefined);
  }

  /** @type {(version: Version, gesture: unknown) => void} */
  #set(version, gesture) {
    [this.current, this.#gesture] = [version, gesture];
    saveCurrent(version);
    this.#onChange();
  }
}
