// Mazes as the server lists and reads them.

import { withAccessKey } from "./access-key.js";
import { call, Problem } from "./api.js";
import { make } from "./dom.js";

/** @import { MapCheck, Named } from "./types.d.ts" */

/**
 * Adds the generators and the maps to the two groups of a dropdown.
 * @type {(select: HTMLSelectElement) => Promise<void>}
 */
export async function listMazes(select) {
  /** @type {{maps: Named[], generators: Named[]}} */
  const { maps, generators } = await call("/v1/maps");
  for (const [kind, entries] of Object.entries({ generator: generators, map: maps })) {
    const options = entries.map(({ name, description }) =>
      make("option", { value: `${kind}:${name}`, title: description }, name),
    );
    select.querySelector(`#${kind}s`)?.append(...options);
  }
}

/**
 * @param {string} value Of an option that `listMazes` made.
 * @param {object} recipe What a generator needs besides its name.
 * @returns {object} The fields of a request that choose this maze.
 */
export function listedMaze(value, recipe) {
  const name = value.slice(value.indexOf(":") + 1);
  return value.startsWith("map:") ? { map: name } : { generator: name, ...recipe };
}

/** @type {(body: object) => Promise<MapCheck>} The body is a request, or a file. */
export async function checkMap(body) {
  try {
    return await withAccessKey((key) => call("/v1/maps/check", body, key));
  } catch (error) {
    if (!(error instanceof Problem && error.kind === "too_few_rows")) throw error;
    throw new Error("A map needs two rows or more. A single row needs the header 1 COLS ALARM above it.", {
      cause: error,
    });
  }
}

/**
 * Takes apart the clean text that a check gives.
 * @type {(checked: MapCheck) => {description: string, alarm: number, fuel: number}} The fuel is the
 * header's own, or else enough to explore the maze.
 */
export function figuresOf({ text, fuel_needed }) {
  const lines = text.split("\n");
  const headerAt = lines.findIndex((line) => !line.startsWith(";"));
  const [, , alarm, fuel = fuel_needed] = lines[headerAt].split(" ").map(Number);
  const description = lines.slice(0, headerAt).map((line) => line.slice(2));
  return { description: description.join("\n"), alarm, fuel };
}
