// Reads server-sent events. `EventSource` hides the server's heartbeats, so it cannot tell a quiet game
// from a dead connection.

import { request, Unreachable } from "../lib/api.js";

const CONNECT_TIMEOUT_MS = 6000;
/** The server sends something at least every 15 seconds. */
const MAX_SILENCE_MS = 22_000;

/**
 * The data of each event, until the server ends the stream. It throws `Unreachable` if the stream
 * breaks, falls silent or is aborted.
 * @template T
 * @param {string} path
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<T>}
 */
export async function* readEvents(path, signal) {
  const connection = new AbortController();
  const close = () => connection.abort();
  signal.addEventListener("abort", close);
  let timer = setTimeout(close, CONNECT_TIMEOUT_MS);
  try {
    const { body } = await request(path, { signal: connection.signal });
    if (!body) return;
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    for (let unfinished = ""; ;) {
      const { value } = await reader.read().catch(() => Promise.reject(new Unreachable()));
      clearTimeout(timer);
      if (value === undefined) return;
      const lines = (unfinished + value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice("data:".length));
      timer = setTimeout(close, MAX_SILENCE_MS);
    }
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", close);
    close();
  }
}
