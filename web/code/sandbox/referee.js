// The other end of a bot's stdin, stdout and stderr during one game. It keeps the limits of `labyrinth run`.
// It reports each move and note at once, because the page may end the worker at any moment.

/** @import { Direction } from "../../lib/types.d.ts" */
/** @import { Failure, Report } from "../types.d.ts" */
/** @import { PracticeGame } from "./game.js" */

const DIRECTIONS = /** @type {const} */ (["UP", "DOWN", "LEFT", "RIGHT"]);
const MAX_LINE = 1024;
const MAX_NOTE = 4000;
const MAX_NOTES = 256 * 1024;
// eslint-disable-next-line no-control-regex
const TERMINAL_CODES = /\x1b\[[0-?]*[ -/]*[@-~]/g;

export class Referee {
  isOver = false;
  #game;
  /** A bot may write moves ahead, so this second copy stays at the turn that the bot read last. */
  #gameAsRead;
  #hasRead = false;
  /** @type {Direction[]} */
  #directions = [];
  #unfinishedLine = "";
  #noteRoom = MAX_NOTE;
  #notesRoom = MAX_NOTES;
  #report;

  /**
   * @param {() => PracticeGame} newGame
   * @param {(report: Report) => void} report
   */
  constructor(newGame, report) {
    this.#game = newGame();
    this.#gameAsRead = newGame();
    this.#report = report;
  }

  /** @returns {string} The next turn's input, or nothing once the game is over. */
  read() {
    const unread = this.#directions.at(this.#gameAsRead.turn);
    if (this.#hasRead && !unread) this.end({ kind: "waiting" });
    if (this.isOver) return "";
    if (this.#hasRead && unread) {
      this.#gameAsRead.play(unread);
      this.#noteRoom = MAX_NOTE;
    }
    this.#hasRead = true;
    return this.#gameAsRead.input();
  }

  /** @param {string} text What the bot wrote to stdout. */
  write(text) {
    const lines = (this.#unfinishedLine + text).split("\n");
    this.#unfinishedLine = lines.pop() ?? "";
    if (this.#unfinishedLine.length >= MAX_LINE) lines.push(this.#unfinishedLine);
    for (const line of lines) {
      if (this.isOver) return;
      this.#answer(line.slice(0, MAX_LINE).replace(TERMINAL_CODES, "").trim());
    }
  }

  /** @param {string} text What the bot wrote to stderr. */
  note(text) {
    const room = Math.min(this.#noteRoom, this.#notesRoom);
    if (this.isOver || room < 0) return;
    const mark =
      room < this.#noteRoom
        ? "\n[cut: the notes of this game are full, so later turns have none]"
        : `\n[cut: a turn keeps ${MAX_NOTE} characters]`;
    const kept = text.length > room ? text.slice(0, room) + mark : text;
    this.#noteRoom -= Math.min(text.length, room + 1);
    this.#notesRoom -= Math.min(text.length, room + 1);
    this.#report({ type: "note", turn: this.#gameAsRead.turn, text: kept });
  }

  /** @param {Failure} failure Why the program ended. Its last line needs no line break. */
  exit(failure) {
    if (this.#unfinishedLine) this.write("\n");
    this.end(failure);
  }

  /** @param {Failure} [failure] */
  end(failure) {
    if (!this.isOver) this.#report({ type: "over", failure });
    this.isOver = true;
  }

  /** @param {string} line */
  #answer(line) {
    const direction = DIRECTIONS.find((name) => name === line.toUpperCase());
    if (!direction) return this.end({ kind: "bad_command", text: line });
    this.#directions.push(direction);
    this.#game.play(direction);
    this.#report({ type: "move", direction });
    if (this.#game.isOver) this.end();
  }
}
