// The presses that are on their way to the server, and those that were dropped.
//
// A press is played from the position that was on screen for it, or from where the player's own earlier
// presses lead; otherwise it is dropped, and the page says so. Dropping one drops all later ones too.

import { step } from "../lib/game-history.js";

/** @import { GameHistory } from "../lib/game-history.js" */
/** @import { Direction } from "../lib/types.d.ts" */
/** @typedef {{direction: Direction, turn: number}} Press */

/** About how long a player needs to take in that the game is not where they thought. */
const REACTION_MS = 500;

export class Presses {
  /** @type {Press | undefined} */
  #sent;
  /** @type {Press[]} */
  #unsent = [];
  #dropped = 0;
  #cause = "";
  #surprisedAt = -Infinity;

  /** @returns {Direction[]} The directions of the presses that the screen does not show yet. */
  get directions() {
    return [this.#sent ?? [], this.#unsent].flat().map((press) => press.direction);
  }

  /** @type {(direction: Direction, turnOnScreen: number) => Press} */
  add(direction, turnOnScreen) {
    const press = { direction, turn: turnOnScreen + this.directions.length };
    this.#unsent.push(press);
    return press;
  }

  /** @type {(press: Press) => boolean} Marks a press as sent, or returns false if it was dropped. */
  send(press) {
    if (this.#unsent[0] !== press) return false;
    this.#sent = this.#unsent.shift();
    return true;
  }

  /** Notes that the server has stored the press that was sent. */
  confirm() {
    this.#sent = undefined;
  }

  /** Notes that the position changed without a press, or that a press did not change it. */
  noteSurprise() {
    this.#surprisedAt = performance.now();
  }

  /**
   * Whether the press would lose the game, and came too soon after a surprise to be meant for this position.
   * @type {(direction: Direction, history: GameHistory) => boolean}
   */
  isFatalSlip(direction, history) {
    const { row, col } = step(history.positions[history.lastTurn], direction);
    const isFatal = (history.latest.view[row]?.[col] ?? "#") === "#" && history.rules.walls !== "block";
    return isFatal && !this.directions.length && performance.now() - this.#surprisedAt < REACTION_MS;
  }

  /** @param {string} cause */
  dropNew(cause) {
    this.#drop(1, cause);
  }

  /** @param {string} cause */
  dropUnsent(cause) {
    if (this.#unsent.length) this.#drop(this.#unsent.splice(0).length, cause);
  }

  /** @param {string} cause The cause is reported even if no press was on its way. */
  dropAll(cause) {
    this.#drop(this.directions.length, cause);
    [this.#sent, this.#unsent] = [undefined, []];
  }

  forgetDropped() {
    [this.#dropped, this.#cause] = [0, ""];
  }

  /** @type {(currentCause: string) => string | undefined} What to tell the player, if anything. */
  report(currentCause) {
    const cause = currentCause || this.#cause;
    if (!this.#dropped) return cause || undefined;
    return `${cause} ${this.#dropped === 1 ? "1 press was" : `${this.#dropped} presses were`} not played.`;
  }

  /** @type {(count: number, cause: string) => void} */
  #drop(count, cause) {
    this.#dropped += count;
    this.#cause = cause;
    this.noteSurprise();
  }
}
