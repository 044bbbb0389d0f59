// The form that makes a contest.

import { Problem, request, requestJson } from "../lib/api.js";
import { find, make, showProblem } from "../lib/dom.js";
import { acceptDrops, onAction, readFields } from "../lib/forms.js";
import { get } from "../lib/refresh.js";

/** @import { Named } from "../lib/types.d.ts" */

const MAX_MAZES = 200;
const MAX_BYTES = 8 << 20;

const form = find("create", HTMLFormElement);
const picker = find("maze-files", HTMLInputElement);
/** @type {File[]} In the order of play. */
let files = [];

/** @type {(key: string) => Promise<void>} */
export async function setUpCreating(key) {
  find("zone", HTMLElement).textContent =
    `Times are in your zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone}.`;
  acceptDrops(find("maze-drop", HTMLElement), picker);
  picker.addEventListener("change", addFiles);
  onAction(form, () => create(key));
  /** @type {{generators: Named[]}} */
  const { generators } = await get("/v1/maps", key);
  find("generator", HTMLElement).append(...generators.map(({ name }) => make("option", {}, name)));
}

/** @type {(groups: string[]) => void} */
export function offerGroups(groups) {
  const ticked = tickedGroups();
  const boxes = groups.map((value) => {
    const box = Object.assign(make("input", { type: "checkbox", value }), {
      checked: ticked.includes(value),
    });
    return make("label", { class: "check" }, box, value);
  });
  find("group-boxes", HTMLElement).replaceChildren(...boxes);
  find("groups", HTMLElement).hidden = groups.length === 0;
}

/** @returns {string[]} */
function tickedGroups() {
  const boxes = [...find("groups", HTMLElement).querySelectorAll("input")];
  return boxes.filter((box) => box.checked).map((box) => box.value);
}

/** A file that is chosen again, as after mending it, keeps its place. */
function addFiles() {
  const byName = new Intl.Collator(undefined, { numeric: true });
  const added = [...(picker.files ?? [])].sort((a, b) => byName.compare(a.name, b.name));
  picker.value = "";
  const all = [...new Map([...files, ...added].map((file) => [file.name, file])).values()];
  if (all.length > MAX_MAZES || all.reduce((bytes, file) => bytes + file.size, 0) > MAX_BYTES)
    return showProblem(`A contest takes at most ${MAX_MAZES} mazes, and ${MAX_BYTES >> 20} MiB in all.`);
  showProblem();
  setFiles(all);
}

/** @type {(chosen: File[]) => void} */
function setFiles(chosen) {
  files = chosen;
  const items = files.map((file) => {
    const remove = make("button", { type: "button", "aria-label": `Remove ${file.name}` }, "×");
    remove.addEventListener("click", () => {
      setFiles(files.filter((other) => other !== file));
      picker.focus();
    });
    return make("li", {}, file.name, remove);
  });
  find("mazes", HTMLElement).replaceChildren(...items);
  // The fields of a disabled set are neither checked nor sent.
  Object.assign(find("generated", HTMLFieldSetElement), {
    disabled: files.length > 0,
    hidden: files.length > 0,
  });
}

/** @type {(key: string) => Promise<void>} */
async function create(key) {
  const body = readFields(form);
  const layouts = [];
  for (const file of files) layouts.push({ name: file.name, text: await mapText(file, key) });
  if (layouts.length > 0) body.layouts = layouts;
  if (tickedGroups().length > 0) body.groups = tickedGroups();
  await request("/v1/contests", { body, key });
  location.search = `?contest=${body.name}`;
}

/**
 * JSON carries only text, so the server's reader converts a binary file, or one in another encoding.
 * @type {(file: File, key: string) => Promise<string>}
 */
async function mapText(file, key) {
  if (file.size === 0) throw new Error(`${file.name} is empty, or a folder.`);
  try {
    const text = await file.text();
    if (!/[^\P{Cc}\t\r\n]|\ufffd/u.test(text)) return text;
    /** @type {{text: string}} */
    const checked = await requestJson("/v1/maps/check", { body: file, key });
    return checked.text;
  } catch (error) {
    if (error instanceof Problem) throw new Error(`${file.name}: ${error.message}`, { cause: error });
    if (!(error instanceof DOMException)) throw error;
    const advice = "It is a folder, or has changed since you chose it. Choose the file again.";
    throw new Error(`${file.name} cannot be read. ${advice}`, { cause: error });
  }
}
