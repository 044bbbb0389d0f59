// The page for drawing a maze. The server decides whether it can be won.

import { check, finalText, inWords, modeOf, textOf } from "./checking.js";
import { download, find, makeProblemDismissible, showProblem } from "../lib/dom.js";
import { Drawing, emptyRoom } from "./drawing.js";
import { walk } from "../lib/game-history.js";
import { acceptDrops } from "../lib/forms.js";
import { checkMap, listedMaze, listMazes, readMap } from "../lib/maps.js";
import { enablePainting } from "./painting.js";
import { positionOf, Sheet } from "./sheet.js";
import { asSentence } from "../lib/words.js";

/** @import { Version } from "./drawing.js" */
/** @import { MapCheck } from "../lib/types.d.ts" */

/** The least time between two checks, which count against the server's limit. */
const CHECK_MS = 300;

const frame = find("sheet", HTMLElement);
const verdict = find("verdict", HTMLElement);
const source = find("source", HTMLSelectElement);
const file = find("file", HTMLInputElement);
const [undo, redo] = ["undo", "redo"].map((id) => find(id, HTMLButtonElement));
const fields = /** @type {const} */ ([
  ["name", find("name", HTMLInputElement)],
  ["alarm", find("alarm", HTMLInputElement)],
  ["fuel", find("fuel", HTMLInputElement)],
  ["description", find("description", HTMLTextAreaElement)],
]);
const sheet = new Sheet();
const drawing = new Drawing(show);
let isCheckDue = false;

/** @returns {void} */
function show() {
  sheet.draw(drawing.current.rows);
  for (const [name, field] of fields)
    if (field.value !== drawing.current[name]) field.value = drawing.current[name];
  // These stay enabled, as a disabled button would drop the keyboard's focus.
  undo.ariaDisabled = String(!drawing.canUndo);
  redo.ariaDisabled = String(!drawing.canRedo);
  verdict.ariaBusy = "true";
  if (!isCheckDue) setTimeout(showVerdict, CHECK_MS);
  isCheckDue = true;
}

/** @returns {Promise<void>} */
async function showVerdict() {
  const version = drawing.current;
  const checked = await checkCurrent().catch((/** @type {Error} */ error) => error);
  isCheckDue = false;
  if (version !== drawing.current) return show();
  verdict.ariaBusy = "false";
  verdict.dataset.status = checked instanceof Error || checked.unwinnable ? "lost" : "won";
  verdict.textContent = checked instanceof Error ? `Not checked. ${checked.message}` : inWords(checked);
  const [start, best] = [positionOf(version.rows, "T"), checked instanceof Error ? null : checked.optimum];
  // The way back is the way out reversed.
  if (start && best) sheet.drawRoute(walk(start, best.directions.slice(0, best.moves / 2)));
}

/** @returns {void} */
function refuseBadFigures() {
  for (const [name, field] of fields) {
    if (field instanceof HTMLInputElement && field.type === "number" && !field.validity.valid)
      throw new Error(`The ${name} must be a whole number from ${field.min} to ${field.max}, or empty.`);
  }
}

/** @returns {Promise<MapCheck>} */
async function checkCurrent() {
  refuseBadFigures();
  return check(drawing.current);
}

/** @type {(map: Blob | string, name: string, isGenerated?: boolean) => Promise<void>} */
async function load(map, name, isGenerated = false) {
  const { rows, description, alarm, fuel, assumptions } = await readMap(map);
  const version = { rows, name, description, alarm: "", fuel: "" };
  // An alarm that is just the shortest way back stays empty, so that it follows the drawing.
  if (alarm && !isGenerated) {
    const shortest = positionOf(rows, "T") && (await check(version)).optimum;
    if (2 * alarm !== shortest?.moves) version.alarm = String(alarm);
  }
  if (fuel && !isGenerated) version.fuel = String(fuel);
  replaceDrawing(version, assumptions);
}

/** @type {(version: Version, assumptions?: string[]) => void} */
function replaceDrawing(version, assumptions = []) {
  drawing.change(version);
  Object.assign(find("assumptions", HTMLElement), {
    hidden: assumptions.length === 0,
    textContent: `The file left some things open. ${assumptions.map(asSentence).join(" ")}`,
  });
  // In a field of the form, Ctrl+Z would undo the typing and not the new maze.
  frame.focus();
}

/** @returns {Promise<void>} */
async function startAgain() {
  const [rows, cols] = ["rows", "cols"].map((id) => find(id, HTMLInputElement).valueAsNumber);
  if (source.value === "empty") return replaceDrawing(emptyRoom(rows, cols));
  const seed = find("seed", HTMLInputElement).value || undefined;
  const request = listedMaze(source.value, { rows, cols, seed });
  await load((await checkMap(request)).text, source.selectedOptions[0].text, "generator" in request);
}

/** @type {(chosen?: File) => Promise<void>} */
async function open(chosen) {
  if (!chosen) return;
  try {
    await load(chosen, chosen.name.replace(/\.[^.]*$/, ""));
  } catch (error) {
    throw new Error(`${chosen.name}: ${/** @type {Error} */ (error).message}`, { cause: error });
  } finally {
    file.value = "";
  }
}

/** @type {(page: string, extras?: Record<string, string>) => Promise<void>} Takes the maze to that page. */
async function playOn(page, extras) {
  const version = drawing.current;
  const checked = await checkCurrent();
  if (checked.unwinnable) throw new Error(inWords(checked));
  const link = { layout: finalText(version, checked), mode: modeOf(version), ...extras };
  location.assign(`${page}#${new URLSearchParams(link)}`);
}

/** @returns {Promise<void>} Even a draft that cannot be played is saved. */
async function save() {
  const version = drawing.current;
  refuseBadFigures();
  const text = positionOf(version.rows, "T") ? finalText(version, await check(version)) : textOf(version);
  download(`${version.name.trim() || "maze"}.txt`, new Blob([text], { type: "text/plain" }));
}

/** @type {(target: EventTarget, type: string, action: () => unknown) => void} */
function on(target, type, action) {
  target.addEventListener(type, async (event) => {
    event.preventDefault();
    showProblem();
    try {
      await action();
    } catch (error) {
      showProblem(error);
    }
  });
}

on(undo, "click", () => drawing.undo());
on(redo, "click", () => drawing.redo());
on(find("play", HTMLElement), "click", () => playOn("/"));
on(find("watch", HTMLElement), "click", () => playOn("/", { autopilot: "" }));
on(find("run-bot", HTMLElement), "click", () => playOn("/code"));
on(find("download", HTMLElement), "click", save);
on(find("new", HTMLElement), "submit", startAgain);
on(find("key", HTMLElement), "change", show);
on(file, "change", () => open(file.files?.[0]));
acceptDrops(document.documentElement, file);
on(source, "change", () => {
  find("recipe", HTMLFieldSetElement).disabled = source.value.startsWith("map:");
  find("about-source", HTMLElement).textContent = source.selectedOptions[0].title;
});
for (const [name, field] of fields) on(field, "input", () => drawing.change({ [name]: field.value }, field));

addEventListener("keydown", (event) => {
  const isTyping =
    event.target instanceof Element && event.target.matches("form input:not([type=file]), textarea");
  if (isTyping || !(event.ctrlKey || event.metaKey)) return;
  // On a keyboard without Latin letters, the shortcuts are where QWERTY has them.
  const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.slice("Key".length)).toUpperCase();
  if (letter !== "Z" && letter !== "Y") return;
  // The browser would undo the last typing in a field.
  event.preventDefault();
  (letter === "Y" || event.shiftKey ? redo : undo).click();
});

makeProblemDismissible();
frame.append(sheet.svg);
show();
enablePainting(frame, sheet, drawing);
listMazes(source).catch(showProblem);
