// Keeps a page up to date by asking again, which holds no connection.

import { isOutage, pause, requestJson } from "./api.js";
import { showProblem } from "./dom.js";

const TIMEOUT_MS = 8000;

/**
 * One GET that does not wait for ever.
 * @template T
 * @param {string} path
 * @param {string} [key]
 * @returns {Promise<T>}
 */
export function get(path, key) {
  return requestJson(path, { key, signal: AbortSignal.timeout(TIMEOUT_MS) });
}

/** @returns {Promise<void>} */
export async function whenVisible() {
  while (document.hidden)
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}

/**
 * Runs `update` now, and then over and over while the tab is visible. Two runs never overlap.
 * @param {() => Promise<void>} update
 * @param {number} [interval] In milliseconds.
 * @returns {() => void} Runs it again without waiting.
 */
export function keepFresh(update, interval = 3000) {
  let wake = () => {};
  (async () => {
    for (let hasFailed = false; ; await whenVisible()) {
      const woken = new Promise((resolve) => (wake = () => resolve(undefined)));
      try {
        await update();
        if (hasFailed) showProblem();
        hasFailed = false;
      } catch (error) {
        showProblem(isOutage(error) ? `${error.message} What is shown may be out of date.` : error);
        hasFailed = true;
      }
      await Promise.race([woken, pause(interval)]);
    }
  })();
  return () => wake();
}
