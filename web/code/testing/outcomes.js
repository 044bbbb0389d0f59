// How a game went, in words for a student.

import { count, ending } from "../../lib/words.js";
import { cellsToVisit } from "../sandbox/game.js";
import { TURN_SECONDS } from "../sandbox/sandbox.js";

/** @import { GameRecord } from "../../lib/types.d.ts" */
/** @import { Failure, Outcome } from "../types.d.ts" */

const MAX_ERROR_LINE = 200;
const MAX_ERROR_DETAILS = 16_000;
/** The reasons for which a program, and not its moves, lost a game. */
const BOT_REASONS = ["bot_exited", "bot_timeout", "bot_memory", "bad_command"];

/** How tools name the line of an error. Each pattern captures its number. */
const BUILD_ERRORS = [
  /:(\d+):(?:\d+:)? (?:fatal )?error/, // GCC and javac
  /:(\d+):\d+: warning: implicit declaration/, // GCC, for a function that the linker then misses
  /\((\d+),\d+\): error/, // C#
  /^error.*\n *--> .*?:(\d+)/m, // Rust
  /", line (\d+)/, // Python
  /bot\.js:(\d+)/, // Node
];
const CRASHES = [
  /^.*bot\.py", line (\d+)/s, // Python, which lists the innermost call last
  /\(Bot\.java:(\d+)/,
  /bot\.(?:js|rs):(\d+)/,
];

/** @type {Record<Failure["kind"], {reason: string, explain: (turn: number, text: string) => string}>} */
const FAILURES = {
  syntax: { reason: "bot_exited", explain: () => "Your program has a syntax error, so it did not start." },
  exception: { reason: "bot_exited", explain: (turn) => `Your bot crashed on turn ${turn}.` },
  exited: {
    reason: "bot_exited",
    explain: (turn) =>
      `Your program ended on turn ${turn}, before the game did. It needs a loop that reads a turn and prints a move.`,
  },
  bad_command: {
    reason: "bad_command",
    explain: (turn, text) =>
      `On turn ${turn} your bot printed ${text ? `“${text}”` : "an empty line"}, which is not UP, DOWN, LEFT ` +
      "or RIGHT. Debug text must go to stderr.",
  },
  waiting: {
    reason: "bot_timeout",
    explain: (turn) =>
      `On turn ${turn} your bot asked for more input before it printed a move. Check that it reads exactly ` +
      "the lines of one turn, and then always prints one line.",
  },
  timeout: {
    reason: "bot_timeout",
    explain: (turn) =>
      `Your bot printed no move for ${TURN_SECONDS} seconds on turn ${turn}. Look for a loop that never ends.`,
  },
  stopped: { reason: "resigned", explain: (turn) => `You stopped your bot on turn ${turn}.` },
};

/** @type {(record: GameRecord) => Outcome} */
export function outcomeOfRecord(record) {
  const moves = record.directions.length;
  if (record.status === "won") {
    const best = record.optimum ? "The shortest round trip has" : "The number of cells to visit is";
    return { record, explanation: `Passed in ${count(moves, "move")}. ${best} ${optimum(record)}.` };
  }
  const isFault = BOT_REASONS.includes(record.reason ?? "");
  const cause = record.cause ? `Your bot ${record.cause}.` : "";
  const explanation = isFault && cause ? cause : `${ending(record)}. ${cause}`.trim();
  const lastWords = record.reason === "bot_exited" && record.notes.find(({ turn }) => turn === moves)?.text;
  const error = lastWords ? { details: lastWords, line: lineIn(lastWords, CRASHES) } : undefined;
  return { record, explanation, error, isFault };
}

/** @type {(failure: Failure, record?: GameRecord) => Outcome} */
export function outcomeOfFailure({ kind, text = "", details = text, line }, record) {
  const { reason, explain } = FAILURES[kind];
  const summary = cut(text, MAX_ERROR_LINE);
  const hasError = details !== "" && kind !== "bad_command";
  return {
    record: record && { ...record, reason },
    explanation: explain(record?.directions.length ?? 0, summary),
    error: hasError
      ? { summary, details: cut(details, MAX_ERROR_DETAILS), line: line ?? undefined }
      : undefined,
    isFault: true,
    endsRun: kind === "syntax" || kind === "timeout" || kind === "stopped",
  };
}

/** @type {(compilerOutput: string) => Outcome} */
export function outcomeOfBuild(compilerOutput) {
  const error = { details: compilerOutput, line: lineIn(compilerOutput, BUILD_ERRORS) };
  return { explanation: "Your program did not build.", error, isFault: true, endsRun: true };
}

/**
 * The efficiency of some games, as docs/rules.md defines it.
 * @type {(outcomes: Outcome[]) => number}
 */
export function efficiency(outcomes) {
  const worths = outcomes.map(({ record }) =>
    record?.status === "won" ? optimum(record) / record.directions.length : 0,
  );
  return (100 * worths.reduce((sum, worth) => sum + worth, 0)) / worths.length;
}

/** @type {(record: GameRecord) => number} */
function optimum(record) {
  return record.optimum?.moves ?? cellsToVisit(record.maze ?? record.view);
}

/** @type {(output: string, patterns: RegExp[]) => number | undefined} */
function lineIn(output, patterns) {
  return patterns.map((pattern) => Number(output.match(pattern)?.[1])).find(Boolean);
}

/** @type {(text: string, length: number) => string} */
function cut(text, length) {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
