// Importing a class list, and the players that there are.

import { request } from "../lib/api.js";
import { download, find } from "../lib/dom.js";
import { acceptDrops, onAction } from "../lib/forms.js";
import { getAll } from "../lib/refresh.js";
import { fillRows } from "../lib/table.js";
import { count } from "../lib/words.js";

/** @import { Person } from "../lib/types.d.ts" */

/**
 * @param {string} key
 * @param {(groups: string[]) => void} onGroups Called with the players' groups, and after each import.
 * @returns {Promise<void>}
 */
export async function setUpPlayers(key, onGroups) {
  const form = find("import", HTMLFormElement);
  const picker = find("class-list", HTMLInputElement);
  const saveAgain = find("download-keys", HTMLButtonElement);
  const status = find("imported", HTMLElement);

  /** @returns {Promise<void>} */
  async function listPlayers() {
    /** @type {Person[]} */
    const players = await getAll("/v1/players", "players", key);
    find("player-count", HTMLElement).textContent = count(players.length, "player");
    const rows = players.map(({ name, full_name, group }) => [name, full_name ?? "", group ?? ""]);
    fillRows("player-rows", rows);
    onGroups([...new Set(players.flatMap(({ group }) => group ?? []))].sort());
  }

  acceptDrops(find("class-drop", HTMLElement), picker);
  onAction(form, async () => {
    const [file] = picker.files ?? [];
    const keys = await (await request("/v1/imports", { body: file, key })).blob();
    const name = `${file.name.replace(/\.\w+$/, "")}-keys.csv`;
    // The server cannot show these keys again, so they are saved without asking.
    saveAgain.onclick = () => download(name, keys);
    saveAgain.hidden = false;
    saveAgain.click();
    status.textContent = `Imported. The new keys are in ${name}, among your downloads. Keep it: the server cannot show them again.`;
    form.reset();
    await listPlayers();
  });
  await listPlayers();
}
