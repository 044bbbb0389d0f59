// The form for a new game.

import { call } from "./api.js";
import { find, make } from "./dom.js";
import { tabStorage } from "./storage.js";

/** @import { Named } from "./types.d.ts" */

const source = find("source", HTMLSelectElement);
const key = find("key", HTMLInputElement);

/** @returns {Promise<void>} */
export async function fillForm() {
  /** @type {{maps: Named[], generators: Named[]}} */
  const { maps, generators } = await call("/v1/maps");
  /** @type {(kind: string) => (each: Named) => HTMLOptionElement} */
  const option =
    (kind) =>
    ({ name, description }) =>
      make("option", { value: `${kind}:${name}`, title: description }, name);
  find("generators", HTMLElement).append(...generators.map(option("generator")));
  find("maps", HTMLElement).append(...maps.map(option("map")));
  source.selectedIndex = 0;
  source.addEventListener("change", showFields);
  showFields();
  key.value = tabStorage.get("key") ?? "";
  find("locked", HTMLElement).hidden = !key.value;
}

/** @returns {void} */
function showFields() {
  find("description", HTMLElement).textContent = source.selectedOptions[0].title;
  find("recipe", HTMLElement).hidden = !source.value.startsWith("generator:");
  find("pasted", HTMLElement).hidden = source.value !== "layout";
}

/** @returns {object} The body for `POST /v1/sessions`. */
export function chosenGame() {
  /** @type {(id: string) => string | undefined} */
  const field = (id) => find(id, HTMLInputElement).value || undefined;
  const mode = find("mode", HTMLSelectElement).value;
  const name = source.value.slice(source.value.indexOf(":") + 1);
  if (source.value === "layout") return { layout: find("layout", HTMLTextAreaElement).value, mode };
  if (source.value.startsWith("map:")) return { map: name, mode };
  const [rows, cols] = ["rows", "cols"].map((id) => Number(field(id)) || undefined);
  return { generator: name, rows, cols, seed: field("seed"), mode };
}

/** @returns {string} Kept for as long as the tab is open. */
export function accessKey() {
  tabStorage.set("key", key.value.trim());
  return key.value.trim();
}

/** @returns {Error} What to tell the player. */
export function askForKey() {
  find("locked", HTMLElement).hidden = false;
  key.focus();
  return new Error(
    key.value
      ? "That is not this server's access key."
      : "This server needs an access key. Enter it, then press Start.",
  );
}
