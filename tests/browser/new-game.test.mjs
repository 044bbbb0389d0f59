// Starting, leaving and resuming games, and the keyboard.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";
import {
  atTurn,
  binary,
  click,
  openPage,
  press,
  shows,
  startBrowser,
  startServer,
  tabTo,
} from "./harness.mjs";
import { newGame, openForm, openGame, pressKey, start } from "./playing.mjs";

let server, browser;
before(async () => ([server, browser] = await Promise.all([startServer(), startBrowser()])));
after(() => Promise.all([browser.close(), server.stop()]));

test("the form is remembered, and a slip in a hidden field holds up nothing", async (t) => {
  const page = await openPage(t, browser, server.url);
  await openForm(page);
  await page.fill("#rows", "300");
  await click(page, "Start");
  await page.getByRole("spinbutton", { name: "Fuel" }).fill("50");
  await page.getByRole("combobox", { name: "Walls" }).selectOption("block");
  await start(page, "map:corridor");
  await pressKey(page, "ArrowUp");
  await shows(page, "#verdict", "A wall blocked the move up.");
  assert.equal(await page.textContent("#fuel"), "49");
  await page.reload();
  await atTurn(page, 1);
  const values = await Promise.all(
    ["#source", "#rows", "#chosen-fuel", "#walls"].map((id) => page.inputValue(id)),
  );
  assert.deepEqual(values, ["map:corridor", "300", "50", "block"]);
});

test("a closed tab's game is resumed, and only a second word ends it", async (t) => {
  const first = await openPage(t, browser, server.url);
  await start(first, "map:corridor");
  await pressKey(first, "ArrowRight");
  await atTurn(first, 1);
  await first.close();
  const page = await first.context().newPage();
  await page.goto(server.url);
  await atTurn(page, 1);
  const questions = [];
  page.on("dialog", (dialog) => (questions.push(dialog.message()) > 2 ? dialog.accept() : dialog.dismiss()));
  await click(page, "Give up");
  await openForm(page);
  await click(page, "Start");
  await click(page, "Close");
  await pressKey(page, "ArrowRight");
  await atTurn(page, 2);
  assert.deepEqual(questions, ["Give up this game?", "Leave this game, and start another?"]);
  await click(page, "Give up");
  await shows(page, "#verdict", "gave up");
  await newGame(page, () => click(page, "Play again"));
  await atTurn(page, 0);
});

test("a pasted maze gets fuel that fits, unless it names its own", async (t) => {
  const page = await openPage(t, browser, server.url, { expected: /422/ });
  const generated = execFileSync(binary, ["maps", "generate", "--rows=101", "--cols=101", "--seed=1"]);
  const rows = String(generated)
    .split("\n")
    .filter((line) => line.startsWith("#"));
  await openForm(page);
  await page.selectOption("#source", "layout");
  for (const [text, fuel] of [
    [rows.join("\n"), "20402"],
    ["1 3 2 9\nT.C", "9"],
  ]) {
    await openForm(page);
    await page.fill("#layout", text);
    await start(page, "layout");
    assert.equal(await page.textContent("#fuel"), fuel);
  }
  for (const [text, message] of [
    ["T.C", /^A map needs two rows or more\. A single row needs the header/],
    ["", /^Line 1, column 1: the map has no rows: it is empty/],
  ]) {
    await openForm(page);
    await page.fill("#layout", text);
    await click(page, "Start");
    await shows(page, "#problem", message);
  }
});

test("keys move from a clicked dropdown, and on any layout", async (t) => {
  const { page, stored } = await openGame(t, browser, server, { layout: "T...\n...C" });
  await page.focus("#strategy");
  await pressKey(page, "ArrowDown");
  await atTurn(page, 1);
  assert.equal(await page.inputValue("#strategy"), "scout");
  // The keys in the places of W, D and A, on a French, a Russian and a French keyboard.
  for (const [key, code] of Object.entries({ z: "KeyW", в: "KeyD", q: "KeyA" }))
    await page.dispatchEvent("canvas", "keydown", { key, code });
  await atTurn(page, 4);
  assert.deepEqual(await stored(), ["DOWN", "UP", "RIGHT", "LEFT"]);
});

test("the keyboard alone chooses a maze, takes a hint, loses and plays again", async (t) => {
  const page = await openPage(t, browser, server.url);
  await atTurn(page, 0);
  await press(page, "New game");
  await tabTo(page, "#source");
  await pressKey(page, "ArrowDown");
  assert.equal(await page.inputValue("#source"), "generator:backtracker");
  await page.keyboard.type("branches");
  await tabTo(page, "#setup .primary");
  assert.equal(await page.textContent("#turn"), "0");
  await newGame(page, () => pressKey(page, "Enter"));
  await tabTo(page, "#hint");
  await pressKey(page, "Enter");
  await shows(page, "#verdict", "Hint: go right");
  await pressKey(page, "ArrowUp");
  await page.getByRole("button", { name: "Play again" }).waitFor();
  await newGame(page, () => pressKey(page, "Enter"));
  await atTurn(page, 0);
});
