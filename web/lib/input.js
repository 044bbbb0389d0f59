// Keys, buttons and swipes, as directions.

import { find } from "./dom.js";
import { rememberField } from "./storage.js";

/** @import { Direction } from "./types.d.ts" */

/** @type {Record<string, Direction | undefined>} */
const KEYS = {
  ArrowUp: "UP",
  ArrowDown: "DOWN",
  ArrowLeft: "LEFT",
  ArrowRight: "RIGHT",
  KeyW: "UP",
  KeyS: "DOWN",
  KeyA: "LEFT",
  KeyD: "RIGHT",
};
const MIN_SWIPE = 24;
const MAX_SWIPE_MS = 1000;
const DOUBLE_TAP_MS = 700;

/**
 * WASD goes by where the keys are, so that it works on every layout.
 * @type {(event: KeyboardEvent) => Direction | undefined}
 */
export function directionOf(event) {
  return event.ctrlKey || event.metaKey || event.altKey ? undefined : (KEYS[event.key] ?? KEYS[event.code]);
}

/** @type {(board: HTMLElement, move: (direction: Direction) => void) => void} */
export function onDirection(board, move) {
  onKeys(move);
  onSwipes(board, move);
  for (const button of document.querySelectorAll("button[data-direction]")) {
    const direction = /** @type {Direction} */ (button.getAttribute("data-direction"));
    button.addEventListener("click", () => move(direction));
  }
}

/**
 * Makes the page ignore the pointer for as long as a double tap or click lasts.
 * @returns {void}
 */
export function ignoreDoubleTap() {
  document.body.classList.add("untouchable");
  setTimeout(() => document.body.classList.remove("untouchable"), DOUBLE_TAP_MS);
}

/** @type {(move: (direction: Direction) => void) => void} */
function onKeys(move) {
  // The arrow keys belong to a dropdown that the player has clicked or tabbed to, until they choose
  // from it with the pointer.
  /** @type {"pointer" | "keyboard" | undefined} */
  let reachedBy;
  addEventListener("pointerdown", () => (reachedBy = "pointer"));
  addEventListener("change", ({ target }) => {
    if (reachedBy === "pointer" && target instanceof HTMLSelectElement) reachedBy = undefined;
  });
  addEventListener("keydown", (event) => {
    const target = event.target instanceof Element ? event.target : document.body;
    const isInList = reachedBy !== undefined && target.matches("select, pre");
    reachedBy = event.key === "Tab" || isInList ? "keyboard" : undefined;
    if (event.repeat && event.key === "Enter" && target.matches("button")) event.preventDefault();
    const direction = directionOf(event);
    if (!direction || isInList || target.matches("form *")) return;
    event.preventDefault();
    // A key that is held down would run into the next wall.
    if (!event.repeat) move(direction);
  });
}

/**
 * A vertical swipe looks just like scrolling, so a checkbox says which of the two it is.
 * @type {(board: HTMLElement, move: (direction: Direction) => void) => void}
 */
function onSwipes(board, move) {
  const vertical = find("swipe", HTMLInputElement);
  rememberField(vertical);
  /** @type {PointerEvent | undefined} */
  let start;
  board.addEventListener("pointerdown", (event) => {
    start = event.button === 0 && event.isPrimary ? event : undefined;
    if (start) board.setPointerCapture(event.pointerId);
  });
  board.addEventListener("pointercancel", () => (start = undefined));
  board.addEventListener("pointerup", (end) => {
    if (!start) return;
    const [right, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
    const isSwipe = Math.hypot(right, down) >= MIN_SWIPE && end.timeStamp - start.timeStamp < MAX_SWIPE_MS;
    start = undefined;
    if (!isSwipe) return;
    if (Math.abs(right) > 2 * Math.abs(down)) move(right > 0 ? "RIGHT" : "LEFT");
    else if (Math.abs(down) > 2 * Math.abs(right) && vertical.checked) move(down > 0 ? "DOWN" : "UP");
  });
}
