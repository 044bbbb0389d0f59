// The rules under which tests are played, and the game that a test stands for.

import { call } from "../../lib/api.js";
import { find } from "../../lib/dom.js";

/** @import { MapCheck } from "../../lib/types.d.ts" */
/** @import { CodeContest, Game, Test } from "../types.d.ts" */

export const mode = find("mode", HTMLSelectElement);

/** @type {{scan_radius?: number, alarm_slack?: number | null, walls?: string}} */
let contestOptions = {};
/** @type {Map<string, MapCheck>} By the body of the request. */
const checks = new Map();

/** Nobody could win that maze under the chosen rules. */
export class Unwinnable extends Error {}

/**
 * Makes the tests follow a contest's rules. Its fuel is left out, as that is meant for its own mazes.
 * @type {(contest: CodeContest) => void}
 */
export function useRulesOf({ mode: chosen, scan_radius, alarm_slack, walls }) {
  const options = { scan_radius, alarm_slack, walls };
  if (mode.value === chosen && JSON.stringify(options) === JSON.stringify(contestOptions)) return;
  contestOptions = options;
  Object.assign(mode, { value: chosen, disabled: true });
  mode.dispatchEvent(new Event("change"));
}

/** @type {(test: Test, key?: string) => Promise<Game>} */
export async function gameOf(test, key) {
  const body = { ...test.maze, ...contestOptions, mode: mode.value };
  /** @type {MapCheck} */
  const check = checks.get(JSON.stringify(body)) ?? (await call("/v1/maps/check", body, key));
  checks.set(JSON.stringify(body), check);
  if (!check.rules) throw new Unwinnable(`Nobody could win “${test.name}”: ${check.unwinnable}.`);
  return { test, body, rules: check.rules, maze: check.maze };
}

/** Shows the sentences of the task that apply. */
function showTask() {
  const rules = { mode: mode.value, walls: contestOptions.walls ?? "lose" };
  for (const [name, value] of Object.entries(rules)) {
    for (const part of find("task", HTMLElement).querySelectorAll(`[data-${name}]`))
      part.toggleAttribute("hidden", part.getAttribute(`data-${name}`) !== value);
  }
}

mode.addEventListener("change", showTask);
