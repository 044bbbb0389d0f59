// What several tabs of the host's page show.

import { find, make, showProblem } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { count, ending } from "../lib/words.js";

/** @import { ContestGame } from "../contest/types.d.ts" */
/** @import { Judges } from "./types.d.ts" */

const SPELLING = new Intl.Collator(undefined, { sensitivity: "accent" });
/** @type {Record<string, string>} */
const STATUS_SYMBOLS = { won: "✓", lost: "✗", playing: "●" };

/** @type {(player: {name: string, full_name: string | null}) => string} */
export function bothNames({ name, full_name }) {
  return full_name ? `${full_name} (${name})` : name;
}

/** @type {(text: string, tone?: string) => HTMLElement} */
export function tag(text, tone = "") {
  return make("span", { class: `badge ${tone}` }, text);
}

/**
 * A cell's main text, with a quieter line below it.
 * @type {(main: Node | string, ...details: (string | null | false)[]) => HTMLElement}
 */
export function twoLines(main, ...details) {
  return make(
    "div",
    { class: "two-lines" },
    main,
    " ",
    make("small", {}, details.filter(Boolean).join(" · ")),
  );
}

/** @type {(game: ContestGame) => HTMLElement} */
export function gameLink(game) {
  const title = `${game.status === "playing" ? "Live" : ending(game)}, ${count(game.moves, "move")}`;
  const attributes = { href: `/watch/${game.watch_id}`, class: game.status, title, "aria-label": title };
  return make("a", attributes, `${STATUS_SYMBOLS[game.status]} ${game.moves}`);
}

/** @type {(judges: Judges) => HTMLElement} */
export function judgesTag({ judges }) {
  return judges > 0 ? tag(`${count(judges, "judge")} alive`, "good") : tag("No judge is alive", "warn");
}

/**
 * A button for a table's row. Rows are patched in place, so `onRowButton` listens for them all.
 * @type {(text: string, subject: string, value: string, style?: string) => HTMLElement}
 */
export function rowButton(text, subject, value, style = "") {
  return make(
    "button",
    { type: "button", class: `small ${style}`, "aria-label": `${text} ${subject}`, name: text, value },
    text,
  );
}

/** @type {(id: string, actions: Record<string, (value: string) => Promise<unknown>>) => void} */
export function onRowButton(id, actions) {
  let isBusy = false;
  find(id, HTMLElement).addEventListener("click", async ({ target }) => {
    if (isBusy || !(target instanceof HTMLButtonElement && Object.hasOwn(actions, target.name))) return;
    isBusy = true;
    showProblem();
    await actions[target.name](target.value).catch(showProblem);
    isBusy = false;
  });
}

/** A set of checkboxes, for choosing several names. */
export class Ticks {
  #element;

  /** @param {string} id */
  constructor(id) {
    this.#element = find(id, HTMLElement);
  }

  /** @returns {string[]} */
  get ticked() {
    return [...this.#element.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
  }

  /** @type {(names: string[], ticked?: string[]) => void} */
  offer(names, ticked = this.ticked) {
    // A ticked name keeps its own spelling, and is not offered a second time in another letter case.
    const spelt = names.map((name) => ticked.find((own) => SPELLING.compare(own, name) === 0) ?? name);
    const all = [...new Set([...spelt, ...ticked])];
    patch(
      this.#element,
      all.map((value) =>
        make("label", { class: "check" }, make("input", { type: "checkbox", value }), value),
      ),
    );
    for (const box of this.#element.querySelectorAll("input")) box.checked = ticked.includes(box.value);
    this.#element.closest("fieldset")?.toggleAttribute("hidden", all.length === 0);
  }
}

/**
 * Gives a dropdown new options, and keeps the choice if it is still there.
 * @type {(select: HTMLSelectElement, options: [value: string, text: string][]) => void}
 */
export function offerOptions(select, options) {
  const chosen = options.some(([value]) => value === select.value) ? select.value : options[0][0];
  patch(
    select,
    options.map(([value, text]) => make("option", { value }, text)),
  );
  if (select.value !== chosen) select.value = chosen;
}

/** @type {(players: {name: string, full_name: string | null}[]) => [value: string, text: string][]} */
export function playerOptions(players) {
  /** @type {[string, string][]} */
  const options = players.map((player) => [player.name, bothNames(player)]);
  return options.sort((a, b) => a[1].localeCompare(b[1]));
}
