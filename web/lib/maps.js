// Mazes as the server lists and reads them.

import { withAccessKey } from "./access-key.js";
import { call, Problem } from "./api.js";
import { make } from "./dom.js";

/** @import { MapCheck, MapReading, Named } from "./types.d.ts" */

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
 * @param {string} value The value of an option that `listMazes` made.
 * @param {object} recipe What a generator needs besides its name.
 * @returns {object} The fields of a request that choose this maze.
 */
export function listedMaze(value, recipe) {
  const name = value.slice(value.indexOf(":") + 1);
  return value.startsWith("map:") ? { map: name } : { generator: name, ...recipe };
}

/** @type {(request: object) => Promise<MapCheck>} Asks what a game on this maze would be. */
export function checkMap(request) {
  return send("/v1/maps/check", request);
}

/** @type {(map: Blob | string) => Promise<MapReading>} Asks what a file or a pasted text holds. */
export function readMap(map) {
  return send("/v1/maps/read", map);
}

/** @type {<T>(path: string, body: object | string) => Promise<T>} */
async function send(path, body) {
  try {
    return await withAccessKey((key) => call(path, body, key));
  } catch (error) {
    // The server's advice for this problem is meant for users of curl.
    if (!(error instanceof Problem && error.kind === "too_few_rows")) throw error;
    throw new Error("A map needs two rows or more. A single row needs the header 1 COLS ALARM above it.", {
      cause: error,
    });
  }
}
