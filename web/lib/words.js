// The API's names in plain words. A name that is not listed is shown with spaces.

/** @import { Player } from "./types.d.ts" */

/** @type {Record<string, string>} */
const ENDINGS = {
  escaped: "escaped in time",
  covered: "covered every cell",
  hit_wall: "walked into a wall",
  alarm_expired: "the alarm ran out",
  out_of_fuel: "the fuel ran out",
  resigned: "gave up",
  out_of_time: "the time ran out",
  bot_timeout: "the bot did not answer in time",
  bot_exited: "the bot stopped before the end",
  bad_command: "the bot's answer was not a move",
};

/** @type {Record<string, string>} */
const GOALS = {
  explore: "to explore",
  control_room: "to the control room",
  start: "back to the start",
  cover: "to a new cell",
};

/** @type {(game: {status: string, reason: string | null}) => string} */
export function ending({ status, reason }) {
  const result = status === "won" ? "Won" : "Lost";
  return reason ? `${result}: ${inWords(ENDINGS, reason)}` : result;
}

/** @type {(name: string) => string} */
export function goal(name) {
  return inWords(GOALS, name);
}

/** @type {(known: Record<string, string>, name: string) => string} */
function inWords(known, name) {
  return Object.hasOwn(known, name) ? known[name] : name.replaceAll("_", " ");
}

/** @type {(player: Player) => string} */
export function score({ score, margin }) {
  return score === null || margin === null ? "none yet" : `${score.toFixed(1)} ±\u00a0${margin.toFixed(1)}`;
}

/** @type {(number: number, noun: string) => string} */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
