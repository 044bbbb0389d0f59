// Choosing a test, and the buttons Run, Run all and Stop.

import { call, isProblem } from "../../lib/api.js";
import { find, showProblem } from "../../lib/dom.js";
import { practiceKey, withPracticeKey } from "../account.js";
import { onPress } from "../dialogs.js";
import { currentProgram, editor, isCurrent } from "../program/program.js";
import { gameOf, mode } from "./games.js";
import { efficiency } from "./outcomes.js";
import { earlierOwnMaze, offerOwnMaze } from "./own-maze.js";
import { showMaze } from "./replay.js";
import { say, showOutcome } from "./result.js";
import { playTests } from "./runs.js";
import { TestList } from "./test-list.js";

/** @import { Named } from "../../lib/types.d.ts" */
/** @import { Test } from "../types.d.ts" */

const [runOne, runAll, stop] = ["run", "run-all", "stop"].map((id) => find(id, HTMLButtonElement));
const summary = find("summary", HTMLElement);
const list = new TestList(showChosen);

/** @type {Test[]} The server's maps, easiest first. */
let standardTests = [];
/** @type {Test | undefined} */
let ownTest;
/** @type {AbortController | undefined} It exists while a program runs. */
let running;
let latestRun = Promise.resolve();

/** @returns {Promise<void>} */
export async function startTesting() {
  const earlier = earlierOwnMaze();
  /** @type {{maps: Named[], generators: Named[]}} */
  const { maps, generators } = await call("/v1/maps");
  standardTests = maps.map(({ name, description }) => ({ name, description, maze: { map: name } }));
  standardTests.forEach((test) => list.add(test));
  if (earlier.test) list.add((ownTest = earlier.test));
  list.choose(earlier.isLinked && ownTest ? ownTest : standardTests[0]);
  if (earlier.mode === "coverage" && !mode.disabled) mode.value = earlier.mode;
  mode.dispatchEvent(new Event("change"));
  offerOwnMaze(generators, useOwnTest);
  showButtons();
}

/** @type {(test: Test) => Promise<void>} */
async function useOwnTest(test) {
  await withPracticeKey((key) => gameOf(test, key));
  if (ownTest) list.remove(ownTest);
  list.add((ownTest = test));
  list.choose(test);
  await showChosen();
}

/**
 * Shows the chosen test's last game, or else its maze.
 * @returns {Promise<void>}
 */
async function showChosen() {
  const test = list.chosen;
  if (!test) return;
  const result = list.results.get(test);
  if (result) return showOutcome(test.name, result.outcome, result.program);
  if (!running) say(`${test.description} Press Run to try your bot on it.`);
  try {
    const game = await gameOf(test, practiceKey());
    if (list.chosen === test && !list.results.has(test)) showMaze(game);
  } catch (error) {
    // The key is asked for when the student presses Run.
    if (!isProblem(error, "unauthorized")) sayFailure(error);
  }
}

/** @type {(tests: Test[]) => Promise<void>} */
async function run(tests) {
  const program = currentProgram();
  const { signal } = (running = new AbortController());
  showProblem();
  showButtons();
  editor.clearError();
  list.clear(tests);
  summary.textContent = "";
  try {
    for await (const [test, outcome] of playTests(program, tests, signal)) {
      if (outcome) list.setResult(test, outcome, program);
      else list.setState(test, "running");
      if (outcome?.endsRun) list.choose(test);
    }
    showEnd(tests);
  } catch (error) {
    if (signal.aborted) say("You stopped the run.");
    else sayFailure(error);
  }
  list.clear(tests.filter((test) => !list.results.has(test)));
  list.markOutdated(isCurrent);
  running = undefined;
  showButtons();
}

/** @type {(tests: Test[]) => void} */
function showEnd(tests) {
  const outcomes = tests.flatMap((test) => list.results.get(test)?.outcome ?? []);
  const isWon = (/** @type {Test} */ test) => list.results.get(test)?.outcome.record?.status === "won";
  if (tests.length > 1 && !outcomes.some(({ endsRun }) => endsRun)) {
    const passed = `${tests.filter(isWon).length} of ${outcomes.length} passed`;
    summary.textContent = `${passed}, efficiency\u00a0${efficiency(outcomes).toFixed(1)}`;
    const firstLost = tests.find((test) => list.results.has(test) && !isWon(test));
    list.choose(firstLost ?? tests.find((test) => test === list.chosen) ?? tests[0]);
  } else if (tests.length === 1) {
    list.choose(tests[0]);
  }
  showChosen();
}

/** @type {(error: unknown) => void} */
function sayFailure(error) {
  say(error instanceof Error ? error.message : String(error), "bad");
}

/** @returns {void} */
function showButtons() {
  runOne.ariaDisabled = runAll.ariaDisabled = String(running !== undefined);
  stop.ariaDisabled = String(running === undefined);
}

onPress(runOne, () => list.chosen && (latestRun = run([list.chosen])));
onPress(runAll, () => (latestRun = run(standardTests)));
onPress(stop, () => running?.abort());
mode.addEventListener("change", async () => {
  running?.abort();
  await latestRun;
  list.clear();
  summary.textContent = "";
  showChosen();
});
addEventListener("programchange", () => list.markOutdated(isCurrent));
addEventListener(
  "keydown",
  (event) => {
    if (!(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
    // The draft is saved already, and the browser would offer to save the web page.
    if (event.key === "s" || event.key === "Enter") event.preventDefault();
    if (event.key === "Enter") (event.shiftKey ? runAll : runOne).click();
  },
  { capture: true },
);
