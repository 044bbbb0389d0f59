// Each way in which the page once played a move that nobody meant.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { atTurn, click, PHONE, shows, startBrowser, startServer } from "./harness.mjs";
import { centreOf, CUT_OFF, drag, newGame, openForm, openGame, pressKey, speedUp } from "./playing.mjs";

let server, browser;
before(async () => ([server, browser] = await Promise.all([startServer(), startBrowser()])));
after(() => Promise.all([browser.close(), server.stop()]));

const open = (t, request, options) =>
  openGame(t, browser, server, request, { expected: CUT_OFF, ...options });
const TOUCH = { viewport: PHONE, hasTouch: true, isMobile: true };

/** Resolves, once the server has answered the next such request, to a function that lets the reply through. */
function holdReply(page, url) {
  return new Promise((resolve) => {
    let requests = 0;
    page.route(url, async (route) => {
      if (requests++) return route.continue();
      const response = await route.fetch();
      resolve(() => route.fulfill({ response }));
    });
  });
}

test("after a long cut, no press is played without the one before it", async (t) => {
  const { page, stored } = await open(t, { map: "branches" });
  await pressKey(page, "ArrowRight");
  await atTurn(page, 1);
  await speedUp(page, 50);
  await page.context().setOffline(true);
  await pressKey(page, "ArrowRight");
  await pressKey(page, "ArrowDown");
  for (let seconds = 0; seconds < 35; seconds++) await page.waitForEvent("requestfailed");
  await page.context().setOffline(false);
  await atTurn(page, 2);
  await shows(page, "#problem", "The server did not answer in time. 1 press was not played.");
  assert.deepEqual(await stored(), ["RIGHT", "RIGHT"]);
});

test("a request that hangs is shown and tried again, and presses do not pile up", async (t) => {
  const { page, stored } = await open(t, { map: "corridor" });
  let requests = 0;
  await page.route("**/moves", (route) => requests++ && route.continue());
  await pressKey(page, "ArrowRight", 2);
  await shows(page, "#verdict", "Waiting for the server to play right, right…");
  await shows(page, "#problem", "Trying again… 1 press was not played.");
  await pressKey(page, "ArrowRight");
  await shows(page, "#problem", "2 presses were not played.");
  await atTurn(page, 1);
  await pressKey(page, "ArrowLeft");
  await atTurn(page, 2);
  assert.deepEqual(await stored(), ["RIGHT", "LEFT"]);
  assert.ok(await page.isHidden("#problem"));
});

test("a lost reply costs no press, and plays none twice", async (t) => {
  const { page, stored } = await open(t, { map: "corridor" });
  let requests = 0;
  await page.route("**/moves", (route) =>
    requests++ ? route.continue() : route.fetch().then(() => route.abort()),
  );
  await pressKey(page, "ArrowRight");
  await pressKey(page, "ArrowLeft");
  await atTurn(page, 2);
  assert.deepEqual(await stored(), ["RIGHT", "LEFT"]);
});

test("a press that takes over from the autopilot is not played behind its moves", async (t) => {
  const { page, stored } = await open(t, { map: "corridor" });
  const held = holdReply(page, "**/autopilot");
  await click(page, "Autopilot");
  const release = await held;
  await pressKey(page, "ArrowRight", 2);
  await shows(page, "#problem", "The autopilot was moving, and has stopped. 2 presses were not played.");
  // A player needs a moment to see a move of the autopilot's, and until then a wall does not lose.
  await page.evaluate(() => {
    const pressUp = () => dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowUp" }));
    const observer = new MutationObserver(() => (observer.disconnect(), setTimeout(pressUp)));
    observer.observe(document.getElementById("turn"), { childList: true });
  });
  await release();
  await shows(page, "#problem", "that way is a wall. 3 presses were not played.");
  await pressKey(page, "ArrowLeft");
  await atTurn(page, 2);
  assert.deepEqual(await stored(), ["RIGHT", "LEFT"]);
});

test("on the largest maze, Stop comes to rest within one request", async (t) => {
  const { page, stored } = await open(t, { rows: 256, cols: 256, seed: "stop" });
  await click(page, "Autopilot");
  await page.waitForFunction(() => Number(document.getElementById("turn").textContent) > 40);
  const release = await holdReply(page, "**/autopilot");
  await click(page, "Stop");
  const stoppedAt = Number(await page.textContent("#turn"));
  await release();
  await atTurn(page, stoppedAt + 16);
  await click(page, "Hint");
  await shows(page, "#verdict", "Hint");
  assert.equal((await stored()).length, stoppedAt + 16);
});

test("on a phone, the pad is on screen and no message moves it", async (t) => {
  const { page } = await open(t, { rows: 31, cols: 31 }, TOUCH);
  const controls = await page.locator("#controls").boundingBox();
  assert.ok(controls.y + controls.height <= PHONE.height);
  const down = page.getByRole("button", { name: "Down", exact: true });
  const place = await down.boundingBox();
  await click(page, "Hint");
  await shows(page, "#verdict", "Hint");
  assert.deepEqual(await down.boundingBox(), place);
  await page.context().setOffline(true);
  await click(page, "Autopilot");
  assert.deepEqual(await down.boundingBox(), place);
  await down.tap();
  await shows(page, "#problem", "does not answer");
  assert.deepEqual(await down.boundingBox(), place);
});

test("the second tap of a double tap on Start is no move", async (t) => {
  const { page } = await open(t, { map: "corridor" }, TOUCH);
  const moves = [];
  page.on("request", (request) => request.url().endsWith("/moves") && moves.push(request));
  const pad = await centreOf(page.getByRole("button", { name: "Down", exact: true }));
  const startButton = page.getByRole("button", { name: "Start" });
  await openForm(page);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await newGame(page, () => startButton.tap());
  await page.touchscreen.tap(pad.x, pad.y);
  await page.clock.runFor(1000);
  await page.touchscreen.tap(pad.x, pad.y);
  await atTurn(page, 1);
  await page.clock.resume();
  await click(page, "Copy watch link");
  assert.equal(moves.length, 1);
  assert.ok(await page.isHidden("#problem"));
});

test("a swipe moves, but a drag to scroll or with the right button does not", async (t) => {
  const { page, stored } = await open(t, { layout: "T...\n...C" }, TOUCH);
  const board = () => centreOf(page.locator("canvas"));
  let at = await board();
  await page.mouse.move(at.x, at.y);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(at.x - 80, at.y);
  await page.mouse.up({ button: "right" });
  await drag(page, at, { ...at, x: at.x + 80 });
  await atTurn(page, 1);
  await drag(page, at, { ...at, y: at.y - 80 });
  await page.waitForFunction(() => scrollY > 0);
  await page.check("#swipe");
  await page.locator("canvas").scrollIntoViewIfNeeded();
  at = await board();
  await drag(page, at, { ...at, y: at.y + 80 });
  await atTurn(page, 2);
  assert.deepEqual(await stored(), ["RIGHT", "DOWN"]);
});

test("a tab that is behind catches up, says so, and hints from where the player is", async (t) => {
  const { page, path, stored } = await open(t, { map: "branches" });
  await server.post(`${path}/moves`, { directions: ["RIGHT", "RIGHT"] });
  await click(page, "Hint");
  await shows(page, "#verdict", "Hint: go down");
  assert.equal(await page.textContent("#turn"), "2");
  await server.post(`${path}/moves`, { direction: "DOWN" });
  await pressKey(page, "ArrowLeft");
  await shows(page, "#problem", "this page has caught up. 1 press was not played.");
  await atTurn(page, 3);
  assert.deepEqual(await stored(), ["RIGHT", "RIGHT", "DOWN"]);
});
