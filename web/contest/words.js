// A contest's rules, and how far a player is in it, in sentences.

import { inPlainWords } from "../lib/problems.js";
import { localTime } from "../lib/times.js";
import { count } from "../lib/words.js";

/** @import { Contest, Entrant } from "./types.d.ts" */

/** @type {Record<string, string>} */
const UNITS = { d: "day", h: "hour", m: "minute", s: "second" };

/** @type {(contest: Contest) => string[]} */
export function rulesInWords(contest) {
  const { games, fuel, alarm_slack: slack, languages } = contest;
  const { attempts } = contest.entrant ?? contest;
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
    contest.entry === "code"
      ? `You hand in a program${languages?.length ? ` in ${languages.join(" or ")}` : ""}, which has ${duration(contest.bot_time ?? "")} for each game.`
      : `A game is lost after ${duration(contest.game_time)}, or at the close. There is no hint or autopilot.`,
    attempts === 1 ? "You have 1 attempt." : `You have ${attempts} attempts, and the best counts.`,
    contest.revealed ? "The mazes are revealed." : "The mazes stay hidden until the host reveals them.",
  ];
}

/** @type {(text: string) => string} */
export function duration(text) {
  return text.replace(/(\d+)([dhms]|days?)\b/g, (_, number, unit) => count(Number(number), UNITS[unit[0]]));
}

/** @type {(contest: Contest, entrant: Entrant) => string} */
export function progress(contest, entrant) {
  const { attempt, attempts, played, closes_at: close, next, refusal } = entrant;
  if (refusal) return inPlainWords(refusal);
  const sentences = [
    next === "hand_in" && `You have ${count(entrant.attempts_left, "attempt")} left.`,
    next === "resume_game" && `Game ${played} of ${contest.games} is under way.`,
    next === "start_game" && `You have played ${played} of ${contest.games}.`,
    next !== "hand_in" && attempts > 1 && `This is attempt ${attempt} of ${attempts}.`,
    close && close !== contest.closes_at && `The host has given you until ${localTime(close)}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
