// The main flows in Firefox. FIREFOX names the program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { binary, startServer, which } from "../harness.mjs";

const ADMIN_KEY = "the-host's-key";
const folder = mkdtempSync(join(tmpdir(), "labyrinth-"));
let server, browser;

before(async () => {
  const executablePath = process.env.FIREFOX ?? which("firefox-esr");
  server = await startServer("--admin-key", ADMIN_KEY);
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: { width: 1280, height: 900 },
  });
});
after(() => Promise.all([browser?.close(), server.stop()]));
after(() => rmSync(folder, { recursive: true }));

async function open(t, path) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => dialog.accept());
  t.after(() => context.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(new URL(path, server.url).href);
  return page;
}

function shows(page, selector, text) {
  const isThere = (selector, text) => document.querySelector(selector)?.innerText.includes(text);
  return page.waitForFunction(isThere, { polling: 50 }, selector, text);
}

async function start(page, map, alarm) {
  await shows(page, "#turn", "0");
  await page.click("#new-game");
  await page.select("#source", `map:${map}`);
  await page.click("#setup .primary");
  await page.waitForFunction((alarm) => document.getElementById("goal").textContent === alarm, {}, alarm);
  await page.waitForSelector("body:not(.untouchable)");
}

test("keys win a game across a reload, and its replay opens at a turn", async (t) => {
  const page = await open(t, "/");
  await start(page, "corridor", "7");
  for (let count = 0; count < 7; count++) await page.keyboard.press("ArrowRight");
  await shows(page, "#turn", "7");
  await page.reload();
  await shows(page, "#verdict", "The alarm is running");
  await page.focus("#strategy");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("aaaaaa");
  await shows(page, "#verdict", "Won: escaped in time, on turn 14");
  const replay = await page.$eval("#watch", (link) => link.href);
  await page.keyboard.press("Enter");
  await shows(page, "#verdict", "Find the control room");
  await page.goto(`${replay}?turn=9`);
  await shows(page, "#turn", "9");
  await page.click("#toggle");
  await shows(page, "#verdict", "Won");
});

test("once the pointer has chosen from a dropdown, the arrow keys move the player", async (t) => {
  const page = await open(t, "/");
  await start(page, "corridor", "7");
  await page.focus("#strategy");
  await page.select("#strategy", "bfs");
  await page.keyboard.press("ArrowRight");
  await shows(page, "#turn", "1");
  assert.equal(await page.$eval("#strategy", (select) => select.value), "bfs");
});

test("a hint, the pad, and giving up", async (t) => {
  const page = await open(t, "/");
  await start(page, "corridor", "7");
  await page.locator("#hint").click();
  await shows(page, "#verdict", "Hint: go right");
  await page.click("[data-direction=RIGHT]");
  await shows(page, "#turn", "1");
  await page.click("#resign");
  await shows(page, "#verdict", "gave up");
});

test("a spectator follows a live game", async (t) => {
  const { id, watch_id } = await server.post("/v1/sessions", { map: "corridor" });
  const page = await open(t, `/watch/${watch_id}`);
  await shows(page, "#phase", "Live");
  await server.post(`/v1/sessions/${id}/moves`, { directions: ["RIGHT", "RIGHT"] });
  await shows(page, "#turn", "2");
  await server.post(`/v1/sessions/${id}/autopilot`);
  await shows(page, "#verdict", "Won");
});

test("a maze is drawn, judged, and won by the autopilot", async (t) => {
  const page = await open(t, "/editor");
  await shows(page, "#verdict", "won in 40 moves");
  const { x, y, width, height } = await (await page.$("#sheet svg")).boundingBox();
  await page.mouse.move(x + width / 2, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height - 5);
  await page.mouse.up();
  await shows(page, "#verdict", "cannot be won");
  for (const key of ["ArrowUp", "Delete"]) await page.keyboard.press(key);
  await shows(page, "#verdict", "won in 40 moves");
  await page.reload();
  await page.click("#watch");
  await shows(page, "#verdict", "Won: escaped in time");
});

test("a player enters a contest, plays it, and is in the standings", async (t) => {
  const layouts = [{ name: "short", text: "TC\n##" }];
  await server.post("/v1/contests", { name: "quiz", layouts }, ADMIN_KEY);
  const { key } = await server.post("/v1/players", { name: "entrant" }, ADMIN_KEY);
  const page = await open(t, "/?contest=quiz");
  await page.waitForSelector("#player-key", { visible: true });
  await page.keyboard.type(`${key}\n`);
  await shows(page, "#progress", "Game 1 of 1");
  await page.keyboard.type("da");
  await shows(page, "#verdict", "Won");
  await page.click("#contest-link");
  await shows(page, "#standings-title ~ table", "entrant");
});

test("a replay file opens from disk", async (t) => {
  const file = join(folder, "game.html");
  execFileSync(binary, ["run", "--map", "corridor", "--record", file, "--", binary, "bot"]);
  const page = await open(t, `${pathToFileURL(file)}?turn=13`);
  await shows(page, "#turn", "13");
  await page.click("#forward");
  await shows(page, "#verdict", "Won");
});

test("a host makes a contest from a file, follows it, and closes it", async (t) => {
  const file = join(folder, "short.txt");
  writeFileSync(file, "\ufeffTC\n##", "utf16le");
  const page = await open(t, "/host");
  await page.locator("#key").fill(ADMIN_KEY);
  await page.keyboard.press("Enter");
  await shows(page, "#player-count", "player");
  await (await page.$("#maze-files")).uploadFile(file);
  await page.type("[name=name]", "homework");
  await Promise.all([page.waitForNavigation(), page.keyboard.press("Enter")]);
  const { key } = await server.post("/v1/players", { name: "student" }, ADMIN_KEY);
  await server.post("/v1/sessions", { contest: "homework" }, key);
  await shows(page, "#matrix", "● 0");
  await page.click("#close");
  await page.locator("#question-action").click();
  await shows(page, "#matrix", "✗ 0");
  await page.click("#projector");
  await shows(page, "#countdown", "Closed");
});
