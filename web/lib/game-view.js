// The board with its gauges and its verdict, as both the player and a spectator see it.

import { Board, bump } from "./board.js";
import { find, make } from "./dom.js";
import { ending } from "./words.js";

/** @import { Scene } from "./board.js" */

/** A maze with more cells than this starts zoomed in. */
const LARGE_MAZE = 4000;

const LEGEND = {
  player: "player",
  start: "start",
  "control-room": "control room",
  wall: "wall",
  floor: "floor",
  visited: "visited",
  fog: "unseen",
};

/** These are lost by a move, so the verdict says which. */
const LOST_BY_A_MOVE = ["hit_wall", "alarm_expired", "out_of_fuel"];

class Gauge {
  #label = make("span", {});
  #value = make("strong", {});
  #bar = make("progress", { "aria-hidden": "true" });

  /** @param {string} id */
  constructor(id) {
    this.#value.id = id;
    this.element = make("div", { class: "gauge" }, this.#label, this.#value, this.#bar);
  }

  /** @type {(label: string, value: number, max?: number, isUrgent?: boolean) => void} */
  set(label, value, max, isUrgent = false) {
    this.#label.textContent = label;
    this.#value.textContent = String(value);
    Object.assign(this.#bar, { max: max || 1, value, hidden: max === undefined });
    this.element.classList.toggle("urgent", isUrgent);
  }
}

export class GameView {
  canvas = make("canvas", { role: "img", tabindex: "0" });
  #board = new Board(this.canvas);
  #turn = new Gauge("turn");
  #fuel = new Gauge("fuel");
  #goal = new Gauge("goal");
  #verdict = make("p", { id: "verdict", class: "verdict", role: "status" }, "Waiting for a game…");
  #zoom = make("input", { type: "checkbox" });
  #text = make("pre", { id: "view" });
  #details = make("details", {}, make("summary", {}, "View as text"), this.#text);
  /** @type {(Scene & {message?: string}) | undefined} */
  #scene;
  #isQueued = false;

  /** @param {HTMLElement[]} besideVerdict */
  constructor(...besideVerdict) {
    const legend = make(
      "ul",
      { "aria-label": "Legend" },
      ...Object.entries(LEGEND).map(([kind, name]) => make("li", { class: `swatch-${kind}` }, name)),
    );
    find("stage", HTMLElement).append(
      make("div", { class: "gauges" }, this.#turn.element, this.#fuel.element, this.#goal.element),
      make("div", { class: "verdict-row" }, this.#verdict, ...besideVerdict),
      this.canvas,
      make(
        "div",
        { class: "legend" },
        legend,
        make("label", { class: "check" }, this.#zoom, "Zoom"),
        this.#details,
      ),
    );
    const redraw = () => this.#redraw();
    new ResizeObserver(redraw).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
    this.#zoom.addEventListener("change", redraw);
    this.#details.addEventListener("toggle", () => this.#writeText());
  }

  /** @param {Scene & {message?: string}} scene */
  show(scene) {
    const { rows, cols } = scene.history.rules;
    const before = this.#scene?.history.rules;
    if (before?.rows !== rows || before.cols !== cols) {
      this.canvas.style.aspectRatio = `${cols} / ${rows}`;
      this.#zoom.checked = rows * cols > LARGE_MAZE;
    }
    this.#scene = scene;
    const { row, col } = scene.history.positions[scene.turn];
    this.canvas.ariaLabel = `The maze. The player is at row ${row}, column ${col}.`;
    this.#writeCounters(scene);
    this.#writeText();
    this.#redraw();
  }

  /** @param {Scene & {message?: string}} scene */
  #writeCounters(scene) {
    const { history, turn, message } = scene;
    const { rules } = history;
    const isEnd = history.isOver && turn === history.lastTurn;
    const { fuel, alarm, cells } = history.countersAt(turn);
    this.#turn.set("Turn", turn);
    this.#fuel.set("Fuel: moves left", fuel, rules.fuel, fuel < rules.fuel / 10);
    let task = "Find the control room, C, which starts the alarm. Then return to T.";
    if (cells !== null) {
      this.#goal.set("Cells left", cells, history.cellsInAll ?? 0);
      task = "Stand on every cell that can be reached.";
    } else if (alarm !== null) {
      this.#goal.set(isEnd ? "Alarm" : "Alarm: running", alarm, rules.alarm ?? 0, true);
      task = "The alarm is running, and counts your moves. Get back to T.";
    } else {
      this.#goal.set("Alarm: not started", rules.alarm ?? 0, rules.alarm ?? 0);
    }
    const blocked = bump(scene);
    if (blocked) task = `A wall blocked the move ${blocked.toLowerCase()}. ${task}`;
    const verdict = isEnd ? result(scene) : (message ?? task);
    this.#verdict.dataset.status = isEnd ? history.latest.status : "playing";
    // A screen reader speaks each time the text is set.
    if (this.#verdict.textContent !== verdict) this.#verdict.textContent = verdict;
  }

  #writeText() {
    if (this.#scene && this.#details.open)
      this.#text.textContent = this.#scene.history.viewAt(this.#scene.turn).join("\n");
  }

  #redraw() {
    if (this.#isQueued) return;
    this.#isQueued = true;
    requestAnimationFrame(() => {
      this.#isQueued = false;
      if (this.#scene) this.#board.draw({ ...this.#scene, isZoomed: this.#zoom.checked });
    });
  }
}

/** @type {(scene: Scene) => string} */
function result({ history, turn }) {
  const sentence = `${ending(history.latest)}, on turn ${turn}.`;
  const last = LOST_BY_A_MOVE.includes(history.latest.reason ?? "") && history.directions.at(-1);
  return last ? `${sentence} The last move was ${last.toLowerCase()}.` : sentence;
}
