// What the tests of the play page share.

import { atTurn, click, openPage } from "./harness.mjs";

export const KEY_OF = { UP: "ArrowUp", DOWN: "ArrowDown", LEFT: "ArrowLeft", RIGHT: "ArrowRight" };
export const CUT_OFF = /net::ERR_|409/;

/** Opens the page on a game made through the API, so that the test can read what is stored. */
export async function openGame(t, browser, server, request, options) {
  const { id } = await server.post("/v1/sessions", request);
  const path = `/v1/sessions/${id}`;
  const page = await openPage(t, browser, `${server.url}/healthz`, options);
  await page.evaluate((path) => sessionStorage.setItem("game", path), path);
  await page.goto(server.url);
  await atTurn(page, 0);
  return { page, path, stored: async () => (await server.get(`${path}/replay`)).directions };
}

export async function pressKey(page, key, times = 1) {
  for (let count = 0; count < times; count++) await page.keyboard.press(key);
}

/** Waits for the new game that `action` starts. */
export async function newGame(page, action) {
  const before = await page.locator("#watch[href]").getAttribute("href");
  await action();
  await page.locator(`#watch:not([href="${before}"])`).waitFor();
}

/** Unfolds the form for a new game, once the page's first game has begun. */
export async function openForm(page) {
  await page.locator("#watch[href]").waitFor();
  if (await page.isHidden("#setup")) await click(page, "New game");
}

export function start(page, source, mode = "escape") {
  return newGame(page, async () => {
    await openForm(page);
    await page.selectOption("#source", source);
    await page.selectOption("#mode", mode);
    await click(page, "Start");
  });
}

/** Makes the page's timers run this many times faster. */
export function speedUp(page, factor) {
  return page.evaluate((factor) => {
    const [later, timeout] = [setTimeout, AbortSignal.timeout];
    window.setTimeout = (action, milliseconds) => later(action, milliseconds / factor);
    AbortSignal.timeout = (milliseconds) => timeout.call(AbortSignal, milliseconds / factor);
  }, factor);
}

/** A finger that goes from one point to another, as the browser's own input. */
export async function drag(page, from, to) {
  const devtools = await page.context().newCDPSession(page);
  const began = Date.now() / 1000;
  const touch = (type, done, touchPoints) =>
    devtools.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: began + done / 5 });
  for (const done of [0, 0.25, 0.5, 0.75, 1]) {
    const point = { x: from.x + done * (to.x - from.x), y: from.y + done * (to.y - from.y) };
    await touch(done ? "touchMove" : "touchStart", done, [point]);
  }
  await touch("touchEnd", 1, []);
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}
