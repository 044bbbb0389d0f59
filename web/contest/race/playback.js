// The clock of a race. It counts down, runs through the turns, lingers on the finish, and ends.

/** At normal speed a race takes about this long, unless that would be too slow to be fun. */
const TARGET_SECONDS = 45;
const MIN_TURNS_PER_SECOND = 4;
const COUNTDOWN_SECONDS = 3;
const LINGER_SECONDS = 2.5;
/** A hidden tab gets no frames, and the race should not jump ahead when it is shown again. */
const MAX_FRAME_SECONDS = 0.25;

export class Playback {
  /** @type {"ready" | "running" | "paused" | "over"} */
  state = "ready";
  speed = 1;
  /** How far the race has got, in turns. */
  time = 0;
  /** The seconds until the start. */
  countdown = COUNTDOWN_SECONDS;
  #linger = LINGER_SECONDS;
  #frame = 0;
  #lastTurns;
  #onChange;

  /**
   * @param {number[]} lastTurns The turn on which each player's game ended.
   * @param {() => void} onChange
   */
  constructor(lastTurns, onChange) {
    this.#lastTurns = lastTurns.toSorted((a, b) => a - b);
    this.#onChange = onChange;
  }

  run() {
    if (this.state === "over")
      [this.time, this.countdown, this.#linger] = [0, COUNTDOWN_SECONDS, LINGER_SECONDS];
    this.state = "running";
    this.#nextFrame(performance.now());
    this.#onChange();
  }

  /** @param {"paused" | "over"} state */
  stop(state) {
    cancelAnimationFrame(this.#frame);
    this.state = state;
    if (state === "over") this.time = this.#end;
    this.#onChange();
  }

  get #end() {
    return Math.max(1, ...this.#lastTurns);
  }

  /** @param {number} since */
  #nextFrame(since) {
    this.#frame = requestAnimationFrame(() => {
      const now = performance.now();
      this.#advance(this.speed * Math.min((now - since) / 1000, MAX_FRAME_SECONDS));
      if (this.#linger <= 0) return this.stop("over");
      this.#nextFrame(now);
      this.#onChange();
    });
  }

  /** @param {number} seconds */
  #advance(seconds) {
    if (this.countdown > 0) this.countdown -= seconds;
    else if (this.time < this.#end) this.time = Math.min(this.#end, this.time + seconds * this.#pace());
    else this.#linger -= seconds;
  }

  /**
   * The median game sets the pace. Once it has ended the clock speeds up, so that a room does not
   * wait for one player who walks in circles.
   * @returns {number} Turns in a second.
   */
  #pace() {
    const middle = this.#lastTurns[Math.floor(this.#lastTurns.length / 2)];
    const normal = Math.max(MIN_TURNS_PER_SECOND, middle / TARGET_SECONDS);
    return normal + Math.max(0, this.time - middle) / 5;
  }
}
