// The maze files that the host has chosen for a new contest.

import { Problem } from "../../lib/api.js";
import { find, make, showProblem } from "../../lib/dom.js";
import { acceptDrops } from "../../lib/forms.js";
import { send } from "../requests.js";

const MAX_MAZES = 200;
const MAX_BYTES = 8 << 20;

export class MazeFiles {
  #picker = find("maze-files", HTMLInputElement);
  /** @type {File[]} In the order of play. */
  #files = [];
  #onChange;

  /** @param {(hasFiles: boolean) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    acceptDrops(find("maze-drop", HTMLElement), this.#picker);
    this.#picker.addEventListener("change", () => this.#addChosen());
  }

  /** @returns {Promise<{name: string, text: string}[]>} */
  async layouts() {
    const layouts = [];
    for (const file of this.#files) layouts.push({ name: file.name, text: await mapText(file) });
    return layouts;
  }

  /** A file that is chosen again, as after mending it, keeps its place. */
  #addChosen() {
    const byName = new Intl.Collator(undefined, { numeric: true });
    const added = [...(this.#picker.files ?? [])].sort((a, b) => byName.compare(a.name, b.name));
    this.#picker.value = "";
    const all = [...new Map([...this.#files, ...added].map((file) => [file.name, file])).values()];
    if (all.length > MAX_MAZES || all.reduce((bytes, file) => bytes + file.size, 0) > MAX_BYTES)
      return showProblem(`A contest takes at most ${MAX_MAZES} mazes, and ${MAX_BYTES >> 20} MiB in all.`);
    showProblem();
    this.#set(all);
  }

  /** @param {File[]} files */
  #set(files) {
    this.#files = files;
    const items = files.map((file) => {
      const remove = make(
        "button",
        { type: "button", class: "ghost small", "aria-label": `Remove ${file.name}` },
        "×",
      );
      remove.addEventListener("click", () => {
        this.#set(files.filter((other) => other !== file));
        this.#picker.focus();
      });
      return make("li", {}, file.name, remove);
    });
    find("mazes", HTMLElement).replaceChildren(...items);
    this.#onChange(files.length > 0);
  }
}

/**
 * JSON carries only text, so the server's reader converts a binary file, or one in another encoding.
 * @type {(file: File) => Promise<string>}
 */
async function mapText(file) {
  if (file.size === 0) throw new Error(`${file.name} is empty, or a folder.`);
  try {
    const text = await file.text();
    if (!/[^\P{Cc}\t\r\n]|\ufffd/u.test(text)) return text;
    /** @type {{text: string}} */
    const checked = await send("POST", "/v1/maps/check", file);
    return checked.text;
  } catch (error) {
    if (error instanceof Problem) throw new Error(`${file.name}: ${error.message}`, { cause: error });
    if (!(error instanceof DOMException)) throw error;
    const advice = "It is a folder, or has changed since you chose it. Choose the file again.";
    throw new Error(`${file.name} cannot be read. ${advice}`, { cause: error });
  }
}
