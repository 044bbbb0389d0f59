// The controls of a replay: which turn is shown, and how it moves on.

import { find } from "./dom.js";

/** A live game that gets ahead is caught up with in about this time. */
const CATCH_UP_SECONDS = 0.25;

export class Timeline {
  #scrubber = find("scrubber", HTMLInputElement);
  #toggle = find("toggle", HTMLButtonElement);
  #speed = find("speed", HTMLSelectElement);
  /** It has a fraction while it runs. */
  #place = 0;
  #lastTurn = 0;
  /** @type {"paused" | "playing" | "live"} */
  #motion = "paused";
  #frame = 0;
  #show;

  /** @param {() => void} show Called when the turn changes. */
  constructor(show) {
    this.#show = show;
    this.#scrubber.addEventListener("input", () => this.jumpTo(this.#scrubber.valueAsNumber));
    find("back", HTMLButtonElement).addEventListener("click", () => this.jumpTo(this.turn - 1));
    find("forward", HTMLButtonElement).addEventListener("click", () => this.jumpTo(this.turn + 1));
    this.#toggle.addEventListener("click", () => {
      if (this.#motion !== "paused") return this.jumpTo(this.turn);
      if (this.turn === this.#lastTurn) this.#moveTo(0);
      this.#run("playing");
    });
  }

  /** @returns {number} */
  get turn() {
    return Math.floor(this.#place);
  }

  /** @type {(lastTurn: number, isOver: boolean) => void} */
  setLength(lastTurn, isOver) {
    this.#lastTurn = lastTurn;
    this.#scrubber.max = String(lastTurn);
    find("timeline", HTMLFieldSetElement).disabled = !isOver;
  }

  /** @param {number} turn */
  jumpTo(turn) {
    this.#run("paused");
    this.#moveTo(turn);
  }

  catchUp() {
    this.#moveTo(this.#place);
    if (this.#motion !== "live") this.#run("live");
  }

  /** @param {"paused" | "playing" | "live"} motion */
  #run(motion) {
    this.#motion = motion;
    this.#toggle.textContent = motion === "paused" ? "Play" : "Pause";
    cancelAnimationFrame(this.#frame);
    if (motion === "paused") return;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      const live = 20 + (this.#lastTurn - this.#place) / CATCH_UP_SECONDS;
      this.#moveTo(
        this.#place + ((motion === "live" ? live : Number(this.#speed.value)) * (now - before)) / 1000,
      );
      before = now;
      if (this.turn === this.#lastTurn) this.#run("paused");
      else this.#frame = requestAnimationFrame(tick);
    };
    this.#frame = requestAnimationFrame(tick);
  }

  /** @param {number} place */
  #moveTo(place) {
    this.#place = Math.max(0, Math.min(place, this.#lastTurn));
    this.#scrubber.value = String(this.turn);
    this.#show();
  }
}
