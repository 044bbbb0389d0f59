// The editor's picture of a maze. One unit is one cell.

import { makeSvg } from "../lib/dom.js";

/** @import { Position } from "../lib/types.d.ts" */

/** However small the cells are, T and C are drawn at least this many pixels wide. */
const MIN_LANDMARK = 16;

export class Sheet {
  #walls = makeSvg("path", { class: "walls" });
  #grid = makeSvg("path", { class: "grid" });
  #route = makeSvg("path", { class: "route" });
  #landmarks = makeSvg("g", {});
  #cursor = makeSvg("rect", { class: "cursor", width: "1", height: "1" });
  svg = makeSvg(
    "svg",
    { "aria-hidden": "true" },
    this.#walls,
    this.#grid,
    this.#route,
    this.#landmarks,
    this.#cursor,
  );
  height = 0;
  width = 0;

  constructor() {
    new ResizeObserver(() => this.#scaleLandmarks()).observe(this.svg);
  }

  #scaleLandmarks() {
    const cell = this.svg.getBoundingClientRect().width / this.width;
    if (cell > 0) this.svg.style.setProperty("--landmark-scale", String(Math.max(1, MIN_LANDMARK / cell)));
  }

  /** @param {string[]} rows */
  draw(rows) {
    const [height, width] = ([this.height, this.width] = [rows.length, rows[0].length]);
    this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.svg.style.setProperty("--rows", String(height));
    this.svg.style.setProperty("--cols", String(width));
    const across = Array.from({ length: height + 1 }, (_, row) => `M0 ${row}h${width}`);
    const down = Array.from({ length: width + 1 }, (_, col) => `M${col} 0v${height}`);
    this.#grid.setAttribute("d", [...across, ...down].join(""));
    const runs = rows.flatMap((cells, row) =>
      Array.from(cells.matchAll(/#+/g), ({ 0: run, index }) => `M${index} ${row}h${run.length}v1H${index}z`),
    );
    this.#walls.setAttribute("d", runs.join(""));
    this.#landmarks.replaceChildren(...landmark(rows, "T", "start"), ...landmark(rows, "C", "control-room"));
    this.#scaleLandmarks();
    this.drawRoute([]);
  }

  /** @param {Position[]} route */
  drawRoute(route) {
    const points = route.map(({ row, col }, index) => `${index ? "L" : "M"}${col + 0.5} ${row + 0.5}`);
    this.#route.setAttribute("d", points.join(""));
  }

  /** @param {Position} at */
  drawCursor({ row, col }) {
    this.#cursor.setAttribute("transform", `translate(${col} ${row})`);
  }

  revealCursor() {
    this.#cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @type {(event: PointerEvent) => Position} It may be outside the maze. */
  cellAt({ clientX, clientY }) {
    const { left, top, width, height } = this.svg.getBoundingClientRect();
    return {
      row: Math.floor(((clientY - top) / height) * this.height),
      col: Math.floor(((clientX - left) / width) * this.width),
    };
  }
}

/** @type {(rows: string[], symbol: string) => Position | undefined} */
export function positionOf(rows, symbol) {
  const row = rows.findIndex((cells) => cells.includes(symbol));
  return row < 0 ? undefined : { row, col: rows[row].indexOf(symbol) };
}

/** @type {(rows: string[], symbol: string, kind: string) => SVGElement[]} */
function landmark(rows, symbol, kind) {
  const at = positionOf(rows, symbol);
  if (!at) return [];
  const tile = makeSvg("rect", {
    class: kind,
    x: "-0.45",
    y: "-0.45",
    width: "0.9",
    height: "0.9",
    rx: "0.24",
  });
  const mark = makeSvg("g", { class: "landmark" }, tile, makeSvg("text", { y: "0.23" }, new Text(symbol)));
  return [makeSvg("g", { transform: `translate(${at.col + 0.5} ${at.row + 0.5})` }, mark)];
}
