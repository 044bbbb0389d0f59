// The controls of a replay: which turn is shown, and how it moves on.

import { find } from "./dom.js";

/** A live game that gets ahead is caught up with in about this time. */
const CATCH_UP_SECONDS = 0.25;
const MIN_LIVE_TURNS_PER_SECOND = 20;
/** Browsers refuse to change the address more often than this. */
const ADDRESS_INTERVAL_MS = 350;
/** These elements need ← and → for themselves. A dropdown does not, since it also takes ↑ and ↓. */
const USES_ARROWS = "input:not([type=checkbox]), textarea, [contenteditable], #view";

export class Timeline {
  #scrubber = find("scrubber", HTMLInputElement);
  #typed = find("typed-turn", HTMLInputElement);
  #toggle = find("toggle", HTMLButtonElement);
  /** A page that shows no live games need not have this button. */
  #follow = document.getElementById("follow");
  #speed = find("speed", HTMLSelectElement);
  /** The turn, with a fraction while the replay runs. */
  #exactTurn = 0;
  #lastTurn = 0;
  #isLive = false;
  /** @type {"paused" | "playing" | "following"} */
  #mode = "paused";
  /** The request for the next frame; 0 if there is none. */
  #frame = 0;
  #addressTimer = 0;
  #keepsAddress;
  #show;

  /**
   * @param {() => void} show Called when the turn changes.
   * @param {{keepsAddress?: boolean}} [options] Whether the page's address names the paused turn.
   */
  constructor(show, { keepsAddress = true } = {}) {
    this.#show = show;
    this.#keepsAddress = keepsAddress;
    this.#scrubber.addEventListener("input", () => this.jumpTo(this.#scrubber.valueAsNumber));
    this.#typed.addEventListener("input", () => this.#typed.value && this.jumpTo(this.#typed.valueAsNumber));
    this.#typed.addEventListener("change", () => (this.#typed.value = String(this.turn)));
    find("back", HTMLButtonElement).addEventListener("click", () => this.jumpTo(this.turn - 1));
    find("forward", HTMLButtonElement).addEventListener("click", () => this.jumpTo(this.turn + 1));
    this.#toggle.addEventListener("click", () => {
      if (this.#mode !== "paused") return this.#setMode("paused");
      if (this.turn === this.#lastTurn && !this.#isLive) this.#moveTo(0);
      this.#setMode("playing");
    });
    this.#follow?.addEventListener("click", () => {
      this.#toggle.focus();
      this.#setMode("following");
    });
    addEventListener("keydown", (event) => this.#stepByKey(event));
  }

  /** @returns {number} */
  get turn() {
    return Math.floor(this.#exactTurn);
  }

  /** Shows the turn that the address names, or else the latest. */
  start() {
    const linked = parseInt(new URLSearchParams(location.search).get("turn") ?? "", 10);
    this.#moveTo(linked >= 0 ? linked : this.#lastTurn);
    if (this.#isLive && this.turn !== linked) this.#setMode("following");
  }

  /** @type {(lastTurn: number, isLive: boolean) => void} */
  setLength(lastTurn, isLive) {
    this.#lastTurn = lastTurn;
    this.#isLive = isLive;
    this.#scrubber.max = this.#typed.max = String(lastTurn);
    this.#moveTo(this.#exactTurn);
    this.#run();
  }

  /** Plays the replay from its start. */
  play() {
    this.#moveTo(0);
    this.#setMode("playing");
  }

  /** @param {number} turn */
  jumpTo(turn) {
    this.#moveTo(turn);
    this.#setMode("paused");
  }

  /** @param {KeyboardEvent} event */
  #stepByKey(event) {
    const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken =
      event.defaultPrevented || (event.target instanceof Element && event.target.closest(USES_ARROWS));
    if (!change || isTaken || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.jumpTo(this.turn + change);
  }

  /** @param {"paused" | "playing" | "following"} mode */
  #setMode(mode) {
    this.#mode = mode;
    if (this.#keepsAddress) this.#writeAddress();
    this.#run();
  }

  /** Moves on, frame by frame, for as long as the mode asks and there are turns. */
  #run() {
    if (this.turn === this.#lastTurn && this.#mode !== "paused") {
      const mode = this.#isLive ? "following" : "paused";
      if (mode !== this.#mode) return this.#setMode(mode);
    }
    this.#toggle.textContent = this.#mode === "paused" ? "Play" : "Pause";
    this.#follow?.toggleAttribute("hidden", !this.#isLive || this.#mode === "following");
    if (this.#frame || this.#mode === "paused" || this.turn === this.#lastTurn) return;
    const before = performance.now();
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.#mode === "paused") return;
      this.#moveTo(this.#exactTurn + (this.#turnsPerSecond() * (performance.now() - before)) / 1000);
      this.#run();
    });
  }

  /** @returns {number} */
  #turnsPerSecond() {
    if (this.#mode === "playing") return Number(this.#speed.value);
    return MIN_LIVE_TURNS_PER_SECOND + (this.#lastTurn - this.#exactTurn) / CATCH_UP_SECONDS;
  }

  /** @param {number} turn */
  #moveTo(turn) {
    this.#exactTurn = Math.max(0, Math.min(turn, this.#lastTurn));
    this.#scrubber.value = String(this.turn);
    if (document.activeElement !== this.#typed) this.#typed.value = String(this.turn);
    this.#show();
  }

  /** Keeps a paused turn in the address, so that a reload or a bookmark comes back to it. */
  #writeAddress() {
    const address = new URL(location.href);
    if (this.#mode === "paused") address.searchParams.set("turn", String(this.turn));
    else address.searchParams.delete("turn");
    if (this.#addressTimer || address.href === location.href) return;
    this.#addressTimer = window.setTimeout(() => {
      this.#addressTimer = 0;
      this.#writeAddress();
    }, ADDRESS_INTERVAL_MS);
    try {
      window.history.replaceState(null, "", address);
    } catch {
      // A replay file in a sandboxed preview may not change its address.
    }
  }
}
