// A contest's rules, and how far a player is in it, in sentences.

import { serverNow } from "../lib/refresh.js";
import { localTime } from "../lib/times.js";
import { count } from "../lib/words.js";

/** @import { Contest, Entrant } from "../lib/types.d.ts" */

/** @type {Record<string, string>} */
const UNITS = { d: "day", h: "hour", m: "minute", s: "second" };

/** @type {(contest: Contest) => string[]} */
export function rulesInWords(contest) {
  const { games, attempts, fuel, alarm_slack: slack } = contest;
  const side = 2 * contest.scan_radius + 1;
  const mazes = contest.own_mazes ? "on mazes drawn for you alone" : "on the same mazes for everyone";
  const alarm = slack === null ? "" : ` It allows the shortest way back and ${count(slack, "move")} more.`;
  return [
    `${count(games, "game")}, ${mazes}.`,
    contest.mode === "coverage"
      ? "Stand on every cell that can be reached."
      : `Find the control room, C, and get back to the start, T, before the alarm runs out.${alarm}`,
    `You see the ${side}×${side} cells around you.`,
    contest.walls === "block" ? "A step into a wall costs a move." : "A step into a wall loses the game.",
    fuel === null
      ? "Each maze has its own fuel: a limit on moves."
      : `The fuel lasts ${count(fuel, "move")}.`,
    `A game is lost after ${duration(contest.game_time)}, or at the close. There is no hint or autopilot.`,
    attempts === 1 ? "You have 1 attempt." : `You have ${attempts} attempts, and the best counts.`,
    contest.revealed ? "The mazes are revealed." : "The mazes stay hidden until the host reveals them.",
  ];
}

/** @type {(text: string) => string} */
function duration(text) {
  return text.replace(/(\d+)([dhms]|days?)\b/g, (_, number, unit) => count(Number(number), UNITS[unit[0]]));
}

/** @type {(contest: Contest, entrant: Entrant) => {text: string, canPlay: boolean}} */
export function progress(contest, entrant) {
  const { attempt, attempts, played, live, closes_at: close } = entrant;
  /** @type {(text: string) => {text: string, canPlay: boolean}} */
  const stopped = (text) => ({ text, canPlay: false });
  if (!live && attempt >= attempts && played >= contest.games) return stopped("You have played every game.");
  const hasGrantedTime = close !== contest.closes_at && (!close || Date.parse(close) > serverNow());
  if (contest.state === "upcoming") return stopped("The contest has not opened yet.");
  if (contest.state === "closed" && !hasGrantedTime) return stopped("The contest is closed.");
  if (!entrant.may_enter) return stopped("The host has not entered you in this contest.");
  const sentences = [
    live
      ? `Game ${played} of ${contest.games} is under way.`
      : `You have played ${played} of ${contest.games}.`,
    attempts > 1 && `This is attempt ${attempt} of ${attempts}.`,
    hasGrantedTime && close && `You have until ${localTime(close)}.`,
  ];
  return { text: sentences.filter(Boolean).join(" "), canPlay: true };
}
