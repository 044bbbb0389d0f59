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
  bot_memory: "the bot used too much memory",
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

/** @type {(player: Player, decimals?: number) => string} */
export function score({ score, margin }, decimals = 1) {
  return score === null || margin === null
    ? "none yet"
    : `${score.toFixed(decimals)} ±\u00a0${margin.toFixed(1)}`;
}

/** @type {(number: number, noun: string) => string} */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** @type {(clause: string) => string} Gives one of the server's clauses a capital and a full stop. */
export function asSentence(clause) {
  return clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.!?]$/.test(clause) ? "" : ".");
}

/** @type {(text: string) => string} Removes the codes that a terminal would take as colours or commands. */
export function withoutEscapes(text) {
  // The three kinds of sequence are CSI, OSC and the short ones. The last in a text may be cut off.
  // eslint-disable-next-line no-control-regex
  const sequence = /\x1b(\[[0-?]*[ -/]*[@-~]?|\][^\x07\x1b\n]*|[ -/]*[0-~]?)/g;
  return text.replace(sequence, "").replace(/[^\P{Cc}\n\t]/gu, "");
}
