// Keeps a page up to date by polling. Unlike a stream, that ties up none of the browser's few connections.

import { isOutage, pause, request, Unreachable } from "./api.js";
import { showProblem } from "./dom.js";

const TIMEOUT_MS = 8000;
/** The most entries that the API gives in one reply. */
export const MAX_LIMIT = 1000;
/** The `Date` header counts whole seconds, so a smaller difference means nothing. */
const MIN_CLOCK_ERROR_MS = 3000;

let clockError = 0;

/**
 * Sends one GET with a time limit, and learns the server's clock from the reply.
 * @template T
 * @param {string} path
 * @param {string} [key]
 * @returns {Promise<T>}
 */
export async function get(path, key) {
  const response = await request(path, { key, signal: AbortSignal.timeout(TIMEOUT_MS) });
  const difference = Date.now() - Date.parse(response.headers.get("date") ?? "");
  clockError = Math.abs(difference) > MIN_CLOCK_ERROR_MS ? difference : 0;
  return response.json().catch(() => Promise.reject(new Unreachable()));
}

/**
 * Fetches every page of a list.
 * @template T
 * @param {string} path It may have a query.
 * @param {string} field The list's name in the reply.
 * @param {string} [key]
 * @returns {Promise<T[]>}
 */
export async function getAll(path, field, key) {
  /** @type {T[]} */
  const all = [];
  for (const separator = path.includes("?") ? "&" : "?"; ;) {
    /** @type {Record<string, T[]>} */
    const page = await get(`${path}${separator}limit=${MAX_LIMIT}&offset=${all.length}`, key);
    all.push(...page[field]);
    if (page[field].length < MAX_LIMIT) return all;
  }
}

/** @returns {number} The time by the server's clock, which judges deadlines. */
export function serverNow() {
  return Date.now() - clockError;
}

/** @returns {Promise<void>} */
export async function whenVisible() {
  while (document.hidden)
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}

/**
 * Runs `update` now, and then over and over while the tab is visible. Two runs never overlap, and a
 * slow one is followed by a longer wait.
 * @param {() => Promise<void>} update
 * @param {number} [interval] In milliseconds.
 * @returns {() => void} Runs it again without waiting.
 */
export function keepFresh(update, interval = 3000) {
  let wake = () => {};
  (async () => {
    for (let hasFailed = false; ; await whenVisible()) {
      const woken = new Promise((resolve) => (wake = () => resolve(undefined)));
      const start = performance.now();
      try {
        await update();
        if (hasFailed) showProblem();
        hasFailed = false;
      } catch (error) {
        showProblem(isOutage(error) ? `${error.message} What is shown may be out of date.` : error);
        hasFailed = true;
      }
      await Promise.race([woken, pause(interval + (hasFailed ? 0 : performance.now() - start))]);
    }
  })();
  return () => wake();
}
