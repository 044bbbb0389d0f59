// The names that follow the players through the maze.

import { STAGE } from "./racers.js";

/** @import { Point } from "./track.js" */
/** @typedef {{name: string, colour: string, at: Point}} NamedPoint */

/**
 * A name goes above its player, or as near to there as the other players and names leave room.
 * @type {(context: CanvasRenderingContext2D, players: NamedPoint[], distance: number) => void}
 */
export function drawNameTags(context, players, distance) {
  const { canvas } = context;
  const height = Math.max(canvas.height / 32, 14 * devicePixelRatio);
  context.font = `700 ${0.66 * height}px system-ui`;
  /** @type {(NamedPoint & Point & {width: number})[]} */
  const tags = [];
  for (const player of players) {
    const width = context.measureText(player.name).width + 0.7 * height;
    const x = Math.max(width / 2, Math.min(canvas.width - width / 2, player.at.x));
    /** @type {(y: number) => boolean} */
    const isFree = (y) =>
      y > height / 2 &&
      y < canvas.height - height / 2 &&
      players.every(
        ({ at }) =>
          Math.abs(at.y - y) >= (distance + height) / 2 || 2 * Math.abs(at.x - x) >= width + distance,
      ) &&
      tags.every((tag) => Math.abs(tag.y - y) >= height || 2 * Math.abs(tag.x - x) >= tag.width + width);
    const gaps = Array.from(
      { length: 5 * players.length },
      (_, step) => distance + (0.5 + step / 3) * height,
    );
    const y = gaps.flatMap((gap) => [player.at.y - gap, player.at.y + gap]).find(isFree);
    if (y !== undefined) tags.push({ ...player, x, y, width });
  }
  for (const { x, y, colour, at } of tags) {
    Object.assign(context, { strokeStyle: colour, lineWidth: height / 20 });
    context.beginPath();
    context.moveTo(at.x, at.y);
    context.lineTo(x, y);
    context.stroke();
  }
  for (const { x, y, width, name, colour } of tags) {
    context.fillStyle = colour;
    context.beginPath();
    context.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
    context.fill();
    context.fillStyle = STAGE;
    context.fillText(name, x, y + 0.03 * height);
  }
}
