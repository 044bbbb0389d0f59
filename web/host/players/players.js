// The tab with the roster, the groups and the import.

import { find, make } from "../../lib/dom.js";
import { patch } from "../../lib/patch.js";
import { fillRows } from "../../lib/table.js";
import { count } from "../../lib/words.js";
import { announce, confirmed } from "../dialogs.js";
import { Pager } from "../pager.js";
import { bothNames, offerOptions, onRowButton, rowButton, tag, twoLines } from "../parts.js";
import { query, read, readAll, send } from "../requests.js";
import { PlayerEditor } from "./editor.js";
import { Import } from "./import.js";
import { dropKeysOf, replaceKeys, setUpNewKeys } from "./new-keys.js";

/** @import { Tab } from "../tabs.js" */
/** @import { Group, Person } from "../types.d.ts" */

/** @type {Tab<undefined>} */
export const playersTab = { label: "Players", markup: "players/players.html", setUp };

/** @type {(refresh: () => void) => () => Promise<void>} */
function setUp(refresh) {
  const search = find("search", HTMLInputElement);
  const groupFilter = find("group-filter", HTMLSelectElement);
  const pager = new Pager("player-pages", "player", refresh);
  const editor = new PlayerEditor(refresh);
  /** @type {Person[]} */
  let players = [];
  /** @type {Group[]} */
  let groups = [];

  new Import(refresh);
  setUpNewKeys();
  for (const filter of [search, groupFilter]) filter.addEventListener("input", pager.rewind);
  find("add-player", HTMLElement).addEventListener("click", () => editor.open(groups));
  onRowButton("player-rows", {
    Edit: async (name) =>
      editor.open(
        groups,
        players.find((player) => player.name === name),
      ),
  });
  onRowButton("group-list", {
    "New keys": (group) => replaceKeys({ group }, `everybody in ${group}`),
    Erase: (group) => erase(group).then(refresh),
  });

  return async () => {
    groups = await readAll("/v1/groups", "groups");
    offerOptions(groupFilter, [
      ["", "All"],
      ...groups.map(({ name }) => /** @type {[string, string]} */ ([name, name])),
    ]);
    patch(find("group-list", HTMLElement), groups.map(groupEntry));
    find("no-groups", HTMLElement).hidden = groups.length > 0;
    const filters = { search: search.value.trim() || undefined, group: groupFilter.value || undefined };
    /** @type {{players: Person[], total: number}} */
    const page = await read(`/v1/players${query({ ...filters, limit: pager.size, offset: pager.offset })}`);
    players = page.players;
    fillRows("player-rows", players.map(rosterRow));
    pager.show(page.total);
  };
}

/** @type {(player: Person) => (Node | string)[]} */
function rosterRow({ name, full_name, email, student_id, groups, disabled }) {
  const label = make("span", {}, full_name ?? name, ...(disabled ? [" ", tag("disabled", "warn")] : []));
  return [
    twoLines(label, full_name && name),
    twoLines(email ?? "", student_id),
    groups.join(", "),
    rowButton("Edit", full_name ?? name, name),
  ];
}

/** @type {(group: Group) => HTMLElement} */
function groupEntry({ name, players }) {
  const buttons = [rowButton("New keys", `for ${name}`, name), rowButton("Erase", name, name, "danger")];
  return make("li", {}, twoLines(name, count(players, "player")), ...buttons);
}

/** @type {(group: string) => Promise<void>} */
async function erase(group) {
  /** @type {(dry_run: boolean) => Promise<{removed: Person[], kept: Person[]}>} */
  const removal = (dry_run) => send("DELETE", `/v1/groups${query({ name: group, dry_run })}`);
  const { removed, kept } = await removal(true);
  const isAgreed = await confirmed({
    title: `Erase ${group}?`,
    text: [
      removed.length > 0 &&
        `This removes ${count(removed.length, "player")} with their games, programs and marks. It cannot be undone, so download the marks first.`,
      removed.length > 0 && removed.map(bothNames),
      kept.length > 0 && "Those who are also in another group stay, and only leave this one:",
      kept.length > 0 && kept.map(bothNames),
    ],
    action: "Erase the group",
    isDangerous: true,
  });
  if (!isAgreed) return;
  const done = await removal(false);
  dropKeysOf(done.removed.map(({ name }) => name));
  announce(`${group} is erased, with ${count(done.removed.length, "player")}.`);
}
