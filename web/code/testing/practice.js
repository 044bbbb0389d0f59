// Plays a program in the browser. The server makes the maze, replays the moves and gives the verdict.

import { call, request } from "../../lib/api.js";
import { withPracticeKey } from "../account.js";
import { unlessAborted } from "../sandbox/sandbox.js";
import { outcomeOfFailure, outcomeOfRecord } from "./outcomes.js";

/** @import { Direction, GameRecord, State } from "../../lib/types.d.ts" */
/** @import { Sandbox } from "../sandbox/sandbox.js" */
/** @import { Game, Outcome } from "../types.d.ts" */

/** The most moves that the API takes in one request. */
const MAX_BATCH = 10_000;

/** @type {(sandbox: Sandbox, source: string, game: Game, stop: AbortSignal) => Promise<Outcome>} */
export async function playInBrowser(sandbox, source, game, stop) {
  const { directions, notes, failure } = await sandbox.play(source, game, stop);
  if (failure?.kind === "syntax") return outcomeOfFailure(failure);
  // A game that was stopped is still shown as far as it got.
  const verdict = recordOf(game, directions);
  const record = { ...(await (stop.aborted ? verdict : unlessAborted(verdict, stop))), notes };
  return failure && record.reason === "resigned"
    ? outcomeOfFailure(failure, record)
    : outcomeOfRecord(record);
}

/**
 * Plays the moves in a session of their own, and resigns if they do not end the game.
 * @type {(game: Game, directions: Direction[]) => Promise<GameRecord>}
 */
async function recordOf({ body }, directions) {
  /** @type {State} */
  let state = await withPracticeKey((key) => call("/v1/sessions", body, key));
  const path = `/v1/sessions/${state.id}`;
  // A batch stops at a wall, so the next one starts from the server's turn.
  while (state.status === "playing" && state.turn < directions.length) {
    const { turn } = state;
    state = await call(`${path}/moves?view=scan`, {
      directions: directions.slice(turn, turn + MAX_BATCH),
      turn,
    });
  }
  if (state.status === "playing") await call(`${path}/resign`, {});
  /** @type {GameRecord} */
  const record = await call(`${path}/replay`);
  // A class runs thousands of tests, so each session is removed. If that fails, it expires later.
  request(path, { method: "DELETE" }).catch(() => {});
  return record;
}
