// Keys, buttons and swipes, as directions.

/** @import { Direction } from "./types.d.ts" */

/** @type {Record<string, Direction | undefined>} */
const KEYS = {
  arrowup: "UP",
  arrowdown: "DOWN",
  arrowleft: "LEFT",
  arrowright: "RIGHT",
  w: "UP",
  s: "DOWN",
  a: "LEFT",
  d: "RIGHT",
};
const MIN_SWIPE = 24;

/** @type {(board: HTMLElement, move: (direction: Direction) => void) => void} */
export function onDirection(board, move) {
  addEventListener("keydown", (event) => {
    const direction = KEYS[event.key?.toLowerCase()];
    const isTyping =
      event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select, textarea");
    if (!direction || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // A key that is held down would run into the next wall.
    if (!event.repeat) move(direction);
  });

  for (const button of document.querySelectorAll("[data-direction]")) {
    button.addEventListener("click", () =>
      move(/** @type {Direction} */ (button.getAttribute("data-direction"))),
    );
  }

  /** @type {PointerEvent | undefined} */
  let start;
  board.classList.add("swipeable");
  board.addEventListener("pointerdown", (event) => {
    start = event;
    board.setPointerCapture(event.pointerId);
  });
  board.addEventListener("pointerup", (end) => {
    if (!start) return;
    const [right, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
    start = undefined;
    if (Math.hypot(right, down) < MIN_SWIPE) return;
    if (Math.abs(right) > Math.abs(down)) move(right > 0 ? "RIGHT" : "LEFT");
    else move(down > 0 ? "DOWN" : "UP");
  });
}
