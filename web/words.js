// The API's names in plain words. A name that is not listed is shown as it is.

/** @import { Player } from "./types.d.ts" */

/** @type {Record<string, string>} */
const ENDINGS = {
  escaped: "escaped in time",
  covered: "covered every cell",
  hit_wall: "walked into a wall",
  alarm_expired: "the alarm ran out",
  out_of_fuel: "the fuel ran out",
  resigned: "gave up",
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
  return `${status === "won" ? "Won" : "Lost"}: ${ENDINGS[reason ?? ""] ?? reason}`;
}

/** @type {(name: string) => string} */
export function goal(name) {
  return GOALS[name] ?? name;
}

/** @type {(player: Player) => string} */
export function score({ score, margin }) {
  return score === null || margin === null ? "none yet" : `${score.toFixed(1)} ±\u00a0${margin.toFixed(1)}`;
}
