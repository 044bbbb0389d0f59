// Turns the pages of a long table, so that a thousand students never mean a thousand rows.

import { find, make } from "../lib/dom.js";
import { count } from "../lib/words.js";

export class Pager {
  offset = 0;
  size = 50;
  #text = make("p", { class: "quiet" });
  #previous = make("button", { type: "button", class: "small push" }, "Previous");
  #next = make("button", { type: "button", class: "small" }, "Next");
  #noun;
  #onTurn;

  /**
   * @param {string} id The id of the element that holds the buttons.
   * @param {string} noun What one row is, such as "player".
   * @param {() => void} onTurn
   */
  constructor(id, noun, onTurn) {
    this.#noun = noun;
    this.#onTurn = onTurn;
    find(id, HTMLElement).append(this.#text, this.#previous, this.#next);
    this.#previous.addEventListener("click", () => this.#turnTo(this.offset - this.size));
    this.#next.addEventListener("click", () => this.#turnTo(this.offset + this.size));
    this.#previous.hidden = this.#next.hidden = true;
  }

  /** Goes back to the first page, as is needed when a filter has changed. */
  rewind = () => this.#turnTo(0);

  /** @param {number} total The rows of all pages. */
  show(total) {
    if (this.offset > 0 && this.offset >= total) return this.rewind();
    const end = Math.min(total, this.offset + this.size);
    const isPaged = total > this.size;
    this.#text.textContent = (isPaged ? `${this.offset + 1} to ${end} of ` : "") + count(total, this.#noun);
    Object.assign(this.#previous, { hidden: !isPaged, disabled: this.offset === 0 });
    Object.assign(this.#next, { hidden: !isPaged, disabled: end === total });
  }

  /**
   * Returns the current page of a list that has been loaded whole.
   * @template T
   * @param {T[]} rows
   * @returns {T[]}
   */
  pageOf(rows) {
    if (this.offset >= rows.length) this.offset = 0;
    this.show(rows.length);
    return rows.slice(this.offset, this.offset + this.size);
  }

  /** @param {number} offset */
  #turnTo(offset) {
    this.offset = Math.max(0, offset);
    this.#onTurn();
  }
}
