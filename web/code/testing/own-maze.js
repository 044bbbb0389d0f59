// The student's own test: a generated maze, pasted map text, or a maze from the editor.

import { find, make } from "../../lib/dom.js";
import { tabStorage } from "../../lib/storage.js";

/** @import { Named } from "../../lib/types.d.ts" */
/** @import { Test } from "../types.d.ts" */

const STORED = "labyrinth-own-maze";

const dialog = find("maze-dialog", HTMLDialogElement);
const generator = find("generator", HTMLSelectElement);
const problem = find("maze-problem", HTMLElement);

/**
 * The maze that the editor linked to, as `#layout=…&mode=…`, or else the one that this tab had before.
 * @returns {{test?: Test, isLinked: boolean, mode: string | null}}
 */
export function earlierOwnMaze() {
  const link = new URLSearchParams(location.hash.slice(1));
  const layout = link.get("layout");
  if (layout !== null) {
    tabStorage.set(STORED, JSON.stringify(pastedTest(layout)));
    history.replaceState(null, "", location.pathname + location.search);
  }
  const test = JSON.parse(tabStorage.get(STORED) ?? "null") ?? undefined;
  return { test, isLinked: layout !== null, mode: link.get("mode") };
}

/**
 * @param {Named[]} generators
 * @param {(test: Test) => Promise<void>} use It is rejected if the maze cannot be played.
 * @returns {void}
 */
export function offerOwnMaze(generators, use) {
  generator.prepend(...generators.map(({ name }) => make("option", { value: name }, `Generated: ${name}`)));
  generator.selectedIndex = 0;
  showFields();
  generator.addEventListener("change", showFields);
  find("other-maze", HTMLElement).addEventListener("click", () => dialog.showModal());
  dialog.querySelector("[value=cancel]")?.addEventListener("click", () => dialog.close());
  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    problem.hidden = true;
    try {
      const test = generator.value ? generatedTest() : pastedTest(find("layout", HTMLTextAreaElement).value);
      await use(test);
      tabStorage.set(STORED, JSON.stringify(test));
      dialog.close();
    } catch (error) {
      Object.assign(problem, { hidden: false, textContent: error instanceof Error ? error.message : error });
    }
  });
}

/** @returns {Test} */
function generatedTest() {
  const [rows, cols] = ["rows", "cols"].map((id) => find(id, HTMLInputElement).valueAsNumber);
  // The page draws the seed, as the same maze is needed again for the verdict and for the next run.
  const seed = find("seed", HTMLInputElement).value || Math.random().toString(36).slice(2, 8);
  const description = `A ${rows}×${cols} maze of the generator “${generator.value}”, with the seed “${seed}”.`;
  return { name: "your maze", description, maze: { generator: generator.value, rows, cols, seed } };
}

/** @type {(layout: string) => Test} */
function pastedTest(layout) {
  return { name: "your maze", description: "The maze that you drew or pasted.", maze: { layout } };
}

/** @returns {void} */
function showFields() {
  for (const id of ["recipe", "pasted"]) {
    const fields = find(id, HTMLFieldSetElement);
    // A hidden field must be disabled too, or it would hold up the form.
    fields.hidden = fields.disabled = (id === "recipe") !== Boolean(generator.value);
  }
}
