// Draws a race: the maze, lit where anybody has looked, and each player with a tail and a name.

import { drawNameTags } from "./name-tags.js";
import { phaseOf, positionAt, STAGE } from "./racers.js";

/** @import { Race, Racer } from "./racers.js" */
/** @typedef {{x: number, y: number}} Point In the canvas's pixels. */

/** Red, green and blue, before and after a cell has been seen. */
const WALL = { dark: [27, 35, 62], lit: [84, 101, 163] };
const FLOOR = { dark: [11, 16, 32], lit: [20, 28, 54] };
const LANDMARKS = { T: "#3ddc84", C: "#ff5d5d" };
const TURNS_TO_LIGHT = 3;
const TAIL_TURNS = 20;
/** How far each player runs from the middle of a cell, in cells. */
const LANE = 0.22;

export class Track {
  #cells = document.createElement("canvas");
  #canvas;
  #context;
  #race;
  /** For each cell, the first turn on which anybody saw it. */
  #seenAt;
  /** The side of a cell, and the maze's top left corner. */
  #layout = { cell: 0, x: 0, y: 0 };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Race} race
   */
  constructor(canvas, race) {
    this.#canvas = canvas;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#race = race;
    const scans = race.racers.map(({ history }) => history.scannedAt);
    this.#seenAt = scans[0].map((_, cell) => Math.min(...scans.map((scan) => scan[cell])));
    Object.assign(this.#cells, { width: race.maze[0].length, height: race.maze.length });
  }

  /** @param {number} time In turns. Between two turns, the players are between two cells. */
  draw(time) {
    const canvas = this.#canvas;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const { width: cols, height: rows } = this.#cells;
    const cell = Math.min(canvas.width / cols, canvas.height / rows, canvas.height / 6);
    this.#layout = { cell, x: (canvas.width - cols * cell) / 2, y: (canvas.height - rows * cell) / 2 };
    Object.assign(this.#context, {
      lineCap: "round",
      lineJoin: "round",
      textAlign: "center",
      textBaseline: "middle",
    });
    const { racers } = this.#race;
    const radius = Math.max(0.27 * cell, canvas.height / 110);
    this.#drawMaze(time);
    this.#drawLandmarks(time, 1.9 * radius);
    for (const racer of racers) this.#drawTail(racer, time, radius);
    for (const racer of racers) this.#drawRacer(racer, time, radius);
    const running = racers.filter(({ history }) => time === 0 || time < history.lastTurn);
    const named = running.map((racer) => ({ ...racer, at: this.#placeInCrowd(racer, time, radius) }));
    drawNameTags(this.#context, named, 2.4 * radius);
  }

  /** @param {number} time */
  #drawMaze(time) {
    const { width: cols, height: rows } = this.#cells;
    const image = new ImageData(cols, rows);
    this.#seenAt.forEach((seenAt, cell) => {
      const { dark, lit } = this.#race.maze[Math.floor(cell / cols)][cell % cols] === "#" ? WALL : FLOOR;
      const light = Math.max(0, Math.min(1, (time - seenAt) / TURNS_TO_LIGHT + 1));
      for (let part = 0; part < 3; part++)
        image.data[4 * cell + part] = dark[part] + light * (lit[part] - dark[part]);
      image.data[4 * cell + 3] = 255;
    });
    this.#cells.getContext("2d")?.putImageData(image, 0, 0);
    const { cell, x, y } = this.#layout;
    this.#context.imageSmoothingEnabled = false;
    this.#context.drawImage(this.#cells, x, y, cols * cell, rows * cell);
  }

  /** @type {(time: number, size: number) => void} */
  #drawLandmarks(time, size) {
    const context = this.#context;
    const { maze, racers } = this.#race;
    const isAlarmOn = racers.some((racer) => phaseOf(racer, time) === "fleeing");
    if (isAlarmOn) {
      const { cell, x, y } = this.#layout;
      const rim = this.#canvas.height / 150;
      Object.assign(context, { strokeStyle: LANDMARKS.C, lineWidth: rim });
      context.strokeRect(x + rim / 2, y + rim / 2, maze[0].length * cell - rim, maze.length * cell - rim);
    }
    for (const [symbol, colour] of Object.entries(LANDMARKS)) {
      const row = maze.findIndex((symbols) => symbols.includes(symbol));
      if (row < 0) continue;
      const { x, y } = this.#point(row, maze[row].indexOf(symbol));
      Object.assign(context, { fillStyle: colour, shadowColor: colour });
      context.shadowBlur = size * (isAlarmOn ? 2.5 : 1);
      context.beginPath();
      context.roundRect(x - size, y - size, 2 * size, 2 * size, size / 2.5);
      context.fill();
      Object.assign(context, { shadowBlur: 0, fillStyle: STAGE, font: `800 ${1.3 * size}px system-ui` });
      context.fillText(symbol, x, y + 0.08 * size);
    }
  }

  /** @type {(racer: Racer, time: number, radius: number) => void} */
  #drawTail(racer, time, radius) {
    const context = this.#context;
    context.strokeStyle = racer.colour;
    const end = Math.min(time, racer.history.lastTurn);
    for (let turn = Math.max(0, Math.ceil(time - TAIL_TURNS)); turn < end; turn++) {
      const strength = 1 - (time - turn) / TAIL_TURNS;
      const [from, to] = [this.#place(racer, turn), this.#place(racer, Math.min(turn + 1, end))];
      Object.assign(context, { globalAlpha: 0.8 * strength, lineWidth: radius * (0.2 + 0.6 * strength) });
      context.beginPath();
      context.moveTo(from.x, from.y);
      context.lineTo(to.x, to.y);
      context.stroke();
    }
    context.globalAlpha = 1;
  }

  /** @type {(racer: Racer, time: number, radius: number) => void} */
  #drawRacer(racer, time, radius) {
    const context = this.#context;
    const { x, y } = this.#placeInCrowd(racer, time, radius);
    const phase = phaseOf(racer, time);
    context.beginPath();
    if (phase === "lost") {
      for (const side of [-radius, radius]) {
        context.moveTo(x - side, y - radius);
        context.lineTo(x + side, y + radius);
      }
      Object.assign(context, { strokeStyle: racer.colour, lineWidth: radius / 2 });
      return context.stroke();
    }
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fillStyle = racer.colour;
    context.fill();
    const rim = phase === "fleeing" ? LANDMARKS.C : STAGE;
    Object.assign(context, { strokeStyle: rim, lineWidth: radius / 5 });
    context.stroke();
  }

  /**
   * Each player keeps to a lane of their own within a cell, so that their tails run side by side.
   * @param {Racer} racer
   * @param {number} time
   * @param {number} [lane] How far from the cell's middle, in cells.
   * @returns {Point}
   */
  #place(racer, time, lane = LANE) {
    const [from, to] = [positionAt(racer, Math.floor(time)), positionAt(racer, Math.ceil(time))];
    const { racers } = this.#race;
    const angle = (2 * Math.PI * racers.indexOf(racer)) / racers.length;
    return this.#point(
      from.row + (to.row - from.row) * (time % 1) + lane * Math.sin(angle),
      from.col + (to.col - from.col) * (time % 1) + lane * Math.cos(angle),
    );
  }

  /**
   * Players who share a cell fan out into a ring, so that none is hidden.
   * @type {(racer: Racer, time: number, radius: number) => Point}
   */
  #placeInCrowd(racer, time, radius) {
    const [before, after] = [Math.floor(time), Math.ceil(time)].map((turn) => {
      const { row, col } = positionAt(racer, turn);
      const all = this.#race.racers.map((other) => positionAt(other, turn));
      return all.filter((at) => at.row === row && at.col === col).length - 1;
    });
    const others = before + (after - before) * (time % 1);
    return this.#place(racer, time, LANE + (0.5 * Math.sqrt(others) * radius) / this.#layout.cell);
  }

  /** @type {(row: number, col: number) => Point} */
  #point(row, col) {
    const { cell, x, y } = this.#layout;
    return { x: x + (col + 0.5) * cell, y: y + (row + 0.5) * cell };
  }
}
