// Asks the server whether a drawing can be won, and words its answer.

import { checkMap } from "../lib/maps.js";
import { positionOf } from "./sheet.js";

/** @import { Version } from "./drawing.js" */
/** @import { MapCheck } from "../lib/types.d.ts" */

/** @type {(version: Version) => string} */
export function modeOf({ rows }) {
  return positionOf(rows, "C") ? "escape" : "coverage";
}

/** @type {(version: Version) => string} The drawing as map text. An alarm that is not set is written as 0. */
export function textOf({ rows, description, alarm, fuel }) {
  const comments = description.split("\n").flatMap((line) => (line.trim() ? [`; ${line}`] : []));
  const header = [rows.length, rows[0].length, Number(alarm), ...(fuel ? [Number(fuel)] : [])];
  return [...comments, header.join(" "), ...rows, ""].join("\n");
}

/** @type {(version: Version) => Promise<MapCheck>} */
export async function check(version) {
  const { rows, alarm, fuel } = version;
  if (!positionOf(rows, "T"))
    throw new Error("The maze has no start. Choose the Start tool, and click a cell.");
  const mode = modeOf(version);
  const request = {
    layout: textOf(version),
    mode,
    alarm_slack: alarm || mode === "coverage" ? undefined : 0,
  };
  const checked = await checkMap({ ...request, fuel: fuel ? Number(fuel) : undefined });
  const isSettled = fuel || checked.rules?.fuel === checked.fuel_needed;
  return isSettled ? checked : checkMap({ ...request, fuel: checked.fuel_needed });
}

/**
 * The map text to play or to download. The server's own text leaves out a fuel of 1,200, which
 * would then look as if no fuel had been set.
 * @type {(version: Version, checked: MapCheck) => string}
 */
export function finalText(version, { text, optimum }) {
  return version.fuel
    ? textOf({ ...version, alarm: version.alarm || String((optimum?.moves ?? 0) / 2) })
    : text;
}

/** @type {(checked: MapCheck) => string} */
export function inWords({ rules, optimum, unwinnable }) {
  if (!rules) return `It cannot be won: ${unwinnable}.`;
  if (!optimum) return `It has no C, so it can be won only in coverage. The fuel is ${rules.fuel}.`;
  return `It can be won in ${optimum.moves} moves. The alarm is ${rules.alarm}, and the fuel ${rules.fuel}.`;
}
