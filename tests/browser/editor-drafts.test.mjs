// The editor loses nothing: not a figure, not a drawing, and not a game that is being played.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { downloadedText, drawWall, NEW_ROOM, newRoom, pointOn } from "./editing.mjs";
import { atTurn, click, openPage, PHONE, shows, startBrowser, startServer } from "./harness.mjs";
import { openGame, pressKey } from "./playing.mjs";

let server, browser;
before(async () => ([server, browser] = await Promise.all([startServer(), startBrowser()])));
after(() => Promise.all([browser.close(), server.stop()]));

const open = (t, options) => openPage(t, browser, `${server.url}/editor`, options);

async function openFile(page, name, text) {
  await page.setInputFiles("#file", {
    name: `${name}.txt`,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  });
  await page.waitForFunction((name) => document.getElementById("name").value === name, name);
}

async function playedFuel(page) {
  await click(page, "Play");
  await atTurn(page, 0);
  const fuel = await page.textContent("#fuel");
  await page.goto(`${server.url}/editor`);
  return fuel;
}

test("the fuel that was set is the fuel played, downloaded and opened again", async (t) => {
  const page = await open(t);
  await openFile(page, "coverage", "T..\n...");
  await page.fill("#fuel", "20");
  assert.equal(await playedFuel(page), "20");

  const { maze } = await server.post("/v1/maps/check", { rows: 41, cols: 41, seed: "fuel" });
  await openFile(page, "large", maze.join("\n"));
  assert.equal(await playedFuel(page), "3362");
  await page.fill("#fuel", "1200");
  assert.equal(await playedFuel(page), "1200");
  await openFile(page, "again", await downloadedText(page));
  assert.equal(await page.inputValue("#fuel"), "1200");
});

test("Ctrl+Z undoes a new maze and an opened file, also after a reload", async (t) => {
  const page = await open(t);
  await newRoom(page);
  await drawWall(page, [1, 3], [2, 3]);
  const drawn = await downloadedText(page);
  await click(page, "New maze");
  await pressKey(page, "Control+z");
  assert.equal(await downloadedText(page), drawn);
  await page.focus("#file");
  await openFile(page, "other", "TC\n##");
  await pressKey(page, "Control+z");
  assert.equal(await downloadedText(page), drawn);
  await page.reload();
  await pressKey(page, "Control+y");
  assert.equal(await page.inputValue("#name"), "other");
  await pressKey(page, "Control+z", 2);
  assert.equal(await downloadedText(page), NEW_ROOM);
});

test("a pinch paints nothing, and keeps what can be redone", async (t) => {
  const page = await open(t, { viewport: PHONE, hasTouch: true });
  await newRoom(page);
  await drawWall(page, [1, 3], [1, 3]);
  await click(page, "Undo");
  const fingers = [await pointOn(page, [2, 2]), await pointOn(page, [2, 4])].map((point, id) => ({
    ...point,
    id,
  }));
  const devtools = await page.context().newCDPSession(page);
  for (const [type, touchPoints] of [
    ["touchStart", fingers.slice(0, 1)],
    ["touchStart", fingers],
    ["touchEnd", []],
  ])
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  assert.equal(await downloadedText(page), NEW_ROOM);
  await click(page, "Redo");
  assert.equal(await downloadedText(page), NEW_ROOM.replace("#T....#", "#T.#..#"));
});

test("Play asks before it leaves a game that is under way", async (t) => {
  const { page } = await openGame(t, browser, server, { map: "corridor" });
  await pressKey(page, "ArrowRight");
  await atTurn(page, 1);
  for (const [answer, alarm] of [
    ["dismiss", /^7$/],
    ["accept", /^20$/],
  ]) {
    await page.goto(`${server.url}/editor`);
    const asked = page.waitForEvent("dialog").then((dialog) => dialog[answer]());
    await click(page, "Play");
    await asked;
    await shows(page, "#goal", alarm);
  }
});

test("a bad figure gets plain words, and a draft with too little fuel keeps its alarm", async (t) => {
  const page = await open(t);
  await newRoom(page);
  for (const [name, value] of Object.entries({ alarm: "-1", fuel: "2.5" })) {
    await page.fill(`#${name}`, value);
    await shows(page, "#verdict", `The ${name} must be a whole number from 1 to 200000, or empty.`);
    await page.fill(`#${name}`, "");
  }
  await page.fill("#fuel", "3");
  assert.equal(await downloadedText(page), NEW_ROOM.replace("5 7 6", "5 7 6 3"));
});

test("a map may come without T, and C can be removed", async (t) => {
  const page = await open(t);
  await openFile(page, "draft", "1111111\n1000001\n1000001\n10000E1\n1111111");
  await shows(page, "#verdict", "The maze has no start.");
  await shows(page, "#assumptions", "1 is the wall. 'E' is the goal.");
  await page.getByLabel("Start T").check();
  await drawWall(page, [1, 1], [1, 1]);
  assert.equal(await downloadedText(page), NEW_ROOM);
  await page.getByLabel("Floor").check();
  await drawWall(page, [3, 3], [3, 5]);
  assert.equal(await downloadedText(page), NEW_ROOM, "a stroke that crosses C leaves it");
  await drawWall(page, [3, 5], [3, 5]);
  await shows(page, "#verdict", "It has no C");
});

test("T and C can be seen on the largest maze", async (t) => {
  const page = await open(t);
  for (const id of ["#rows", "#cols"]) await page.fill(id, "256");
  await click(page, "New maze");
  await shows(page, "#verdict", "It can be won in 1012 moves");
  for (const mark of [".start", ".control-room"])
    assert.ok((await page.locator(`#sheet ${mark}`).boundingBox()).width >= 12, mark);
});

test("the drawing can be taken to the code page", async (t) => {
  const page = await open(t);
  await page.route("**/code", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await newRoom(page);
  await click(page, "Run a bot on it");
  await page.waitForURL(`${server.url}/code#${new URLSearchParams({ layout: NEW_ROOM, mode: "escape" })}`);
});
