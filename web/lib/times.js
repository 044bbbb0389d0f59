// A contest's times, in the reader's zone.

import { find, setText } from "./dom.js";
import { serverNow } from "./refresh.js";
import { count } from "./words.js";

/** @typedef {{state: "upcoming" | "open" | "closed", opens_at: string, closes_at: string | null}} Period */

const FORMAT = new Intl.DateTimeFormat(undefined, {
  weekday: "short",
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});

/** @type {(time: string) => string} */
export function localTime(time) {
  return FORMAT.format(new Date(time));
}

/**
 * The value for a field of the type `datetime-local`.
 * @type {(time: Date) => string}
 */
export function fieldTime(time) {
  return new Date(time.getTime() - 60_000 * time.getTimezoneOffset()).toISOString().slice(0, 16);
}

/**
 * The days are those of the calendar, so the hour stays the same when the clocks change.
 * @type {(milliseconds: number, days: number) => Date}
 */
export function daysLater(milliseconds, days) {
  const time = new Date(milliseconds);
  time.setDate(time.getDate() + days);
  return time;
}

/** @type {(contest: Period) => Record<string, string>} */
export function schedule({ state, opens_at, closes_at }) {
  return {
    [state === "upcoming" ? "Opens" : "Opened"]: localTime(opens_at),
    [state === "closed" ? "Closed" : "Closes"]: closes_at ? localTime(closes_at) : "when the host says",
  };
}

/** @type {(milliseconds: number) => string} */
export function timeLeft(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const days = Math.floor(seconds / 86_400);
  const clock = new Date(seconds * 1000).toISOString().slice(-13, -5);
  return days > 0 ? `${count(days, "day")} ${clock}` : clock;
}

/** Counts down to the opening or the close, in the element `countdown`. */
export class Countdown {
  /** @type {Period | undefined} */
  #contest;
  #whenIdle;

  /** @param {Partial<Record<Period["state"], string>>} [whenIdle] What to say when no clock runs. */
  constructor(whenIdle = {}) {
    this.#whenIdle = whenIdle;
    setInterval(() => this.#contest && this.show(this.#contest), 250);
  }

  /** @param {Period} contest */
  show(contest) {
    this.#contest = contest;
    const { state, opens_at, closes_at } = contest;
    const target = { upcoming: opens_at, open: closes_at, closed: null }[state];
    const left = target && timeLeft(Math.max(0, Date.parse(target) - serverNow()));
    const text = left ? `${state === "open" ? "Closes" : "Opens"} in ${left}` : (this.#whenIdle[state] ?? "");
    setText(find("countdown", HTMLElement), text);
  }
}
