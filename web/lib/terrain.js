// Draws the ground of a board: its fog, floor and walls. One unit of the canvas is one cell.

import { Pen } from "./pen.js";

/** @import { Scene } from "./board.js" */
/** @import { Position } from "./types.d.ts" */
/** @typedef {{top: number, left: number, bottom: number, right: number}} Area The ends are exclusive. */

/** A cell that the player never saw shows faintly through the fog. This is its opacity, out of 255. */
const UNSEEN_OPACITY = 96;
/** These three are fractions of a cell. */
const CORNER = 0.26;
const WALL_HEIGHT = 0.2;
const DOT = 0.05;

export class Terrain {
  #bitmap = new Pen(document.createElement("canvas"));
  #pen;

  /** @param {Pen} pen */
  constructor(pen) {
    this.#pen = pen;
  }

  /**
   * @param {Scene} scene
   * @param {Area} [detailed] The cells in sight, if they are large enough to show any detail.
   * @returns {[string, Position][]} The T and the C, where they are known.
   */
  draw(scene, detailed) {
    const pen = this.#pen;
    const { rows, cols } = scene.history.rules;
    pen.fill("fog", () => pen.context.rect(0, 0, cols, rows));
    if (!detailed) return this.#drawFlat(scene, "wall");
    pen.fill("fog-line", () => {
      for (const { row, col } of cellsIn(detailed))
        pen.context.rect(col + 0.5 - DOT, row + 0.5 - DOT, 2 * DOT, 2 * DOT);
    });
    this.#drawLantern(scene);
    // What has been seen glows into the fog around it.
    pen.context.shadowColor = `${pen.colour("floor")}50`;
    pen.context.shadowBlur = scene.maze ? 0 : pen.context.getTransform().a;
    // Floor lies under the walls, where it shows at their rounded corners.
    const landmarks = this.#drawFlat(scene, "floor");
    pen.context.shadowBlur = 0;
    this.#drawWalls(scene, detailed);
    return landmarks;
  }

  /** @param {Scene} scene */
  #drawLantern({ history, turn }) {
    const { context } = this.#pen;
    const { row, col } = history.positions[turn];
    const [x, y, reach] = [col + 0.5, row + 0.5, history.rules.scan_radius];
    const light = context.createRadialGradient(x, y, reach, x, y, reach + 5);
    light.addColorStop(0, `${this.#pen.colour("visited")}38`);
    light.addColorStop(0.45, `${this.#pen.colour("visited")}12`);
    light.addColorStop(1, `${this.#pen.colour("visited")}00`);
    context.fillStyle = light;
    context.fillRect(0, 0, history.rules.cols, history.rules.rows);
  }

  /**
   * Paints one pixel for each cell and scales the picture up, so that even the largest maze is cheap.
   * @type {(scene: Scene, scannedWall: string) => [string, Position][]}
   */
  #drawFlat({ history, turn, maze }, scannedWall) {
    const { rows, cols } = history.rules;
    const [wall, floor, visited, unseenWall, unseenFloor] = [
      scannedWall,
      "floor",
      "visited",
      "wall",
      "unseen-floor",
    ].map((name) => parseInt(this.#pen.colour(name).slice(1), 16));
    const image = new ImageData(cols, rows);
    const pixels = new DataView(image.data.buffer);
    /** @type {[string, Position][]} */
    const landmarks = [];
    for (let row = 0, index = 0; row < rows; row++) {
      const symbols = (maze ?? history.latest.view)[row];
      for (let col = 0; col < cols; col++, index++) {
        const isScanned = history.scannedAt[index] <= turn;
        if (!isScanned && !maze) continue;
        const symbol = symbols[col];
        let colour = isScanned ? floor : unseenFloor;
        if (history.visitedAt[index] <= turn) colour = visited;
        if (symbol === "#") colour = isScanned ? wall : unseenWall;
        pixels.setUint32(4 * index, colour * 256 + (isScanned ? 255 : UNSEEN_OPACITY));
        if (symbol === "T" || symbol === "C") landmarks.push([symbol, { row, col }]);
      }
    }
    const bitmap = Object.assign(this.#bitmap.context.canvas, { width: cols, height: rows });
    this.#bitmap.context.putImageData(image, 0, 0);
    this.#pen.context.imageSmoothingEnabled = false;
    this.#pen.context.drawImage(bitmap, 0, 0);
    return landmarks;
  }

  /**
   * A wall is a raised block. Where it faces floor, it has round corners, a dark side and a shadow.
   * @type {(scene: Scene, area: Area) => void}
   */
  #drawWalls({ history, turn }, area) {
    const pen = this.#pen;
    /** @type {(row: number, col: number) => string | undefined} */
    const seen = (row, col) =>
      history.scannedAt[history.index({ row, col })] <= turn ? history.latest.view[row]?.[col] : undefined;
    /** @type {(row: number, col: number) => boolean} */
    const isFloor = (row, col) => (seen(row, col) ?? "#") !== "#";
    const walls = cellsIn(area)
      .filter(({ row, col }) => seen(row, col) === "#")
      .map(({ row, col }) => {
        const [up, down] = [isFloor(row - 1, col), isFloor(row + 1, col)];
        const [left, right] = [isFloor(row, col - 1), isFloor(row, col + 1)];
        const corners = [up && left, up && right, down && right, down && left];
        return { row, col, facesFloor: down, radii: corners.map((isRound) => (isRound ? CORNER : 0)) };
      });
    /** @type {(colour: string, heightIfFacingFloor: number) => void} */
    const layer = (colour, heightIfFacingFloor) =>
      pen.fill(colour, () => {
        for (const { row, col, facesFloor, radii } of walls)
          pen.context.roundRect(col, row, 1, facesFloor ? heightIfFacingFloor : 1, radii);
      });
    layer("#24295726", 1 + WALL_HEIGHT / 2);
    layer("wall-side", 1);
    layer("wall", 1 - WALL_HEIGHT);
  }
}

/** @type {(area: Area) => Position[]} */
export function cellsIn({ top, left, bottom, right }) {
  const cells = [];
  for (let row = top; row < bottom; row++) for (let col = left; col < right; col++) cells.push({ row, col });
  return cells;
}
