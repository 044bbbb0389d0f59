// The dialog that adds a player, or changes one.

import { find } from "../../lib/dom.js";
import { readFields } from "../../lib/forms.js";
import { announce, closeAfter, confirmed, openDialog } from "../dialogs.js";
import { Ticks } from "../parts.js";
import { remove, send } from "../requests.js";
import { dropKeysOf, keepKeys, renameKeyHolder, replaceKeys } from "./new-keys.js";

/** @import { Group, Person } from "../types.d.ts" */

export class PlayerEditor {
  #dialog = find("player-dialog", HTMLDialogElement);
  #form = find("player", HTMLFormElement);
  #isDisabled = find("disabled", HTMLInputElement);
  #groups = new Ticks("player-groups");
  /** @type {Person | undefined} It is undefined while a new player is being added. */
  #player;

  /** @param {() => void} onChange */
  constructor(onChange) {
    /** @type {(id: string, action: () => Promise<boolean>) => void} */
    const on = (id, action) => closeAfter(find(id, HTMLButtonElement), action, onChange);
    closeAfter(this.#form, () => this.#save(), onChange);
    on("remove-player", () => this.#remove());
    on("replace-key", () => replaceKeys({ players: [this.#name] }, this.#label));
    on("cancel-player", async () => true);
  }

  /** @type {(groups: Group[], player?: Person) => void} */
  open(groups, player) {
    this.#player = player;
    this.#form.reset();
    /** @type {Record<string, unknown>} */
    const values = { ...(player ?? { name: `player-${Math.floor(1e5 + 9e5 * Math.random())}` }) };
    for (const field of this.#form.querySelectorAll("input"))
      if (field.name) field.value = String(values[field.name] ?? "");
    this.#isDisabled.checked = player?.disabled ?? false;
    this.#groups.offer(
      groups.map(({ name }) => name),
      player?.groups ?? [],
    );
    find("player-title", HTMLElement).textContent = player ? this.#label : "Add a player";
    find("existing-player", HTMLElement).hidden = !player;
    openDialog(this.#dialog);
  }

  get #name() {
    return this.#player?.name ?? "";
  }

  get #label() {
    return this.#player?.full_name ?? this.#name;
  }

  /** @returns {Promise<boolean>} */
  async #save() {
    const added = find("new-group", HTMLInputElement).value.trim();
    const fields = readFields(this.#form);
    const body = { ...fields, groups: [...this.#groups.ticked, ...(added ? [added] : [])] };
    if (this.#player) {
      const cleared = { full_name: null, email: null, student_id: null };
      const changes = { ...cleared, ...body, disabled: this.#isDisabled.checked };
      /** @type {Person} */
      const saved = await send("PATCH", `/v1/players/${this.#name}`, changes);
      renameKeyHolder(this.#name, saved);
      announce(`${saved.full_name ?? saved.name} is saved.`);
    } else {
      /** @type {{name: string, key: string}} */
      const { name, key } = await send("POST", "/v1/players", body);
      const full_name = fields.full_name ? String(fields.full_name) : null;
      keepKeys(full_name ?? name, [{ name, full_name, key }]);
      announce(`${full_name ?? name} is added.`);
    }
    return true;
  }

  /** @returns {Promise<boolean>} */
  async #remove() {
    const isAgreed = await confirmed({
      title: `Remove ${this.#label}?`,
      text: [
        "Their games, programs and marks go too. This cannot be undone. To keep them, disable the player instead.",
      ],
      action: "Remove the player",
      isDangerous: true,
    });
    if (!isAgreed) return false;
    await remove(`/v1/players/${this.#name}?force=true`);
    dropKeysOf([this.#name]);
    announce(`${this.#label} is removed.`);
    return true;
  }
}
