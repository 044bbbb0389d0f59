// A contest's live games, side by side. Players keep their tiles from one game to the next.

import { isProblem } from "../lib/api.js";
import { make } from "../lib/dom.js";
import { get, MAX_LIMIT } from "../lib/refresh.js";

/** @import { State } from "../lib/types.d.ts" */
/** @import { ContestGame } from "./types.d.ts" */

const MAX_TILES = 36;
/** A finished game stays up for this long, unless its player starts another. */
const LINGER_MS = 15_000;
/** @type {Record<string, string>} The style sheet's colour for each symbol of a view. */
const COLOURS = { "?": "fog", "#": "wall", ".": "floor", T: "good", C: "bad" };

class Tile {
  #canvas = make("canvas", { "aria-hidden": "true" });
  #name = make("strong", {});
  #caption = make("small", {});
  element = make("a", {}, this.#canvas, this.#name, " ", this.#caption);
  watchId = "";
  /** @type {number | undefined} */
  endedAt;
  /** What is drawn, to skip drawing it again. */
  #drawn = "";

  /** @type {(player: string, state: State) => void} */
  show(player, state) {
    const { status, turn, contest } = state;
    if (status !== "playing") this.endedAt = performance.now();
    this.element.href = `/watch/${this.watchId}`;
    const progress = status === "playing" ? `turn ${turn}` : status;
    this.#name.textContent = player;
    this.#caption.textContent = `game ${contest?.number} · ${progress}`;
    const style = getComputedStyle(document.body);
    const picture = `${this.watchId} ${turn} ${style.color}`;
    if (picture !== this.#drawn) this.#draw(state, style);
    this.#drawn = picture;
  }

  /**
   * Each cell is one pixel, and the style sheet scales the picture up.
   * @type {(state: State, style: CSSStyleDeclaration) => void}
   */
  #draw({ rules, view, position }, style) {
    const context = Object.assign(this.#canvas, { width: rules.cols, height: rules.rows }).getContext("2d");
    if (!context) return;
    /** @type {(colour: string, row: number, col: number, width: number) => void} */
    const paint = (colour, row, col, width) => {
      context.fillStyle = style.getPropertyValue(`--${colour}`);
      context.fillRect(col, row, width, 1);
    };
    view.forEach((symbols, row) => {
      for (const run of symbols.matchAll(/(.)\1*/g)) paint(COLOURS[run[1]], row, run.index, run[0].length);
    });
    paint("player", position.row, position.col, 1);
  }
}

export class GameWall {
  /** @type {Map<string, Tile>} By player. */
  #tiles = new Map();
  #element;
  #gamesPath;

  /**
   * @param {HTMLElement} element
   * @param {string} gamesPath
   */
  constructor(element, gamesPath) {
    this.#element = element;
    this.#gamesPath = gamesPath;
  }

  /** Asks for one game after the other, so that one connection serves them all. */
  async update() {
    /** @type {{games: ContestGame[]}} */
    const { games } = await get(`${this.#gamesPath}?live=true&limit=${MAX_LIMIT}`);
    for (const { player, watch_id } of games) {
      const tile = this.#tiles.get(player) ?? (this.#tiles.size < MAX_TILES ? new Tile() : undefined);
      if (tile) this.#tiles.set(player, Object.assign(tile, { watchId: watch_id, endedAt: undefined }));
    }
    for (const [player, tile] of this.#tiles) {
      if (tile.endedAt === undefined) await this.#refresh(player, tile);
      else if (performance.now() - tile.endedAt > LINGER_MS) this.#remove(player);
    }
  }

  clear() {
    for (const player of this.#tiles.keys()) this.#remove(player);
  }

  /** @type {(player: string, tile: Tile) => Promise<void>} */
  async #refresh(player, tile) {
    try {
      tile.show(player, await get(`/v1/watch/${tile.watchId}`));
    } catch (error) {
      if (!isProblem(error, "not_found")) throw error;
      return this.#remove(player);
    }
    if (!tile.element.isConnected) this.#element.append(tile.element);
    this.#arrange();
  }

  /** @param {string} player */
  #remove(player) {
    this.#tiles.get(player)?.element.remove();
    this.#tiles.delete(player);
    this.#arrange();
  }

  #arrange() {
    this.#element.hidden = this.#tiles.size === 0;
    this.#element.style.setProperty(
      "--columns",
      String(Math.max(1, Math.round(Math.sqrt(this.#tiles.size)))),
    );
  }
}
