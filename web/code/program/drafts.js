// A student's programs, kept in the browser: one for each contest and language.

import { siteStorage } from "../../lib/storage.js";

const PREFIX = "labyrinth-draft:";
const MAX_EARLIER = 10;

export class Draft {
  #name;
  #earlierName;

  /**
   * @param {string} contest It is empty for practice.
   * @param {string} language
   */
  constructor(contest, language) {
    this.#name = PREFIX + JSON.stringify([contest, language]);
    this.#earlierName = `${this.#name}:earlier`;
  }

  /** @returns {string | null} It is null until the student has changed something. */
  get text() {
    return siteStorage.get(this.#name);
  }

  /** @returns {string[]} The texts that were replaced as a whole, the latest first. */
  get earlier() {
    return JSON.parse(siteStorage.get(this.#earlierName) ?? "[]");
  }

  /** @type {(text: string) => boolean} It returns false if the text will not outlast the page. */
  save(text) {
    siteStorage.set(this.#name, text);
    try {
      return localStorage.getItem(this.#name) === text;
    } catch {
      return false;
    }
  }

  /** @param {string} text It is about to be replaced. */
  keep(text) {
    this.#setEarlier([text, ...this.earlier]);
  }

  /**
   * Returns the text that was replaced last. The current text joins the earlier ones as the oldest, so
   * that undoing often enough brings it back.
   * @type {(current: string) => string}
   */
  undo(current) {
    const [latest = current, ...others] = this.earlier.filter((text) => text !== current);
    this.#setEarlier([...others, current]);
    return latest;
  }

  /** @param {string[]} texts */
  #setEarlier(texts) {
    siteStorage.set(this.#earlierName, JSON.stringify([...new Set(texts)].slice(0, MAX_EARLIER)));
  }
}

/** @returns {void} */
export function removeAllDrafts() {
  try {
    for (const name of Object.keys(localStorage)) if (name.startsWith(PREFIX)) siteStorage.remove(name);
  } catch {
    // The storage is blocked, so it holds no draft.
  }
}
