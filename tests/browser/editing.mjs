// Drawing in the editor, on a small room.

import { text } from "node:stream/consumers";
import { click, shows } from "./harness.mjs";

export const NEW_ROOM = "5 7 6\n#######\n#T....#\n#.....#\n#....C#\n#######\n";

export async function newRoom(page) {
  await page.fill("#rows", "5");
  await page.fill("#cols", "7");
  await click(page, "New maze");
  await shows(page, "#verdict", "It can be won in 12 moves.");
}

export async function pointOn(page, [row, col]) {
  await page.locator("#sheet svg").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator("#sheet svg").boundingBox();
  return { x: x + ((col + 0.5) * width) / 7, y: y + ((row + 0.5) * height) / 5 };
}

/** In one jump of the mouse. */
export async function drawWall(page, from, to) {
  const [start, end] = [await pointOn(page, from), await pointOn(page, to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y);
  await page.mouse.up();
}

export async function downloadedText(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), click(page, "Download")]);
  return text(await file.createReadStream());
}
