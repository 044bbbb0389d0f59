// A browser opens six connections to a server, for all its tabs together, and a stream holds one.
// So only the few tabs that were used last may stream.

const MAX_STREAMS = 3;

export class StreamPermit {
  #tab = Math.random();
  /** @type {Set<number>} The tabs that have claimed a permit since this one did. */
  #newerTabs = new Set();
  #permit = new AbortController();
  /** @type {BroadcastChannel | undefined} */
  #channel;

  constructor() {
    this.#permit.abort();
    try {
      this.#channel = new BroadcastChannel("labyrinth-streams");
    } catch {
      // Where site data is blocked, tabs cannot agree, so none streams.
      return;
    }
    this.#channel.addEventListener("message", ({ data }) => {
      if (this.#newerTabs.add(data).size >= MAX_STREAMS) this.#permit.abort();
    });
    addEventListener("focus", () => this.#claim());
    document.addEventListener("visibilitychange", () => this.#claim());
    this.#claim();
  }

  /** @returns {AbortSignal} Aborted once this tab may not stream. */
  get signal() {
    return this.#permit.signal;
  }

  /** Gives up the permit, once this tab has no more use for a stream. */
  close() {
    this.#channel?.close();
    this.#channel = undefined;
  }

  #claim() {
    if (document.hidden || !this.#channel) return this.#permit.abort();
    if (this.signal.aborted) this.#permit = new AbortController();
    this.#newerTabs.clear();
    this.#channel.postMessage(this.#tab);
  }
}
