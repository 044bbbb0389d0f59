// Asking the host before a step that cannot be undone, and saying what was done.

import { find, make, showProblem } from "../lib/dom.js";
import { onAction } from "../lib/forms.js";

const ANNOUNCEMENT_MS = 8000;

let announcementTimer = 0;

/** @type {(text: string) => void} */
export function announce(text) {
  const line = find("done", HTMLElement);
  line.textContent = text;
  clearTimeout(announcementTimer);
  announcementTimer = window.setTimeout(() => (line.textContent = ""), ANNOUNCEMENT_MS);
}

/**
 * While a dialog is open, problems show inside it, as the page behind it is covered.
 * @type {(dialog: HTMLDialogElement) => Promise<string>} Gives the value of the button that closed it.
 */
export function openDialog(dialog) {
  const placeProblems = () => {
    const problem = find("problem", HTMLElement);
    const top = [...document.querySelectorAll("dialog[open]")].at(-1);
    if (top) top.prepend(problem);
    else document.querySelector("main")?.before(problem);
  };
  showProblem();
  dialog.returnValue = "";
  dialog.showModal();
  placeProblems();
  return new Promise((resolve) => {
    const onClose = () => {
      placeProblems();
      resolve(dialog.returnValue);
    };
    dialog.addEventListener("close", onClose, { once: true });
  });
}

/**
 * @param {HTMLFormElement | HTMLButtonElement} control A form or a button inside a dialog.
 * @param {() => Promise<boolean>} action Answers whether the dialog has done its job, and may close.
 * @param {() => void} onClosed
 * @returns {void}
 */
export function closeAfter(control, action, onClosed) {
  onAction(control, async () => {
    if (!(await action())) return;
    control.closest("dialog")?.close();
    onClosed();
  });
}

/**
 * @param {object} question
 * @param {string} question.title
 * @param {(string | string[] | false)[]} question.text Paragraphs and lists. What is false is left out.
 * @param {string} question.action The label of the button that agrees.
 * @param {boolean} [question.isDangerous]
 * @returns {Promise<boolean>}
 */
export async function confirmed({ title, text, action, isDangerous = false }) {
  const parts = text.flatMap((part) =>
    part ? [typeof part === "string" ? make("p", {}, part) : list(part)] : [],
  );
  find("question-title", HTMLElement).textContent = title;
  find("question-text", HTMLElement).replaceChildren(...parts);
  Object.assign(find("question-action", HTMLElement), {
    textContent: action,
    className: isDangerous ? "danger" : "primary",
  });
  return (await openDialog(find("question", HTMLDialogElement))) === "yes";
}

/**
 * A long list scrolls, so it can take the keyboard's focus.
 * @type {(items: string[]) => HTMLElement}
 */
export function list(items) {
  const element = make("ul", { class: "names" }, ...items.map((item) => make("li", {}, item)));
  if (items.length > 5) element.tabIndex = 0;
  return element;
}
