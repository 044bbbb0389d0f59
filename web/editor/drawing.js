// The editor's maze, with its history. The browser keeps the latest version.

import { siteStorage, tabStorage } from "../lib/storage.js";

/** @import { Position } from "../lib/types.d.ts" */
/**
 * @typedef {object} Version
 * @property {string[]} rows
 * @property {string} name
 * @property {string} description
 * @property {string} alarm Empty for the shortest way back.
 * @property {string} fuel Empty for enough to explore.
 */

const MAX_UNDO = 500;
const STORED_AS = "drawing";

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
  #past = [];
  /** @type {Version[]} */
  #future = [];
  /** @type {unknown} What the latest change was a part of. */
  #gesture;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.current = stored() ?? emptyRoom(11, 15);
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
    if (gesture !== this.#gesture) this.#past = [...this.#past, this.current].slice(-MAX_UNDO);
    this.#future = [];
    this.#set({ ...this.current, ...changes }, gesture);
  }

  /** @type {(cells: Position[], symbol: string, gesture?: unknown) => void} */
  paint(cells, symbol, gesture) {
    const rows = cells.reduce((rows, at) => painted(rows, at, symbol), this.current.rows);
    if (rows !== this.current.rows) this.change({ rows }, gesture);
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
    for (const storage of [tabStorage, siteStorage]) storage.set(STORED_AS, JSON.stringify(version));
    this.#onChange();
  }
}

/** @returns {Version | undefined} This tab's own, so that two tabs can hold two drawings. */
function stored() {
  try {
    const version = JSON.parse(tabStorage.get(STORED_AS) ?? siteStorage.get(STORED_AS) ?? "");
    return typeof version.rows[0] === "string" ? version : undefined;
  } catch {
    return undefined;
  }
}
