// The page's side of the worker that runs a student's program. Ending the worker is the only way to stop
// a program, because a page on plain HTTP cannot share memory with it.

import { request } from "../../lib/api.js";
import { fetchPackage } from "../libraries.js";

/** @import { Failure, Game, Order, Played, Report } from "../types.d.ts" */

export const TURN_SECONDS = 10;
/** A program that has not ended this long after its game is ended by force. */
const EXIT_MS = 1000;
const FOLDER = "/assets/code/sandbox/";

export class Sandbox {
  #language;
  #fetchFiles;
  #isReusable;
  /** @type {Promise<Record<string, Blob>> | undefined} */
  #files;
  /** @type {Promise<Worker> | undefined} The worker for the next game. */
  #next;

  /**
   * @param {string} language
   * @param {() => Promise<Record<string, Blob>>} fetchFiles
   * @param {boolean} isReusable Whether one worker may play several games.
   */
  constructor(language, fetchFiles, isReusable) {
    this.#language = language;
    this.#fetchFiles = fetchFiles;
    this.#isReusable = isReusable;
  }

  /** @returns {Promise<Worker>} It is rejected if the language cannot be loaded; a later call tries again. */
  prepare() {
    return this.#next ?? this.#setNext(this.#startWorker());
  }

  /** @type {(source: string, game: Game, stop: AbortSignal) => Promise<Played>} */
  async play(source, { rules, maze }, stop) {
    const worker = await unlessAborted(this.prepare(), stop);
    const exited = whenReady(worker);
    const ended = watch(worker, stop);
    send(worker, { type: "play", source, rules, maze });
    const played = await ended;
    const isStuck = played.failure?.kind === "timeout" || played.failure?.kind === "stopped";
    const patience = AbortSignal.timeout(this.#isReusable && !isStuck ? EXIT_MS : 0);
    const idle = unlessAborted(exited, patience).then(() => (this.#isReusable ? worker : Promise.reject()));
    this.#setNext(idle.catch(() => (worker.terminate(), this.#startWorker())));
    return played;
  }

  /** @type {(next: Promise<Worker>) => Promise<Worker>} */
  #setNext(next) {
    next.catch(() => (this.#next = this.#files = undefined));
    return (this.#next = next);
  }

  /** @returns {Promise<Worker>} */
  async #startWorker() {
    const files = await (this.#files ??= this.#fetchFiles());
    const worker = new Worker(`${FOLDER}worker.js`, { type: "module" });
    send(worker, { type: "start", language: this.#language, files });
    await whenReady(worker).catch((error) => (worker.terminate(), Promise.reject(error)));
    return worker;
  }
}

/** The languages that run in the browser. */
export const sandboxes = new Map([
  ["javascript", new Sandbox("javascript", () => fetchOwn("javascript.js"), false)],
  ["python", new Sandbox("python", fetchPython, true)],
]);

/** @returns {Promise<Record<string, Blob>>} */
async function fetchPython() {
  const [own, pyodide] = await Promise.all([fetchOwn("python.js", "run.py"), fetchPackage("pyodide")]);
  return { ...own, ...pyodide };
}

/** @type {(...names: string[]) => Promise<Record<string, Blob>>} */
async function fetchOwn(...names) {
  const entries = ["game.js", "referee.js", ...names].map(async (name) => [
    name,
    await (await request(FOLDER + name)).blob(),
  ]);
  return Object.fromEntries(await Promise.all(entries));
}

/** @type {(worker: Worker, order: Order) => void} */
function send(worker, order) {
  worker.postMessage(order);
}

/**
 * Waits until the worker has carried out its order.
 * @type {(worker: Worker) => Promise<void>}
 */
function whenReady(worker) {
  const done = new AbortController();
  /** @type {Promise<void>} */
  const ready = new Promise((resolve, reject) => {
    /** @type {(event: MessageEvent<Report>) => void} */
    const hear = ({ data }) => {
      if (data?.type === "ready") resolve();
      if (data?.type === "broken") reject(new Error(data.text));
    };
    worker.addEventListener("message", hear, { signal: done.signal });
    worker.onerror = () => reject(new Error("The browser could not start the program."));
  });
  ready.catch(() => {}).then(() => done.abort());
  return ready;
}

/**
 * Collects a game's moves and notes until it is over, a turn takes too long, or the student stops it.
 * @type {(worker: Worker, stop: AbortSignal) => Promise<Played>}
 */
function watch(worker, stop) {
  return new Promise((resolve) => {
    /** @type {Played} */
    const played = { directions: [], notes: [] };
    let quietSeconds = 0;
    // Ticks are counted, and not the time, so that closing a laptop's lid loses no game.
    const timer = setInterval(() => ++quietSeconds > TURN_SECONDS && end({ kind: "timeout" }), 1000);
    const onStop = () => end({ kind: "stopped" });
    /** @type {(failure?: Failure) => void} */
    function end(failure) {
      clearInterval(timer);
      stop.removeEventListener("abort", onStop);
      worker.onmessage = null;
      resolve({ ...played, failure });
    }
    stop.addEventListener("abort", onStop);
    worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => {
      if (data?.type === "over") end(data.failure);
      if (data?.type === "broken") end({ kind: "exception", text: data.text });
      if (data?.type === "move") {
        played.directions.push(data.direction);
        quietSeconds = 0;
      }
      if (data?.type === "note") {
        const last = played.notes.at(-1);
        if (last?.turn === data.turn) last.text += data.text;
        else played.notes.push({ turn: data.turn, text: data.text });
      }
    };
  });
}

/**
 * @template T
 * @param {Promise<T>} promise
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
export function unlessAborted(promise, signal) {
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener("abort", () => reject(signal.reason));
    promise.then(resolve, reject);
  });
}
