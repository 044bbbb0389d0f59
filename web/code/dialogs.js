// Questions that wait for an answer.

import { find } from "../lib/dom.js";

/**
 * Shows a dialog, and gives the value of the button that closed it. Escape gives an empty text.
 * @type {(id: string) => Promise<string>}
 */
export function ask(id) {
  const dialog = find(id, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }),
  );
}

/**
 * A button that is `disabled` would lose the keyboard's focus, so these are only marked as such.
 * @type {(button: HTMLButtonElement, action: () => unknown) => void}
 */
export function onPress(button, action) {
  button.addEventListener("click", () => button.ariaDisabled === "true" || action());
}
