// The page for drawing a maze. Whether it can be won is always the server's word.

import { download, find, makeProblemDismissible, showProblem } from "../lib/dom.js";
import { Drawing, emptyRoom } from "./drawing.js";
import { walk } from "../lib/game-history.js";
import { acceptDrops } from "../lib/forms.js";
import { checkMap, figuresOf, listedMaze, listMazes } from "../lib/maps.js";
import { enablePainting } from "./painting.js";
import { positionOf, Sheet } from "./sheet.js";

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
  const checked = await check(version).catch((/** @type {Error} */ error) => error);
  isCheckDue = false;
  if (version !== drawing.current) return show();
  verdict.ariaBusy = "false";
  verdict.dataset.status = checked instanceof Error || checked.unwinnable ? "lost" : "won";
  verdict.textContent = checked instanceof Error ? `Not checked. ${checked.message}` : inWords(checked);
  const [start, best] = [positionOf(version.rows, "T"), checked instanceof Error ? null : checked.optimum];
  // The way back is the way out reversed.
  if (start && best) sheet.drawRoute(walk(start, best.directions.slice(0, best.moves / 2)));
}

/** @type {(checked: MapCheck) => string} */
function inWords({ rules, optimum, unwinnable }) {
  if (!rules) return `It cannot be won: ${unwinnable}.`;
  if (!optimum) return "It has no C, so it can be won only in coverage.";
  return `It can be won in ${optimum.moves} moves. The alarm is ${rules.alarm}, and the fuel ${rules.fuel}.`;
}

/** @type {(version: Version) => string} */
function modeOf({ rows }) {
  return positionOf(rows, "C") ? "escape" : "coverage";
}

/** @type {(version: Version) => Promise<MapCheck>} */
async function check(version) {
  const { rows, description, alarm, fuel } = version;
  const comments = description.split("\n").flatMap((line) => (line.trim() ? [`; ${line}`] : []));
  const layout = [...comments, `${rows.length} ${rows[0].length} ${Number(alarm)}`, ...rows].join("\n");
  const mode = modeOf(version);
  const request = { layout, mode, alarm_slack: alarm || mode === "coverage" ? undefined : 0 };
  const checked = await checkMap({ ...request, fuel: fuel ? Number(fuel) : undefined });
  const isSettled = fuel || checked.rules?.fuel === checked.fuel_needed;
  return isSettled ? checked : checkMap({ ...request, fuel: checked.fuel_needed });
}

/** @type {(body: object, name: string) => Promise<void>} */
async function load(body, name) {
  const checked = await checkMap(body);
  const { description, alarm, fuel } = figuresOf(checked);
  // A figure that says nothing special is left to follow the drawing.
  const hasOwnAlarm = !("generator" in body) && alarm > 0 && 2 * alarm !== checked.optimum?.moves;
  drawing.change({
    rows: checked.maze,
    name,
    description,
    alarm: hasOwnAlarm ? String(alarm) : "",
    fuel: fuel === checked.fuel_needed ? "" : String(fuel),
  });
}

/** @returns {Promise<void>} */
async function startAgain() {
  const [rows, cols] = ["rows", "cols"].map((id) => find(id, HTMLInputElement).valueAsNumber);
  if (source.value === "empty") return drawing.change(emptyRoom(rows, cols));
  const seed = find("seed", HTMLInputElement).value || undefined;
  await load(listedMaze(source.value, { rows, cols, seed }), source.selectedOptions[0].text);
}

/** @type {(chosen?: File) => Promise<void>} */
async function open(chosen) {
  if (!chosen) return;
  try {
    // An empty body would ask for a generated maze.
    await load(chosen.size ? chosen : { layout: "" }, chosen.name.replace(/\.[^.]*$/, ""));
  } catch (error) {
    throw new Error(`${chosen.name}: ${/** @type {Error} */ (error).message}`, { cause: error });
  } finally {
    file.value = "";
  }
}

/** @type {(extras?: Record<string, string>) => Promise<void>} */
async function play(extras) {
  const checked = await check(drawing.current);
  if (checked.unwinnable) throw new Error(inWords(checked));
  location.assign(
    `/#${new URLSearchParams({ layout: checked.text, mode: modeOf(drawing.current), ...extras })}`,
  );
}

/** @returns {Promise<void>} */
async function save() {
  const { text } = await check(drawing.current);
  download(`${drawing.current.name.trim() || "maze"}.txt`, new Blob([text], { type: "text/plain" }));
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
on(find("play", HTMLElement), "click", () => play());
on(find("watch", HTMLElement), "click", () => play({ autopilot: "" }));
on(find("download", HTMLElement), "click", save);
on(find("new", HTMLElement), "submit", startAgain);
on(find("key", HTMLElement), "change", show);
on(file, "change", () => open(file.files?.[0]));
acceptDrops(document.documentElement, file);
on(source, "change", () => {
  find("recipe", HTMLFieldSetElement).disabled = source.value.startsWith("map:");
});
for (const [name, field] of fields) on(field, "input", () => drawing.change({ [name]: field.value }, field));

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("form *");
  if (isTyping || !(event.ctrlKey || event.metaKey)) return;
  // A layout with no Latin letters has its shortcuts where QWERTY has them.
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
