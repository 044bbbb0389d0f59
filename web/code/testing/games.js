// The rules under which tests are played, and the game that a test stands for.

import { call } from "../../lib/api.js";
import { find } from "../../lib/dom.js";

/** @import { Contest } from "../../contest/types.d.ts" */
/** @import { MapCheck, MapReading } from "../../lib/types.d.ts" */
/** @import { Game, Test } from "../types.d.ts" */

export const mode = find("mode", HTMLSelectElement);

/** @type {{scan_radius?: number, alarm_slack?: number | null, walls?: string}} */
let contestOptions = {};
/** @type {Map<string, any>} The server's replies about mazes, which never change. */
const replies = new Map();

/** Nobody could win that maze under the chosen rules. */
export class Unwinnable extends Error {}

/**
 * Makes the tests follow a contest's rules. Its fuel is left out, as that is meant for its own mazes.
 * @type {(contest: Contest) => void}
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
  const { layout } = test.maze;
  /** @type {MapReading | undefined} */
  const pasted = layout === undefined ? undefined : await askOnce("/v1/maps/read", layout, key);
  // The server would give a pasted map 1,200 fuel however large it is, and ignore its own in coverage.
  const body = {
    ...test.maze,
    ...contestOptions,
    mode: mode.value,
    fuel: pasted?.fuel ?? pasted?.fuel_needed,
  };
  /** @type {MapCheck} */
  const check = await askOnce("/v1/maps/check", body, key);
  if (!check.rules) throw new Unwinnable(`Nobody could win “${test.name}”: ${check.unwinnable}.`);
  return { test, body, rules: check.rules, maze: check.maze };
}

/** @type {(path: string, body: object | string, key?: string) => Promise<any>} */
async function askOnce(path, body, key) {
  const request = JSON.stringify([path, body]);
  if (!replies.has(request)) replies.set(request, await call(path, body, key));
  return replies.get(request);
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
