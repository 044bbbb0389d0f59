// A contest's times, in the reader's zone.

import { find } from "./dom.js";
import { serverNow } from "./refresh.js";
import { count } from "./words.js";

/** @import { Contest } from "./types.d.ts" */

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

/** @type {(contest: Contest) => Record<string, string>} */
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
  /** @type {Contest | undefined} */
  #contest;
  #whenIdle;

  /** @param {Partial<Record<Contest["state"], string>>} [whenIdle] Said if there is nothing to count. */
  constructor(whenIdle = {}) {
    this.#whenIdle = whenIdle;
    setInterval(() => this.#contest && this.show(this.#contest), 250);
  }

  /** @param {Contest} contest */
  show(contest) {
    this.#contest = contest;
    const { state, opens_at, closes_at } = contest;
    const target = { upcoming: opens_at, open: closes_at, closed: null }[state];
    const left = target && timeLeft(Math.max(0, Date.parse(target) - serverNow()));
    const text = left ? `${state === "open" ? "Closes" : "Opens"} in ${left}` : (this.#whenIdle[state] ?? "");
    const element = find("countdown", HTMLElement);
    if (element.textContent !== text) element.textContent = text;
  }
}
