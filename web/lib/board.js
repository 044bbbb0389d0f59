// Draws one turn of a game on a canvas.

import { step } from "./game-history.js";
import { Pen } from "./pen.js";
import { cellsIn, Terrain } from "./terrain.js";

/** @import { GameHistory } from "./game-history.js" */
/** @import { Area } from "./terrain.js" */
/** @import { Direction, Position } from "./types.d.ts" */
/**
 * @typedef {object} Scene
 * @property {GameHistory} history
 * @property {number} turn
 * @property {string[] | null} [maze] The whole maze, to show faintly under the fog.
 * @property {Position[]} [route] A hint, or the shortest route.
 * @property {boolean} [isZoomed] Whether to follow the player instead of fitting the whole maze in.
 */

/** These are sides of a cell, in CSS pixels. */
const ZOOMED_CELL = 24;
const MAX_CELL = 72;
const MIN_DETAILED_CELL = 6;
const MIN_LETTERED_CELL = 11;
const MIN_READABLE_CELL = 13;

/**
 * @param {Scene} scene
 * @returns {Direction | undefined} The move that led to this turn, if it hit a wall.
 */
export function bump({ history, turn }) {
  const [from, to] = [history.positions[turn - 1], history.positions[turn]];
  return from?.row === to.row && from.col === to.col ? history.directions[turn - 1] : undefined;
}

export class Board {
  #pen;
  #terrain;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.#pen = new Pen(canvas);
    this.#terrain = new Terrain(this.#pen);
  }

  /** @type {(maze: {rows: number, cols: number}) => boolean} Whether all of it fits at a readable size. */
  fits(maze) {
    return this.#fittingCell(maze) >= MIN_READABLE_CELL;
  }

  /** @param {Scene} scene */
  draw(scene) {
    const [canvas, { context }] = [this.canvas, this.#pen];
    const { rows, cols } = scene.history.rules;
    const player = scene.history.positions[scene.turn];
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const side = Math.max(this.#fittingCell({ rows, cols }), scene.isZoomed ? ZOOMED_CELL : 0);
    if (side === 0) return;
    const isDetailed = side >= MIN_DETAILED_CELL;
    // Whole device pixels keep the edges sharp.
    const cell = isDetailed ? Math.floor(side * devicePixelRatio) : side * devicePixelRatio;
    const left = offset(canvas.width, cols * cell, (player.col + 0.5) * cell);
    const top = offset(canvas.height, rows * cell, (player.row + 0.5) * cell);
    const inSight = {
      top: Math.max(0, Math.floor(-top / cell) - 1),
      left: Math.max(0, Math.floor(-left / cell) - 1),
      bottom: Math.min(rows, Math.ceil((canvas.height - top) / cell)),
      right: Math.min(cols, Math.ceil((canvas.width - left) / cell)),
    };

    // From here on, one unit is one cell.
    context.setTransform(cell, 0, 0, cell, left, top);
    const landmarks = this.#terrain.draw(scene, isDetailed ? inSight : undefined);
    context.translate(0.5, 0.5);
    context.lineCap = context.lineJoin = "round";
    if (isDetailed) this.#drawTrail(scene, inSight);
    if (scene.route) this.#drawRoute(scene.route, Math.max(0.13, 1.5 / side));
    for (const [symbol, at] of landmarks) this.#drawLandmark(symbol, at, side);
    const isOnLandmark = landmarks.some(([, at]) => at.row === player.row && at.col === player.col);
    this.#drawPlayer(player, isOnLandmark, side);
    const direction = bump(scene);
    if (direction) this.#drawBump(player, direction, Math.max(0.44, 6 / side));
  }

  /** @type {(maze: {rows: number, cols: number}) => number} */
  #fittingCell({ rows, cols }) {
    return Math.min(this.canvas.clientWidth / cols, this.canvas.clientHeight / rows, MAX_CELL);
  }

  /** @type {(scene: Scene, inSight: Area) => void} */
  #drawTrail({ history, turn }, inSight) {
    const { context } = this.#pen;
    this.#pen.stroke("trail", 0.14, () => {
      for (const at of cellsIn(inSight)) {
        for (const [crossedAt, right, down] of /** @type {const} */ ([
          [history.crossedAt.right, 1, 0],
          [history.crossedAt.down, 0, 1],
        ])) {
          if (crossedAt[history.index(at)] > turn) continue;
          context.moveTo(at.col, at.row);
          context.lineTo(at.col + right, at.row + down);
        }
      }
    });
  }

  /**
   * The route is dashed and runs a little to the side, so that it shows beside the trail.
   * @type {(route: Position[], width: number) => void}
   */
  #drawRoute(route, width) {
    const [pen, { context }] = [this.#pen, this.#pen];
    const end = route[route.length - 1];
    const trace = () => route.forEach(({ row, col }) => context.lineTo(col + 0.22, row + 0.22));
    context.setLineDash([0.2, 0.3]);
    // A pale edge keeps it visible where it crosses the fog.
    pen.stroke("floor", 1.7 * width, trace);
    pen.stroke("route", width, trace);
    context.setLineDash([]);
    pen.stroke("route", width, () => context.roundRect(end.col - 0.4, end.row - 0.4, 0.8, 0.8, 0.22));
  }

  /** @type {(symbol: string, at: Position, side: number) => void} */
  #drawLandmark(symbol, at, side) {
    const [pen, { context }] = [this.#pen, this.#pen];
    const colour = symbol === "T" ? "start" : "control-room";
    pen.fill(colour, () => context.roundRect(at.col - 0.45, at.row - 0.45, 0.9, 0.9, 0.24));
    if (side < MIN_LETTERED_CELL) return this.#drawLocator(colour, at, 11 / side);
    context.save();
    // Browsers round very small fonts, so the letter is drawn large and scaled down.
    context.transform(0.04, 0, 0, 0.04, at.col, at.row);
    Object.assign(context, {
      fillStyle: "#fff",
      font: "bold 16px system-ui, sans-serif",
      textAlign: "center",
    });
    context.fillText(symbol, 0, 5.8);
    context.restore();
  }

  /** @type {(at: Position, isOnLandmark: boolean, side: number) => void} */
  #drawPlayer(at, isOnLandmark, side) {
    const pen = this.#pen;
    /** @type {(radius: number) => () => void} */
    const circle = (radius) => () => pen.circle(at.col, at.row, radius);
    if (side < MIN_LETTERED_CELL) this.#drawLocator("player", at, 7 / side);
    if (isOnLandmark) {
      pen.stroke("#fff", 0.22, circle(0.5));
      return pen.stroke("player", 0.14, circle(0.5));
    }
    pen.fill(`${pen.colour("player")}40`, circle(0.62));
    pen.fill("#fff", circle(0.42));
    pen.fill("player", circle(0.33));
  }

  /**
   * A hollow ring points out a cell that is too small to notice, and leaves its neighbours in view.
   * @type {(colour: string, at: Position, radius: number) => void}
   */
  #drawLocator(colour, { row, col }, radius) {
    const trace = () => this.#pen.circle(col, row, 1.5 + radius);
    this.#pen.stroke("#fff", radius / 3, trace);
    this.#pen.stroke(colour, radius / 5, trace);
  }

  /**
   * An arrow points from the player into the wall. Its outline makes it show on any cell.
   * @type {(player: Position, direction: Direction, size: number) => void}
   */
  #drawBump(player, direction, size) {
    const { context } = this.#pen;
    const { row: down, col: right } = step({ row: 0, col: 0 }, direction);
    context.transform(size * right, size * down, -size * down, size * right, player.col, player.row);
    const arrow = () => {
      context.moveTo(1, -0.7);
      context.lineTo(2.2, 0);
      context.lineTo(1, 0.7);
      context.closePath();
    };
    this.#pen.stroke("#fff", 0.3, arrow);
    this.#pen.fill("control-room", arrow);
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
