import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import {
  atTurn,
  blockStorage,
  checkPage,
  click,
  clipboard,
  openPage,
  shows,
  startBrowser,
  startServer,
} from "./harness.mjs";
import { openForm, pressKey, start } from "./playing.mjs";

const HTML = `<img src=x onerror="document.title='owned'"><b>bold</b>`;
const folder = mkdtempSync(join(tmpdir(), "labyrinth-"));
let server, browser;

before(async () => {
  writeFileSync(join(folder, "markup.txt"), `; ${HTML}\n1 3 2\nT.C\n`);
  [server, browser] = await Promise.all([startServer("--maps", folder), startBrowser()]);
});

after(async () => {
  await Promise.all([browser.close(), server.stop()]);
  rmSync(folder, { recursive: true });
});

const open = (t, path, { url = server.url, ...options } = {}) => openPage(t, browser, url + path, options);

test("quick keys win in order, across a reload", async (t) => {
  const page = await open(t, "/");
  await start(page, "map:corridor");
  await page.route("**/moves", (route) => setTimeout(() => route.continue(), 30));
  await pressKey(page, "ArrowRight", 7);
  await pressKey(page, "a", 2);
  await atTurn(page, 9);
  await page.getByText("The same with curl").click();
  await shows(page, "#curl", `/moves -d '{"direction":"LEFT","turn":8}'`);
  await page.reload();
  await atTurn(page, 9);
  await shows(page, "#goal", /^5$/);
  await pressKey(page, "ArrowLeft", 5);
  await shows(page, "#verdict", "Won: escaped in time, on turn 14");
});

test("a tap into a wall loses, and the copied link is not the id", async (t) => {
  const page = await open(t, "/", { hasTouch: true, viewport: { width: 390, height: 800 } });
  await start(page, "map:corridor");
  await page.getByRole("button", { name: "Up", exact: true }).tap();
  await shows(page, "#verdict", "Lost: walked into a wall");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await click(page, "Copy watch link");
  const watched = await fetch((await clipboard(page)).replace("/watch/", "/v1/watch/"));
  assert.equal((await watched.json()).reason, "hit_wall");
});

test("a hint, then the autopilot, which beeps at the end of coverage unless muted", async (t) => {
  const page = await open(t, "/");
  await page.evaluate(() => {
    window.beeps = 0;
    OscillatorNode.prototype.stop = () => window.beeps++;
  });
  for (const isMuted of [false, true]) {
    await page.setChecked("#mute", isMuted);
    await start(page, "map:corridor", "coverage");
    await click(page, "Hint");
    await shows(page, "#verdict", "go right along the dashes, to a new cell");
    await click(page, "Autopilot");
    await shows(page, "#verdict", "Won: covered every cell");
    await shows(page, "#autopilot", "Autopilot");
    assert.equal(await page.evaluate(() => window.beeps), 1);
  }
});

test("HTML in a description, a seed or an error stays text", async (t) => {
  const page = await open(t, "/", { expected: /422/ });
  await start(page, "map:markup");
  assert.equal(await page.textContent("#description"), HTML);
  await openForm(page);
  await page.selectOption("#source", "layout");
  await page.fill("#layout", `T.\n${HTML}`);
  await click(page, "Start");
  await shows(page, "#problem", "Line 2, column 1: strange character '<'");
  assert.equal(await page.locator("main img, main b").count(), 0);

  await page.selectOption("#source", "generator:caves");
  await page.fill("#seed", HTML);
  await start(page, "generator:caves");
  const replayed = execFileSync("sh", ["-c", `${await page.textContent("#curl")} -sS`], { encoding: "utf8" });
  assert.equal(JSON.parse(replayed).status, "playing");
  page.once("dialog", (dialog) => dialog.accept());
  await click(page, "Give up");
  await shows(page, "#verdict", "gave up");
  await page.goto(server.url + (await page.locator("#watch").getAttribute("href")));
  await shows(page, "dd", HTML);
  assert.equal(await page.locator("main img, main b").count(), 0);
});

test("it asks for the access key, which may have any characters", async (t) => {
  const locked = await startServer("--access-key", "sésame, it’s");
  t.after(locked.stop);
  const page = await open(t, "/", { url: locked.url, expected: /401/ });
  await page.getByLabel("Access key").fill("sésame, it’s");
  await page.keyboard.press("Enter");
  await atTurn(page, 0);
  assert.doesNotMatch(await page.textContent("#curl"), /sésame/);
});

test("it plays where site storage is blocked", async (t) => {
  const page = await open(t, "/", { beforeLoad: blockStorage });
  await start(page, "map:corridor");
  await pressKey(page, "ArrowRight", 2);
  await atTurn(page, 2);
});

test("the page is accessible, in play and after it", async (t) => {
  const page = await open(t, "/");
  await start(page, "map:branches");
  await checkPage(page, "play");
  await page.keyboard.press("ArrowUp");
  await shows(page, "#verdict", "Lost: walked into a wall, on turn 1. The last move was up.");
  await checkPage(page, "play-lost");
});
