// The form for a new game.

import { withAccessKey } from "../lib/access-key.js";
import { call } from "../lib/api.js";
import { showCurl } from "./curl.js";
import { find } from "../lib/dom.js";
import { listedMaze, listMazes, readMap } from "../lib/maps.js";
import { rememberField } from "../lib/storage.js";

/** @import { State } from "../lib/types.d.ts" */

export const form = find("setup", HTMLFormElement);
const [source, mode, walls] = ["source", "mode", "walls"].map((id) => find(id, HTMLSelectElement));
const [rows, cols, seed, fuel] = ["rows", "cols", "seed", "chosen-fuel"].map((id) =>
  find(id, HTMLInputElement),
);
const layout = find("layout", HTMLTextAreaElement);
const choices = [source, mode, walls, rows, cols, seed, fuel];

/** @returns {Promise<void>} */
export async function fillForm() {
  await listMazes(source);
  source.selectedIndex = 0;
  [...choices, layout].forEach(rememberField);
  source.addEventListener("change", showFields);
  showFields();
}

/** @returns {void} Goes back to the default maze. A pasted map stays, since it may be the only copy. */
export function resetForm() {
  for (const field of choices) {
    if (field instanceof HTMLSelectElement) field.selectedIndex = 0;
    else field.value = "";
    field.dispatchEvent(new Event("change"));
  }
}

/** @type {(text: string, inMode: string) => void} */
export function pasteMap(text, inMode) {
  [source.value, layout.value, mode.value, fuel.value] = ["layout", text, inMode, ""];
  for (const field of [source, layout, mode, fuel]) field.dispatchEvent(new Event("change"));
}

/** @returns {Promise<State>} */
export async function createChosenGame() {
  const options = {
    mode: mode.value,
    fuel: numberIn(fuel),
    walls: walls.value === "block" ? "block" : undefined,
  };
  if (source.value !== "layout") {
    const recipe = { rows: numberIn(rows), cols: numberIn(cols), seed: seed.value || undefined };
    return createGame({ ...listedMaze(source.value, recipe), ...options });
  }
  // The server would give a pasted map 1,200 fuel however large it is, and ignore its own in coverage.
  const pasted = await readMap(layout.value);
  return createGame({
    layout: layout.value,
    ...options,
    fuel: options.fuel ?? pasted.fuel ?? pasted.fuel_needed,
  });
}

/** @type {(body: object) => Promise<State>} */
function createGame(body) {
  return withAccessKey((key) => {
    showCurl("/v1/sessions", body, key);
    return call("/v1/sessions", body, key);
  });
}

/** @returns {void} */
function showFields() {
  find("description", HTMLElement).textContent = source.selectedOptions[0].title;
  find("pasted", HTMLElement).hidden = source.value !== "layout";
  // A hidden field must be disabled too, or a bad value in it would hold up the form.
  const recipe = find("recipe", HTMLFieldSetElement);
  recipe.hidden = recipe.disabled = !source.value.startsWith("generator:");
}

/** @type {(field: HTMLInputElement) => number | undefined} */
function numberIn(field) {
  return field.value ? field.valueAsNumber : undefined;
}
