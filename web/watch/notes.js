// What the player wrote with their moves. A note stays up until the next one.

import { find, setText } from "../lib/dom.js";
import { withoutEscapes } from "../lib/words.js";

/** @import { Note } from "../lib/types.d.ts" */

export class NotesPanel {
  #text = find("note", HTMLElement);
  #previous = find("previous-note", HTMLButtonElement);
  #next = find("next-note", HTMLButtonElement);
  /** @type {Note | undefined} */
  #earlier;
  /** @type {Note | undefined} */
  #later;

  /** @param {(turn: number) => void} jumpTo */
  constructor(jumpTo) {
    this.#previous.addEventListener("click", () => this.#earlier && jumpTo(this.#earlier.turn));
    this.#next.addEventListener("click", () => this.#later && jumpTo(this.#later.turn));
  }

  /** @type {(notes: Note[], turn: number) => void} */
  show(notes, turn) {
    find("notes", HTMLElement).hidden = notes.length === 0;
    const index = notes.findLastIndex((note) => note.turn <= turn);
    const note = index < 0 ? undefined : notes[index];
    find("note-title", HTMLElement).textContent = note ? `Note of turn ${note.turn}` : "No note yet";
    setText(this.#text, withoutEscapes(note?.text ?? ""));
    this.#earlier = note?.turn === turn ? notes[index - 1] : note;
    this.#later = notes[index + 1];
    // A button that is `disabled` would lose the keyboard's focus.
    this.#previous.ariaDisabled = String(!this.#earlier);
    this.#next.ariaDisabled = String(!this.#later);
  }
}
