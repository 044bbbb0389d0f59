// The keys that were made in this tab. The server shows a key only once, so the tab keeps every set.

import { download, find, make } from "../../lib/dom.js";
import { adminKey, signInLink } from "../../lib/keys.js";
import { patch } from "../../lib/patch.js";
import { count } from "../../lib/words.js";
import { announce, confirmed } from "../dialogs.js";
import { onRowButton, rowButton, twoLines } from "../parts.js";
import { send } from "../requests.js";
import { setUpSlips, showSlips } from "./slips.js";

/** @import { KeyHolder, Person } from "../types.d.ts" */
/**
 * @typedef {object} KeySet
 * @property {string} title Whose keys they are.
 * @property {KeyHolder[]} holders Those whose key here still works.
 * @property {number} made How many keys the set had at first.
 * @property {string} [csv]
 */

const STORED_AS = "new keys";

/** @returns {KeySet[]} Newest first. */
function load() {
  return JSON.parse(adminKey.storage.get(STORED_AS) ?? "[]");
}

/** @param {KeySet[]} sets */
function store(sets) {
  adminKey.storage.set(STORED_AS, JSON.stringify(sets));
  patch(find("key-sets", HTMLElement), sets.map(entry));
  find("new-keys", HTMLElement).hidden = sets.length === 0;
}

/** @returns {boolean} */
export function hasNewKeys() {
  return load().length > 0;
}

/** @returns {void} */
export function setUpNewKeys() {
  setUpSlips();
  store(load());
  /** @type {(index: string) => KeySet} */
  const set = (index) => load()[Number(index)];
  onRowButton("key-sets", {
    Download: async (index) => saveFile(set(index)),
    "Print slips": (index) => showSlips(set(index).holders),
    Discard: async (index) => {
      const text = ["The keys go on working, but this page cannot show them again."];
      if (await confirmed({ title: "Discard these keys?", text, action: "Discard" }))
        store(load().toSpliced(Number(index), 1));
    },
  });
}

/** @type {(set: KeySet, index: number) => HTMLElement} */
function entry({ title, holders, made, csv }, index) {
  const outdated = made - holders.length;
  const label = twoLines(
    make("strong", {}, title),
    count(holders.length, "key"),
    outdated > 0 && `${outdated} more in the file no longer work${outdated === 1 ? "s" : ""}`,
  );
  if (holders.length === 1) label.append(make("code", {}, signInLink(holders[0].key)));
  /** @type {(text: string, style?: string) => HTMLElement} */
  const button = (text, style) => rowButton(text, `(${title})`, String(index), style);
  const buttons = [
    button("Print slips", "primary"),
    ...(csv ? [button("Download")] : []),
    button("Discard", "ghost"),
  ];
  return make("li", {}, label, ...buttons);
}

/** @type {(set: KeySet) => void} */
function saveFile({ title, csv = "" }) {
  download(`${title.replace(/\.\w+$/, "")}-keys.csv`, new Blob([csv], { type: "text/csv" }));
}

/**
 * Several keys are also saved as a file without asking, as the tab may be closed by mistake.
 * @type {(title: string, players: KeyHolder[], csv?: string) => void}
 */
export function keepKeys(title, players, csv) {
  const holders = players.map(({ name, full_name, key }) => ({ name, full_name, key }));
  const set = { title, holders, made: holders.length, csv };
  dropKeysOf(holders.map(({ name }) => name));
  store([set, ...load()]);
  if (csv && holders.length > 1) saveFile(set);
  find("new-keys", HTMLElement).scrollIntoView({ block: "nearest" });
}

/** @type {(names: string[]) => void} */
export function dropKeysOf(names) {
  const gone = new Set(names);
  const sets = load().map((set) => ({ ...set, holders: set.holders.filter(({ name }) => !gone.has(name)) }));
  store(sets.filter(({ holders }) => holders.length > 0));
}

/**
 * A slip should show a name as it was corrected.
 * @type {(oldName: string, player: Person) => void}
 */
export function renameKeyHolder(oldName, { name, full_name }) {
  const sets = load();
  for (const holder of sets.flatMap(({ holders }) => holders))
    if (holder.name === oldName) Object.assign(holder, { name, full_name });
  store(sets);
}

/**
 * @param {{group: string} | {players: string[]}} whose
 * @param {string} title
 * @returns {Promise<void>}
 */
export async function makeKeys(whose, title) {
  /** @type {{players: KeyHolder[], csv: string}} */
  const { players, csv } = await send("POST", "/v1/keys", whose);
  keepKeys(title, players, csv);
}

/**
 * @param {{group: string} | {players: string[]}} whose
 * @param {string} who What the question calls them.
 * @returns {Promise<boolean>} Whether the host agreed.
 */
export async function replaceKeys(whose, who) {
  const isOne = "players" in whose && whose.players.length === 1;
  const isAgreed = await confirmed({
    title: `${isOne ? "A new key" : "New keys"} for ${who}?`,
    text: ["An old key stops working at once, and so does its sign-in link. Games and marks stay."],
    action: isOne ? "Make a new key" : "Make new keys",
  });
  if (!isAgreed) return false;
  await makeKeys(whose, "group" in whose ? whose.group : who);
  announce(`${isOne ? "The new key is" : "The new keys are"} at the top of the page.`);
  return true;
}
