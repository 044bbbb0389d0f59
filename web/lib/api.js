// Requests to the server.

import { showProblem } from "./dom.js";
import { inPlainWords } from "./problems.js";

const MAX_TRIES = 30;
const PAUSE_MS = 1000;
/** The time limit of a first try. It doubles after each timeout, so that a slow network gets through. */
export const TIMEOUT_MS = 5000;
const MAX_TIMEOUT_MS = 40_000;

/** A problem reply. Its message is fit to show on a page. */
export class Problem extends Error {
  /** @param {{code: string, detail: string, status?: number, kind?: string, cause?: string, field?: string}} problem */
  constructor({ code, detail, status, kind, cause, field }) {
    super(inPlainWords({ code, kind, field, cause: cause ?? detail }));
    this.code = code;
    this.status = status;
    this.kind = kind;
    this.field = field;
    /** What is wrong, without the advice that is meant for users of the API. */
    this.cause = cause ?? detail;
  }
}

/** No reply came. The request may have been carried out all the same. */
export class Unreachable extends Error {
  constructor() {
    super("The server does not answer.");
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
 * Whether the same request may succeed later.
 * @type {(error: unknown) => error is Error}
 */
export function isOutage(error) {
  return error instanceof Unreachable || (error instanceof Problem && (error.status ?? 0) >= 500);
}

/**
 * @param {number} [milliseconds]
 * @returns {Promise<void>}
 */
export function pause(milliseconds = PAUSE_MS) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * @typedef {object} Options
 * @property {string} [method] POST if there is a body, else GET.
 * @property {object | string} [body] A text or a file is sent as it is, anything else as JSON.
 * @property {string} [key]
 * @property {AbortSignal} [signal]
 */

/**
 * Sends a request once. It throws `Problem` or `Unreachable`.
 * @type {(path: string, options?: Options) => Promise<Response>}
 */
export async function request(path, { method, body, key, signal } = {}) {
  const response = await fetch(path, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    body: typeof body === "string" || body instanceof Blob ? body : JSON.stringify(body),
    headers: key ? { authorization: `Bearer ${asHeaderBytes(key)}` } : undefined,
    signal,
    // Without this, a browser makes a GET wait for an earlier one of the same path, even one that hangs.
    cache: "no-store",
  }).catch(() => undefined);
  if (response?.ok) return response;
  const problem = await response?.json().catch(() => undefined);
  throw problem?.detail ? new Problem({ ...problem, status: response?.status }) : new Unreachable();
}

/**
 * Sends a request once, and reads its reply as JSON.
 * @template T
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<T>}
 */
export async function requestJson(path, options) {
  const response = await request(path, options);
  return response.json().catch(() => Promise.reject(new Unreachable()));
}

/**
 * Waits out an outage, so the request must be safe to repeat.
 * @template T
 * @param {string} path
 * @param {Options} options
 * @param {(error: Error) => void} onOutage Called after each failed try. It may throw to give up.
 * @returns {Promise<T>}
 */
export async function retry(path, options, onOutage) {
  for (let timeout = TIMEOUT_MS; ; await pause()) {
    const signal = AbortSignal.timeout(timeout);
    try {
      return await requestJson(path, { ...options, signal });
    } catch (error) {
      if (!isOutage(error)) throw error;
      onOutage(error);
      if (signal.aborted) timeout = Math.min(2 * timeout, MAX_TIMEOUT_MS);
    }
  }
}

/**
 * Sends a POST if there is a body, and otherwise a GET. In an outage it keeps trying for a while, and
 * the page says so.
 * @template T
 * @param {string} path
 * @param {object | string} [body]
 * @param {string} [key]
 * @returns {Promise<T>}
 */
export async function call(path, body, key) {
  let failures = 0;
  try {
    return await retry(path, { body, key }, (error) => {
      if (++failures === MAX_TRIES) throw error;
      showProblem(`${error.message} Trying again…`);
    });
  } finally {
    if (failures) showProblem();
  }
}

/**
 * `fetch` sends each character of a header as one byte, and refuses control characters.
 * @type {(text: string) => string}
 */
function asHeaderBytes(text) {
  const bytes = new TextEncoder().encode(text.replace(/\p{Cc}/gu, ""));
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}
