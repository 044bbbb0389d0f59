// Painting on the editor's sheet by mouse, touch and keyboard.

import { find } from "../lib/dom.js";
import { step } from "../lib/game-history.js";
import { directionOf } from "../lib/input.js";

/** @import { Drawing } from "./drawing.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Position } from "../lib/types.d.ts" */

/** @type {Record<string, string | undefined>} */
const SYMBOL_OF_KEY = { delete: ".", backspace: ".", ".": ".", "#": "#", t: "T", c: "C" };
/** @type {Record<string, string>} */
const NAMES = { "#": "wall", ".": "floor", T: "start", C: "control room" };
const RIGHT_BUTTON = 2;

/** @type {(frame: HTMLElement, sheet: Sheet, drawing: Drawing) => void} */
export function enablePainting(frame, sheet, drawing) {
  let cursor = { row: 1, col: 1 };
  /** @type {(to: Position) => void} */
  const moveCursor = ({ row, col }) => {
    cursor = { row: clamp(row, sheet.height), col: clamp(col, sheet.width) };
    sheet.drawCursor(cursor);
  };
  moveCursor(cursor);

  /** @type {{symbol: string, last: Position} | undefined} */
  let stroke;
  /** @type {(event: PointerEvent) => void} */
  const extendStroke = (event) => {
    if (!stroke || !event.isPrimary) return;
    const at = sheet.cellAt(event);
    drawing.paint("TC".includes(stroke.symbol) ? [at] : line(stroke.last, at), stroke.symbol, stroke);
    moveCursor((stroke.last = at));
  };
  // A pinch begins as a stroke of one finger, which is taken back when the second finger lands.
  const cancelStroke = () => {
    if (stroke) drawing.cancel(stroke);
    stroke = undefined;
  };
  addEventListener("pointerdown", (event) => event.isPrimary || cancelStroke(), { capture: true });
  sheet.svg.addEventListener("pointercancel", cancelStroke);
  sheet.svg.addEventListener("pointerdown", (event) => {
    const symbol = event.button === RIGHT_BUTTON ? "." : event.button === 0 && tool();
    stroke = symbol && event.isPrimary ? { symbol, last: sheet.cellAt(event) } : undefined;
    if (stroke) sheet.svg.setPointerCapture(event.pointerId);
    if (stroke?.symbol === ".") drawing.removeControlRoom(stroke.last, stroke);
    extendStroke(event);
  });
  sheet.svg.addEventListener("pointermove", extendStroke);
  sheet.svg.addEventListener("pointerup", () => (stroke = undefined));
  sheet.svg.addEventListener("contextmenu", (event) => event.preventDefault());

  /** A line painted with Shift held down is undone as one. */
  let keyStroke = {};
  frame.addEventListener("keydown", (event) => {
    if (event.key === "Shift" && !event.repeat) keyStroke = {};
    const direction = directionOf(event);
    const symbol = [" ", "Enter"].includes(event.key) ? tool() : SYMBOL_OF_KEY[event.key.toLowerCase()];
    // The maze may have shrunk around the cursor.
    moveCursor(cursor);
    const from = cursor;
    if (direction) {
      moveCursor(step(from, direction));
      if (event.shiftKey && tool()) drawing.paint([from, cursor], tool(), keyStroke);
    } else if (symbol && !event.ctrlKey && !event.metaKey) {
      if (symbol === ".") drawing.removeControlRoom(cursor);
      drawing.paint([cursor], symbol);
    } else return;
    event.preventDefault();
    sheet.revealCursor();
    const name = NAMES[drawing.current.rows[cursor.row][cursor.col]];
    find("cursor", HTMLElement).textContent = `Row ${cursor.row}, column ${cursor.col}: ${name}`;
  });
}

/** @returns {string} The symbol that the chosen tool paints. The Scroll tool has none. */
function tool() {
  return document.querySelector("[name=tool]:checked")?.getAttribute("value") ?? "";
}

/** @type {(index: number, length: number) => number} */
function clamp(index, length) {
  return Math.max(0, Math.min(index, length - 1));
}

/**
 * Cells that touch side to side, so that a quick stroke leaves no gap and its floor can be walked.
 * @type {(from: Position, to: Position) => Position[]}
 */
function line(from, to) {
  const [down, right] = [to.row - from.row, to.col - from.col];
  const length = Math.abs(down) + Math.abs(right);
  return Array.from({ length: length + 1 }, (_, done) => {
    const vertical = length && Math.round((done * Math.abs(down)) / length);
    return {
      row: from.row + Math.sign(down) * vertical,
      col: from.col + Math.sign(right) * (done - vertical),
    };
  });
}
