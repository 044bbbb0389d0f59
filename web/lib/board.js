// Draws one turn on a canvas. The cells are one pixel each, scaled up, so the largest maze is cheap.

import { step } from "./game-history.js";

/** @import { GameHistory } from "./game-history.js" */
/** @import { Direction, Position } from "./types.d.ts" */
/**
 * @typedef {object} Scene
 * @property {GameHistory} history
 * @property {number} turn
 * @property {string[] | null} [maze] Shown faintly under the fog.
 * @property {Position[]} [route] A hint, or the optimum.
 * @property {boolean} [isZoomed] Whether to follow the player instead of showing it all.
 */

const ZOOMED_CELL = 20;
const MAX_CELL = 72;
const MIN_CELL_WITH_TRAIL = 6;
const UNSEEN_OPACITY = 90;

/**
 * @param {Scene} scene
 * @returns {Direction | undefined} The move that led to this turn, if it hit a wall.
 */
export function bump({ history, turn }) {
  const [from, to] = [history.positions[turn - 1], history.positions[turn]];
  return from?.row === to.row && from.col === to.col ? history.directions[turn - 1] : undefined;
}

export class Board {
  #cells = document.createElement("canvas");

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = contextOf(canvas);
    this.style = getComputedStyle(canvas);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { canvas, context } = this;
    const { rows, cols, scan_radius: radius } = scene.history.rules;
    const player = scene.history.positions[scene.turn];
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const fitting = Math.min(canvas.width / cols, canvas.height / rows, MAX_CELL * devicePixelRatio);
    const exact = Math.max(fitting, scene.isZoomed ? ZOOMED_CELL * devicePixelRatio : 0);
    const cell = exact < MIN_CELL_WITH_TRAIL ? exact : Math.floor(exact);
    const left = offset(canvas.width, cols * cell, (player.col + 0.5) * cell);
    const top = offset(canvas.height, rows * cell, (player.row + 0.5) * cell);

    this.#drawFog(left, top, cols * cell, rows * cell);
    // From here on, one unit is one cell.
    context.setTransform(cell, 0, 0, cell, left, top);
    const landmarks = this.#drawCells(scene);
    context.translate(0.5, 0.5);
    context.lineCap = context.lineJoin = "round";
    context.save();
    context.beginPath();
    context.rect(-0.5, -0.5, cols, rows);
    context.clip();
    if (cell >= MIN_CELL_WITH_TRAIL) this.#drawTrail(scene, Math.max(canvas.width, canvas.height) / cell);
    if (scene.route) this.#drawRoute(scene.route, Math.max(0.14, 1.5 / cell));
    const side = 2 * radius + 1;
    this.#stroke("player", 2 / cell, () =>
      context.rect(player.col - side / 2, player.row - side / 2, side, side),
    );
    const size = Math.max(0.44, (6 * devicePixelRatio) / cell);
    landmarks.forEach(([symbol, at]) => this.#drawLandmark(symbol, at, size));
    const isOnLandmark = landmarks.some(([, at]) => at.row === player.row && at.col === player.col);
    const ring = isOnLandmark ? 1.25 * size : 0.45 * size;
    this.#stroke("player", isOnLandmark ? 0.4 * size : 2 * ring, () =>
      context.arc(player.col, player.row, ring, 0, 2 * Math.PI),
    );
    // The wall may be the edge of the grid, so this is not clipped.
    context.restore();
    const direction = bump(scene);
    if (direction) this.#drawBump(player, direction, size);
  }

  /** @type {(left: number, top: number, width: number, height: number) => void} */
  #drawFog(left, top, width, height) {
    const { canvas, context } = this;
    context.save();
    context.beginPath();
    context.rect(left, top, width, height);
    context.clip();
    context.fillStyle = this.#colour("fog");
    context.fill();
    this.#stroke("fog-line", 2 * devicePixelRatio, () => {
      for (let x = 0; x < canvas.width + canvas.height; x += 10 * devicePixelRatio) {
        context.moveTo(x, 0);
        context.lineTo(x - canvas.height, canvas.height);
      }
    });
    context.restore();
  }

  /**
   * @param {Scene} scene
   * @returns {[string, Position][]} Where T and C are, if they show.
   */
  #drawCells({ history, turn, maze }) {
    const { rows, cols } = history.rules;
    const [wall, unseenWall, floor, visited] = ["wall", "unseen-wall", "floor", "visited"].map((name) =>
      parseInt(this.#colour(name).slice(1), 16),
    );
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
        let colour = history.visitedAt[index] <= turn ? visited : floor;
        if (symbol === "#") colour = isScanned ? wall : unseenWall;
        pixels.setUint32(4 * index, colour * 256 + (isScanned ? 255 : UNSEEN_OPACITY));
        if (symbol === "T" || symbol === "C") landmarks.push([symbol, { row, col }]);
      }
    }
    Object.assign(this.#cells, { width: cols, height: rows });
    contextOf(this.#cells).putImageData(image, 0, 0);
    this.context.imageSmoothingEnabled = false;
    this.context.drawImage(this.#cells, 0, 0);
    return landmarks;
  }

  /**
   * @param {Scene} scene
   * @param {number} maxDistance Nothing farther than this from the player is on the canvas.
   */
  #drawTrail({ history, turn }, maxDistance) {
    const { context } = this;
    const player = history.positions[turn];
    this.#stroke("trail", 0.16, () => {
      for (const [crossedAt, right, down] of /** @type {const} */ ([
        [history.crossedAt.right, 1, 0],
        [history.crossedAt.down, 0, 1],
      ])) {
        for (let index = 0; index < crossedAt.length; index++) {
          if (crossedAt[index] > turn) continue;
          const [row, col] = [Math.floor(index / history.rules.cols), index % history.rules.cols];
          if (Math.abs(row - player.row) > maxDistance || Math.abs(col - player.col) > maxDistance) continue;
          context.moveTo(col, row);
          context.lineTo(col + right, row + down);
        }
      }
    });
  }

  /**
   * Dashed, and a little to the side, so that it shows beside the trail.
   * @type {(route: Position[], width: number) => void}
   */
  #drawRoute(route, width) {
    const { context } = this;
    const end = route[route.length - 1];
    context.setLineDash([0.25, 0.25]);
    this.#stroke("route", width, () =>
      route.forEach(({ row, col }) => context.lineTo(col + 0.24, row + 0.24)),
    );
    context.setLineDash([]);
    this.#stroke("route", width, () => context.rect(end.col - 0.42, end.row - 0.42, 0.84, 0.84));
  }

  /**
   * An arrow from the player into the wall, with an outline so that it shows on any cell.
   * @type {(player: Position, direction: Direction, size: number) => void}
   */
  #drawBump(player, direction, size) {
    const { context } = this;
    const { row: down, col: right } = step({ row: 0, col: 0 }, direction);
    context.transform(size * right, size * down, -size * down, size * right, player.col, player.row);
    this.#stroke("floor", 0.3, () => {
      context.moveTo(0.7, -0.75);
      context.lineTo(2.1, 0);
      context.lineTo(0.7, 0.75);
      context.closePath();
    });
    context.fillStyle = this.#colour("bad");
    context.fill();
  }

  /** @type {(symbol: string, at: Position, size: number) => void} */
  #drawLandmark(symbol, { row, col }, size) {
    const { context } = this;
    context.save();
    context.transform(size / 10, 0, 0, size / 10, col, row);
    context.fillStyle = this.#colour(symbol === "T" ? "good" : "bad");
    context.beginPath();
    context.roundRect(-10, -10, 20, 20, 5);
    context.fill();
    context.fillStyle = this.#colour("on-accent");
    context.font = "bold 15px system-ui, sans-serif";
    context.textAlign = "center";
    context.fillText(symbol, 0, 5.5);
    context.restore();
  }

  /** @type {(colour: string, width: number, trace: () => void) => void} */
  #stroke(colour, width, trace) {
    this.context.beginPath();
    trace();
    this.context.strokeStyle = this.#colour(colour);
    this.context.lineWidth = width;
    this.context.stroke();
  }

  /** @type {(name: string) => string} */
  #colour(name) {
    return this.style.getPropertyValue(`--${name}`).trim();
  }
}

/**
 * Centres what fits, and otherwise keeps `focus` in the middle as far as the edges allow.
 * @type {(room: number, length: number, focus: number) => number}
 */
function offset(room, length, focus) {
  return Math.round(
    length <= room ? (room - length) / 2 : Math.min(0, Math.max(room - length, room / 2 - focus)),
  );
}

/** @type {(canvas: HTMLCanvasElement) => CanvasRenderingContext2D} */
function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}
