// The board with its gauges and its verdict, as both the player and a spectator see it.

import { Board, bump } from "./board.js";
import { find, make, setText } from "./dom.js";
import { siteStorage } from "./storage.js";
import { ending } from "./words.js";

/** @import { Scene } from "./board.js" */
/** @typedef {Scene & {message?: string}} Shown A message replaces the sentence that gives the goal. */

const ZOOM_STORED_AS = "board zoom";

const LEGEND = {
  player: "player",
  start: "start",
  "control-room": "control room",
  wall: "wall",
  floor: "floor",
  visited: "visited",
  fog: "unseen",
};

/** When a game ends for one of these reasons, the verdict names the last move. */
const LOST_BY_A_MOVE = ["hit_wall", "alarm_expired", "out_of_fuel"];

class Gauge {
  #label = make("span", {});
  #value = make("strong", {});
  #bar = make("progress", { "aria-hidden": "true", hidden: "" });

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
  canvas = make("canvas", { role: "img", tabindex: "0", "aria-label": "The maze" });
  #text = make("pre", { id: "view", tabindex: "0", hidden: "" });
  frame = make("div", { class: "board" }, this.canvas, this.#text);
  #board = new Board(this.canvas);
  #turn = new Gauge("turn");
  #fuel = new Gauge("fuel");
  #goal = new Gauge("goal");
  #verdict = make("p", { id: "verdict", class: "verdict", role: "status" }, "Waiting for a game…");
  #zoom = make("input", { type: "checkbox" });
  #asText = make("input", { type: "checkbox" });
  /** @type {Shown | undefined} */
  #scene;
  #isQueued = false;

  /** @param {HTMLElement[]} besideVerdict */
  constructor(...besideVerdict) {
    const swatches = Object.entries(LEGEND).map(([kind, name]) =>
      make("li", { class: `swatch-${kind}` }, name),
    );
    find("stage", HTMLElement).append(
      make(
        "div",
        { class: "hud" },
        make("div", { class: "gauges" }, this.#turn.element, this.#fuel.element, this.#goal.element),
        make("div", { class: "verdict-row" }, this.#verdict, ...besideVerdict),
      ),
      this.frame,
      make(
        "div",
        { class: "legend" },
        make("ul", { "aria-label": "Legend" }, ...swatches),
        make("label", { class: "check" }, this.#zoom, "Zoom"),
        make("label", { class: "check" }, this.#asText, "View as text"),
      ),
    );
    const redraw = () => this.#redraw();
    new ResizeObserver(redraw).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
    this.#zoom.addEventListener("change", () => {
      siteStorage.set(ZOOM_STORED_AS, String(this.#zoom.checked));
      redraw();
    });
    this.#asText.addEventListener("change", () => this.#writeText());
  }

  /** @param {Shown} scene */
  show(scene) {
    this.#scene = scene;
    const { row, col } = scene.history.positions[scene.turn];
    this.canvas.ariaLabel = `The maze. The player is at row ${row}, column ${col}.`;
    this.#writeCounters(scene);
    this.#writeText();
    this.#redraw();
  }

  /** @param {Shown} scene */
  #writeCounters(scene) {
    const { history, turn, message } = scene;
    const { rules } = history;
    const isEnd = history.isOver && turn === history.lastTurn;
    const isWon = isEnd && history.latest.status === "won";
    const { fuel, alarm, cells } = history.countersAt(turn);
    this.#turn.set("Turn", turn);
    this.#fuel.set("Fuel left", fuel, rules.fuel, !isWon && fuel < rules.fuel / 10);
    let task = "Find the control room, C, which starts the alarm. Then return to T.";
    if (turn === 0 && rules.walls !== "block")
      task = "Find the control room, C, and return to T. One step into a wall loses.";
    if (cells !== null) {
      this.#goal.set("Cells left", cells, history.cellsInAll ?? 0);
      task = "Stand on every cell that can be reached.";
    } else if (alarm !== null) {
      this.#goal.set(isEnd ? "Alarm: stopped" : "Alarm: running", alarm, rules.alarm ?? 0, !isWon);
      task = "The alarm is running, and counts your moves. Get back to T.";
    } else {
      this.#goal.set("Alarm: off", rules.alarm ?? 0, rules.alarm ?? 0);
    }
    const blocked = bump(scene);
    if (blocked) task = `A wall blocked the move ${blocked.toLowerCase()}. ${task}`;
    const verdict = isEnd ? result(scene) : (message ?? task);
    this.#verdict.dataset.status = isEnd ? history.latest.status : "playing";
    this.frame.dataset.mood = isEnd ? history.latest.status : alarm === null ? "calm" : "alarm";
    setText(this.#verdict, verdict);
  }

  #writeText() {
    this.#text.hidden = !this.#asText.checked;
    if (this.#scene && this.#asText.checked)
      this.#text.textContent = this.#scene.history.viewAt(this.#scene.turn).join("\n");
  }

  #redraw() {
    if (this.#isQueued) return;
    this.#isQueued = true;
    requestAnimationFrame(() => {
      this.#isQueued = false;
      if (!this.#scene) return;
      // Until the reader chooses, the board zooms in whenever its cells would be too small to read.
      const chosen = siteStorage.get(ZOOM_STORED_AS);
      this.#zoom.checked = chosen ? chosen === "true" : !this.#board.fits(this.#scene.history.rules);
      this.#board.draw({ ...this.#scene, isZoomed: this.#zoom.checked });
    });
  }
}

/** @type {(scene: Scene) => string} */
function result({ history, turn }) {
  const sentence = `${ending(history.latest)}, on turn ${turn}.`;
  const last = LOST_BY_A_MOVE.includes(history.latest.reason ?? "") && history.directions.at(-1);
  return last ? `${sentence} The last move was ${last.toLowerCase()}.` : sentence;
}
