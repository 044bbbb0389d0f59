// Follows a game on the server until it is over. It uses the event stream if this tab may hold one, and
// polls otherwise.

import { isProblem, pause, Problem, Unreachable } from "../lib/api.js";
import { readEvents } from "./events.js";
import { GameHistory } from "../lib/game-history.js";
import { get, whenVisible } from "../lib/refresh.js";
import { StreamPermit } from "./stream-permit.js";

/** @import { Direction, GameRecord, State } from "../lib/types.d.ts" */
/**
 * @typedef {object} Listener
 * @property {(history: GameHistory, state: State) => void} onChange
 * @property {(isConnected: boolean) => void} onConnection
 * @property {() => Promise<State>} loadState Fetches the first state.
 * @property {(state: State) => Promise<GameRecord>} loadRecord
 */

const POLL_MS = 1000;
/** Each poll that finds new moves loads the whole record, so a long game is polled less often. */
const POLL_MS_PER_TURN = 0.1;
/** After a stream has failed, polling takes its place for this long. */
const STREAM_RETRY_MS = 5000;
const BROWSER_CONNECTIONS = 6;

export class Follower {
  /** @type {GameHistory | undefined} */
  #history;
  #path;
  #listener;

  /**
   * @param {string} path The API's path for watching the game.
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
  }

  /** Resolves at the game's end. It throws `not_found` if the game is gone, and retries after any other failure. */
  async run() {
    await this.#accept(await this.#listener.loadState(), []);
    if (this.#history?.isOver) return;
    const permit = new StreamPermit();
    try {
      for (let streamAt = 0; !this.#history?.isOver; await whenVisible()) {
        const { signal } = permit;
        if (signal.aborted || performance.now() < streamAt) {
          await this.#poll();
        } else {
          await this.#stream(signal);
          if (!signal.aborted) streamAt = performance.now() + STREAM_RETRY_MS;
        }
      }
    } finally {
      permit.close();
    }
  }

  /** @param {AbortSignal} signal */
  async #stream(signal) {
    try {
      // Events queue up while a record loads, so none is missed and one load is enough.
      for await (const state of readEvents(`${this.#path}/events`, signal))
        await this.#accept(state, state.played);
    } catch (error) {
      if (!(error instanceof Problem || error instanceof Unreachable)) throw error;
      // A server that refuses a stream may still answer polls, so the next poll decides.
      if (error instanceof Unreachable && !signal.aborted) await this.#reconnect();
    }
  }

  /**
   * The browser's idle connections may have died with the stream. Trying them one by one would cost a
   * timeout each, so this uses them all at once, and waits for the first that answers.
   */
  async #reconnect() {
    this.#listener.onConnection(false);
    const probes = Array.from({ length: BROWSER_CONNECTIONS }, () => get(`${this.#path}?view=scan`));
    await Promise.any(probes).catch(() => {});
  }

  async #poll() {
    try {
      await this.#accept(await get(`${this.#path}?view=scan`), []);
    } catch (error) {
      if (isProblem(error, "not_found")) throw error;
      this.#listener.onConnection(false);
    }
    await pause(POLL_MS + POLL_MS_PER_TURN * (this.#history?.lastTurn ?? 0));
  }

  /** @type {(state: State, played: Direction[]) => Promise<void>} */
  async #accept(state, played) {
    const before = this.#history;
    const isKnown = before && state.status === "playing" && state.turn <= before.lastTurn;
    if (!isKnown) {
      const history =
        state.status === "playing" && before?.extend(state, played)
          ? before
          : new GameHistory(state, await this.#listener.loadRecord(state));
      this.#history = history;
      this.#listener.onChange(history, state);
    }
    this.#listener.onConnection(true);
  }
}
