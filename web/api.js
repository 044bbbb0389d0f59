// Requests to the server.

import { showProblem } from "./dom.js";

const MAX_TRIES = 30;
const PAUSE_MS = 1000;

/** A problem reply. */
export class Problem extends Error {
  /** @param {{code: string, detail: string}} problem */
  constructor({ code, detail }) {
    super(detail.charAt(0).toUpperCase() + detail.slice(1) + ".");
    this.code = code;
  }
}

/**
 * @param {unknown} error
 * @param {string[]} codes
 * @returns {boolean}
 */
export function isProblem(error, ...codes) {
  return error instanceof Problem && codes.includes(error.code);
}

/**
 * @param {number} [milliseconds]
 * @returns {Promise<void>}
 */
export function pause(milliseconds = PAUSE_MS) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * A POST if there is a body, else a GET. It waits out an outage; moves carry `turn`, so that is safe.
 * @template T
 * @param {string} path
 * @param {object} [body]
 * @param {string} [key]
 * @returns {Promise<T>}
 */
export async function call(path, body, key) {
  const headers = key ? { authorization: `Bearer ${key}` } : undefined;
  const request = new Request(path, body && { method: "POST", body: JSON.stringify(body), headers });
  for (let tries = 1; ; tries++) {
    const response = await fetch(request.clone()).catch(() => undefined);
    const json = await response?.json().catch(() => undefined);
    if (response && json && response.status < 500) {
      if (tries > 1) showProblem();
      if (response.ok) return json;
      throw new Problem(json);
    }
    const problem = json?.detail ? new Problem(json) : new Error("The server does not answer.");
    if (tries === MAX_TRIES) throw problem;
    showProblem(`${problem.message} Trying again…`);
    await pause();
  }
}
