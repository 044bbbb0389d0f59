// What the modules of /code pass to each other, and the parts of the API that only this page reads.

import type { Direction, GameRecord, Note, Rules } from "../lib/types.d.ts";
import type { Referee } from "./sandbox/referee.js";

/** A fault of the program itself, as opposed to a loss by the game's rules. */
export interface Failure {
  kind: "syntax" | "exception" | "exited" | "bad_command" | "waiting" | "timeout" | "stopped";
  /** The error in one line, or the line that was no move. */
  text?: string;
  /** The whole error, with its traceback. */
  details?: string;
  line?: number | null;
}

/** Runs a program to its end. */
export type Runtime = (
  source: string,
  variables: Record<string, string>,
  referee: Referee,
) => Promise<Failure>;

/** A message from the page to the worker. */
export type Order =
  | { type: "start"; language: string; files: Record<string, Blob> }
  | { type: "play"; source: string; rules: Rules; maze: string[] };

/** A message from the worker to the page. */
export type Report =
  | { type: "ready" }
  | { type: "broken"; text: string }
  | { type: "move"; direction: Direction }
  | { type: "note"; turn: number; text: string }
  | { type: "over"; failure?: Failure };

/** What a program did in the worker. */
export interface Played {
  directions: Direction[];
  notes: Note[];
  failure?: Failure;
}

export interface Program {
  language: string;
  source: string;
}

export interface Test {
  name: string;
  description: string;
  /** The fields of a session's request that choose the maze. */
  maze: { map?: string; layout?: string; generator?: string; rows?: number; cols?: number; seed?: string };
}

/** A test's request for a session, with the rules and the maze that the server would give it. */
export interface Game {
  test: Test;
  body: object;
  rules: Rules;
  maze: string[];
}

/** How a program did in one game. A program that did not build has no record. */
export interface Outcome {
  record?: GameRecord;
  explanation: string;
  error?: { summary?: string; details: string; line?: number };
  /** Whether the program broke off, so that the last turn is the one to look at. */
  isFault?: boolean;
  /** Whether the remaining tests are not worth running. */
  endsRun?: boolean;
}

export interface Run {
  id: string;
  state: string;
  message: string | null;
  records: GameRecord[];
}

export interface Submission {
  id: number;
  language: string;
  source?: string;
  submitted_at: string;
  state: "queued" | "judging" | "judged" | "rejected" | "failed";
  message: string | null;
  attempt: number | null;
  wins: number | null;
  efficiency: number | null;
  record?: GameRecord | null;
  games: number;
  games_judged: number;
  ahead: number | null;
}
