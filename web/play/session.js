// A game being played. What the player asks for goes to the server one request at a time, each move
// with the turn that it was meant for, so however late it arrives it is played there or not at all.

import { isOutage, isProblem, pause, requestJson, retry, TIMEOUT_MS } from "../lib/api.js";
import { showCurl } from "./curl.js";
import { GameHistory, walk } from "../lib/game-history.js";
import { Presses } from "./presses.js";
import { goal } from "../lib/words.js";

/** @import { Direction, GameRecord, Hint, Position, State } from "../lib/types.d.ts" */
/**
 * @typedef {object} Display
 * @property {(extras?: {route?: Position[], message?: string}) => void} show Draws the latest turn.
 * @property {(text?: string) => void} warn Shows a warning, or takes it away if there is no text.
 */

/** After this long without a reply, the presses that wait are shown. */
const SLOW_MS = 600;
/** After this long the waiting presses are dropped, as the player no longer counts on them. */
const STALLED_MS = 3000;
const BEHIND = "The game had moved on, and this page has caught up.";
const TOO_SLOW = "The server did not answer in time.";

export class Session {
  #queue = Promise.resolve(true);
  #presses = new Presses();
  /** @type {"good" | "slow" | "stalled"} */
  #connection = "good";
  #isRetrying = false;
  #isClosed = false;
  #display;

  /**
   * @param {State} state
   * @param {GameHistory} history
   * @param {Display} display
   */
  constructor(state, history, display) {
    this.path = `/v1/sessions/${state.id}`;
    this.history = history;
    this.#display = display;
  }

  /** Another game takes the screen, so nothing more is sent or shown. */
  close() {
    this.#isClosed = true;
    this.#display = { show() {}, warn() {} };
  }

  /** @param {Direction} direction */
  press(direction) {
    if (this.#connection === "stalled") return this.dropPress(TOO_SLOW);
    if (this.#presses.isFatalSlip(direction, this.history))
      return this.dropPress("Look again: from here, that way is a wall.");
    const press = this.#presses.add(direction, this.history.lastTurn);
    if (this.#connection === "slow") this.#showWaiting();
    this.#act(async () => {
      if (!this.#presses.send(press)) return;
      /** @type {State} */
      const state = await this.#post("moves", press);
      if (state.turn > press.turn + 1) return this.#catchUp();
      this.#presses.confirm();
      this.history.extend(state, [direction]);
      this.#display.show();
      if (this.history.isOver) this.#presses.dropUnsent("The game is over.");
    });
  }

  /** @param {string} cause Why the press just made is not played. */
  dropPress(cause) {
    this.#presses.dropNew(cause);
    this.#warn();
  }

  /** @param {string} strategy */
  hint(strategy) {
    this.#act(async () => {
      /** @type {Hint} */
      let hint;
      // A hint does not name its turn, so it holds only if the game has not moved since.
      do hint = await this.#post("hint", { strategy });
      while (await this.#catchUpIfBehind());
      this.#display.show({
        route: walk(this.history.positions[this.history.lastTurn], hint.directions),
        message: `Hint: go ${hint.directions[0].toLowerCase()} along the dashes, ${goal(hint.goal)}.`,
      });
    });
  }

  resign() {
    this.#act(async () => {
      if (!this.history.extend(await this.#post("resign", {}), [])) await this.#load();
      this.#presses.dropUnsent("The game is over.");
      this.#display.show();
    });
  }

  /**
   * Shows what has happened to the game without this page.
   * @returns {Promise<boolean>}
   */
  refresh() {
    return this.#enqueue(() => this.#catchUpIfBehind());
  }

  /**
   * Lets the autopilot play some steps. A failed request is not repeated, since the player may have
   * pressed Stop by then.
   * @type {(strategy: string, steps: number, stop: AbortSignal) => Promise<boolean>} Whether it worked.
   */
  autopilot(strategy, steps, stop) {
    return this.#act(async () => {
      if (stop.aborted) return;
      const [path, body] = [`${this.path}/autopilot`, { strategy, steps, turn: this.history.lastTurn }];
      showCurl(path, body);
      try {
        /** @type {State} */
        const state = await requestJson(path, { body, signal: AbortSignal.timeout(TIMEOUT_MS) });
        if (!this.history.extend(state, state.played ?? [])) await this.#load();
      } catch (error) {
        if (!isOutage(error)) throw error;
        await pause();
        await this.#load();
      }
      this.#presses.noteSurprise();
      this.#display.show();
    });
  }

  /**
   * Queues a task that the player asked for, and clears the warning about the previous one.
   * @type {(task: () => Promise<unknown>) => Promise<boolean>}
   */
  #act(task) {
    this.#presses.forgetDropped();
    this.#warn();
    return this.#enqueue(task);
  }

  /** @type {(task: () => Promise<unknown>) => Promise<boolean>} Whether it ran to its end. */
  #enqueue(task) {
    return (this.#queue = this.#queue.then(() => this.#run(task)));
  }

  /** @type {(task: () => Promise<unknown>) => Promise<boolean>} */
  async #run(task) {
    if (this.#isClosed || this.history.isOver) return false;
    const timers = [
      setTimeout(() => this.#showWaiting(), SLOW_MS),
      setTimeout(() => this.#stall(), STALLED_MS),
    ];
    const fail = (/** @type {Error} */ error) => this.#presses.dropAll(error.message);
    try {
      await task();
      return true;
    } catch (error) {
      if (isProblem(error, "turn_conflict", "game_over")) await this.#catchUp().catch(fail);
      else fail(/** @type {Error} */ (error));
      this.#display.show();
      return false;
    } finally {
      timers.forEach(clearTimeout);
      [this.#connection, this.#isRetrying] = ["good", false];
      this.#warn();
    }
  }

  #showWaiting() {
    this.#connection = "slow";
    const directions = this.#presses.directions.join(", ").toLowerCase();
    this.#display.show(directions ? { message: `Waiting for the server to play ${directions}…` } : {});
  }

  #stall() {
    this.#presses.dropUnsent(TOO_SLOW);
    this.#showWaiting();
    [this.#connection, this.#isRetrying] = ["stalled", true];
    this.#warn();
  }

  #warn() {
    this.#display.warn(
      this.#presses.report(this.#isRetrying ? "The server does not answer. Trying again…" : ""),
    );
  }

  /** @returns {Promise<boolean>} */
  async #catchUpIfBehind() {
    /** @type {State} */
    const { turn, status } = await this.#request("?view=scan");
    const isBehind = turn !== this.history.lastTurn || status !== this.history.latest.status;
    if (isBehind) await this.#catchUp();
    return isBehind;
  }

  async #catchUp() {
    await this.#load();
    this.#presses.dropAll(this.history.latest.reason === "out_of_time" ? "The time is up." : BEHIND);
    this.#display.show();
  }

  async #load() {
    /** @type {State} */
    const state = await this.#request("?view=scan");
    this.history = new GameHistory(state, /** @type {GameRecord} */ (await this.#request("/replay")));
  }

  /** @type {<T>(action: string, body: object) => Promise<T>} */
  #post(action, body) {
    showCurl(`${this.path}/${action}`, body);
    return this.#request(`/${action}`, body);
  }

  /** @type {<T>(rest: string, body?: object) => Promise<T>} */
  #request(rest, body) {
    return retry(this.path + rest, { body }, (error) => {
      if (this.#isClosed) throw error;
      this.#isRetrying = true;
      this.#warn();
    });
  }
}
