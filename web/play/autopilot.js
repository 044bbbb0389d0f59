// The Autopilot button. Each request is shown whole as it arrives, so the screen is never further
// behind the server than the one request that is on its way.

import { pause } from "../lib/api.js";

/** @import { Session } from "./session.js" */

const FRAME_MS = 45;
/** Larger mazes are played faster: each request plays one move for every this many cells. */
const CELLS_PER_MOVE = 1000;
/** This also limits how many moves can still land after the player presses Stop. */
const MAX_MOVES_PER_FRAME = 16;

export class Autopilot {
  /** @type {AbortController | undefined} */
  #run;
  #requests = 0;
  #session;
  #button;

  /**
   * @param {Session} session
   * @param {HTMLButtonElement} button
   */
  constructor(session, button) {
    this.#session = session;
    this.#button = button;
  }

  /** @returns {boolean} */
  get isOn() {
    return this.#run !== undefined;
  }

  /** @returns {boolean} Whether it may still move the player. */
  get isMoving() {
    return this.isOn || this.#requests > 0;
  }

  /** @type {(strategy: () => string) => Promise<void>} */
  async start(strategy) {
    const [session, run] = [this.#session, new AbortController()];
    this.#setRun(run);
    const { rows, cols } = session.history.rules;
    const steps = Math.min(Math.ceil((rows * cols) / CELLS_PER_MOVE), MAX_MOVES_PER_FRAME);
    while (this.#run === run) {
      const frame = pause(FRAME_MS);
      this.#requests++;
      const canGoOn = (await session.autopilot(strategy(), steps, run.signal)) && !session.history.isOver;
      this.#requests--;
      if (!canGoOn && this.#run === run) this.stop();
      await frame;
    }
  }

  stop() {
    this.#setRun(undefined);
  }

  /** @param {AbortController | undefined} run */
  #setRun(run) {
    this.#run?.abort();
    this.#run = run;
    this.#button.ariaPressed = String(this.isOn);
    this.#button.textContent = this.isOn ? "Stop" : "Autopilot";
  }
}
