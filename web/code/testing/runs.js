// Plays a program on some tests, in the browser if its language runs there, and else on the judge.

import { withPracticeKey } from "../account.js";
import { language, prepareToRun, whyUnavailable } from "../program/languages.js";
import { showLanguages } from "../program/program.js";
import { sandboxes, unlessAborted } from "../sandbox/sandbox.js";
import { gameOf, Unwinnable } from "./games.js";
import { MAX_GAMES, playOnJudge } from "./judge.js";
import { playInBrowser } from "./practice.js";
import { say } from "./result.js";

/** @import { Game, Outcome, Program, Test } from "../types.d.ts" */

/**
 * Gives each test when it starts, and again with its outcome.
 * @param {Program} program
 * @param {Test[]} tests
 * @param {AbortSignal} stop
 * @returns {AsyncGenerator<[Test, Outcome?]>}
 */
export async function* playTests(program, tests, stop) {
  say(`Starting ${language(program.language).title}…`);
  const games = await unlessAborted(
    withPracticeKey((key) => winnableGames(tests, key)),
    stop,
  );
  const isInBrowser = await unlessAborted(prepare(program.language), stop);
  const sandbox = isInBrowser ? sandboxes.get(program.language) : undefined;
  while (games.length > 0) {
    const batch = games.splice(0, sandbox ? 1 : MAX_GAMES);
    for (const { test } of batch) yield [test];
    if (sandbox) say(`Running “${batch[0].test.name}”…`);
    const outcomes = sandbox
      ? [await playInBrowser(sandbox, program.source, batch[0], stop)]
      : await unlessAborted(playOnJudge(program, batch, stop, say), stop);
    for (const [index, outcome] of outcomes.entries()) yield [batch[index].test, outcome];
    if (outcomes.some(({ endsRun }) => endsRun)) return;
  }
}

/**
 * Says whether the language runs in the browser, and throws if it can run nowhere.
 * @type {(name: string) => Promise<boolean>}
 */
async function prepare(name) {
  const isInBrowser = await prepareToRun(name);
  showLanguages();
  const reason = whyUnavailable(name);
  if (reason) throw new Error(reason);
  return isInBrowser;
}

/**
 * A host's own map may have no control room, so "Run all" skips it in escape mode.
 * @type {(tests: Test[], key?: string) => Promise<Game[]>}
 */
async function winnableGames(tests, key) {
  const games = [];
  for (const test of tests) {
    try {
      games.push(await gameOf(test, key));
    } catch (error) {
      if (!(error instanceof Unwinnable) || tests.length === 1) throw error;
    }
  }
  return games;
}
