// The controls that correct how a class list or a gradebook is read: its columns and its encoding.

import { isOutage, Problem } from "../lib/api.js";
import { find, make } from "../lib/dom.js";
import { query, send } from "./requests.js";

/** @type {Record<string, string | undefined>} Advice for the refusals that these controls can mend. */
export const FORMAT_ADVICE = {
  list_columns: "Choose the columns that should be read.",
  list_encoding: "Choose the file's encoding.",
};

export class ListFormat {
  #columns = [...find("columns", HTMLElement).querySelectorAll("select")];
  #encoding = find("encoding", HTMLSelectElement);
  /** @type {Map<string, string>} The host's choices by field, with "" for none. The server finds the rest. */
  #chosen = new Map();

  constructor() {
    for (const select of this.#columns) {
      select.addEventListener("change", () => {
        if (select.selectedIndex === 0) this.#chosen.delete(select.name);
        else this.#chosen.set(select.name, select.value);
      });
    }
    // In another encoding the headings may read differently.
    this.#encoding.addEventListener("change", () => this.#chosen.clear());
  }

  /** @returns {Record<string, string | undefined>} The query parameters that say what was chosen. */
  get parameters() {
    const columns = [...this.#chosen].map(([field, heading]) => [`${field}_column`, heading]);
    return { ...Object.fromEntries(columns), encoding: this.#encoding.value || undefined };
  }

  reset() {
    this.#chosen.clear();
    this.#encoding.value = "";
  }

  /**
   * A file that cannot be read gives no headings and no error, since the request that uses it says why.
   * @type {(file: File) => Promise<string[]>}
   */
  async headingsOf(file) {
    const path = `/v1/imports/headings${query({ encoding: this.parameters.encoding })}`;
    try {
      /** @type {{headings: string[]}} */
      const { headings } = await send("POST", path, file);
      return headings;
    } catch (error) {
      if (error instanceof Problem && !isOutage(error)) return [];
      throw error;
    }
  }

  /**
   * @param {string[]} headings
   * @param {Record<string, string | undefined>} [used] By field, the headings that the server read, if it said.
   */
  offer(headings, used) {
    for (const select of this.#columns) {
      const heading = used ? (used[select.name] ?? "") : this.#chosen.get(select.name);
      const names = [...new Set(["", ...headings, heading ?? ""])];
      const options = names.map((value) => make("option", { value }, value || "none"));
      select.replaceChildren(make("option", { value: "" }, "automatic"), ...options);
      select.selectedIndex = heading === undefined ? 0 : 1 + names.indexOf(heading);
    }
  }
}
