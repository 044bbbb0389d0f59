// The banners that appear over the board for a moment, when the alarm starts and when a game is won.
// The verdict says the same in words, so screen readers skip them.

import { make } from "../lib/dom.js";
import { count } from "../lib/words.js";

/** @import { GameHistory } from "../lib/game-history.js" */

const CONFETTI = 60;

/** @type {(board: HTMLElement, history: GameHistory) => void} Shows the banner for the board's new mood. */
export function fanfare(board, { rules, lastTurn }) {
  board.querySelector(".fanfare")?.remove();
  if (board.dataset.mood === "alarm") {
    board.append(banner("Alarm!", `Get back to T within ${count(rules.alarm ?? 0, "move")}`));
  } else if (board.dataset.mood === "won") {
    const title = rules.mode === "escape" ? "Escaped!" : "All covered!";
    board.append(banner(title, `in ${count(lastTurn, "move")}`, ...Array.from({ length: CONFETTI }, scrap)));
  }
}

/** @type {(title: string, detail: string, ...decoration: Node[]) => HTMLElement} */
function banner(title, detail, ...decoration) {
  const words = make("p", {}, make("strong", {}, title), ` ${detail}`);
  return make("div", { class: "fanfare", "aria-hidden": "true" }, ...decoration, words);
}

/** @returns {HTMLElement} A scrap of confetti, which the style sheet throws from the middle. */
function scrap() {
  const element = make("i", {});
  for (const name of ["angle", "reach", "hue"]) element.style.setProperty(`--${name}`, String(Math.random()));
  return element;
}
