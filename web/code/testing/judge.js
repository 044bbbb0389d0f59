// Plays a program on the server's judge, for the languages that do not run in the browser.

import { call, isProblem, pause, requestJson } from "../../lib/api.js";
import { playerKey } from "../../lib/keys.js";
import { practiceKey, signIn } from "../account.js";
import { outcomeOfBuild, outcomeOfRecord } from "./outcomes.js";

/** @import { Game, Outcome, Program, Run } from "../types.d.ts" */

/** The most games that the API takes in one run. */
export const MAX_GAMES = 20;
const POLL_MS = 400;
const NEEDS_PLAYER = "The judge runs programs only for players whom the host has added.";

/**
 * A program that does not build has one outcome for all the games.
 * @type {(program: Program, games: Game[], stop: AbortSignal, say: (progress: string) => void) => Promise<Outcome[]>}
 */
export async function playOnJudge(program, games, stop, say) {
  let run = await startRun({ ...program, games: games.map(({ body }) => body) });
  while (run.state === "queued" || run.state === "judging") {
    stop.throwIfAborted();
    say(run.state === "queued" ? "Waiting for the judge…" : "The judge is building and running your bot…");
    await pause(POLL_MS);
    run = await call(`/v1/runs/${run.id}`);
  }
  if (run.state === "rejected") return [outcomeOfBuild(run.message ?? "")];
  if (run.state !== "judged") throw new Error(`The judge could not finish this run. ${run.message ?? ""}`);
  return run.records.map(outcomeOfRecord);
}

/**
 * The request is not retried, because a second run would wait behind the first.
 * @type {(body: object) => Promise<Run>}
 */
async function startRun(body) {
  try {
    return await requestJson("/v1/runs", { body, key: playerKey.get() ?? practiceKey() });
  } catch (error) {
    if (isProblem(error, "rate_limited"))
      throw new Error("The judge is still busy with your earlier runs. Try again in a moment.", {
        cause: error,
      });
    if (!isProblem(error, "unauthorized")) throw error;
    if (await signIn(`${NEEDS_PLAYER} Paste the key that they gave you.`)) return startRun(body);
    throw new Error(`${NEEDS_PLAYER} Sign in, or choose Python or JavaScript.`, { cause: error });
  }
}
