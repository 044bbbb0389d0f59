// Reading forms, running their actions, and taking dropped files.

import { showProblem } from "./dom.js";

/**
 * The filled-in fields as a request's body: numbers, ticks and local times as the API takes them.
 * @type {(form: HTMLFormElement) => Record<string, unknown>}
 */
export function readFields(form) {
  /** @type {Record<string, (text: string) => unknown>} */
  const readers = {
    number: Number,
    checkbox: () => true,
    "datetime-local": (text) => new Date(text).toISOString(),
  };
  const entries = [...new FormData(form)].flatMap(([name, value]) => {
    const text = String(value).trim();
    const type = form.querySelector(`[name="${name}"]`)?.getAttribute("type") ?? "";
    return text ? [[name, readers[type]?.(text) ?? text]] : [];
  });
  return Object.fromEntries(entries);
}

/**
 * Runs `action` when a form is sent or a button pressed, never twice at once, and shows its failure.
 * @type {(control: HTMLFormElement | HTMLButtonElement, action: () => Promise<unknown>) => void}
 */
export function onAction(control, action) {
  control.addEventListener(control instanceof HTMLFormElement ? "submit" : "click", async (event) => {
    event.preventDefault();
    if (control.ariaBusy === "true") return;
    control.ariaBusy = "true";
    showProblem();
    await action().catch(showProblem);
    control.ariaBusy = "false";
  });
}

/**
 * Makes files dropped on `area` count as chosen in `input`.
 * @type {(area: HTMLElement, input: HTMLInputElement) => void}
 */
export function acceptDrops(area, input) {
  area.addEventListener("dragover", (event) => {
    event.preventDefault();
    area.classList.add("hovered");
  });
  area.addEventListener("dragleave", () => area.classList.remove("hovered"));
  area.addEventListener("drop", (event) => {
    event.preventDefault();
    area.classList.remove("hovered");
    if (!event.dataTransfer?.files.length) return;
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change"));
  });
}
