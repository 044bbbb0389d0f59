// What the play page shows, and the form that it folds away.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { atTurn, checkPage, click, openPage, PHONE, shows, startBrowser, startServer } from "./harness.mjs";
import { newGame, openForm, openGame, pressKey, start } from "./playing.mjs";

let server, browser;
before(async () => ([server, browser] = await Promise.all([startServer(), startBrowser()])));
after(() => Promise.all([browser.close(), server.stop()]));

/** The side of the drawn T in pixels: the longest run of its colour that is thicker than a line. */
function sideOfStart(page) {
  return page.evaluate(async () => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const canvas = document.querySelector("canvas");
    const wanted = parseInt(getComputedStyle(canvas).getPropertyValue("--start").slice(1), 16);
    const pixels = new DataView(
      canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
    );
    const below = 2 * 4 * canvas.width;
    let [run, longest] = [0, 0];
    for (let at = 0; at + below < pixels.byteLength; at += 4) {
      run = [at, at + below].every((it) => pixels.getUint32(it) >>> 8 === wanted) ? run + 1 : 0;
      longest = Math.max(longest, run);
    }
    return longest;
  });
}

test("a phone zooms in on cells that are too small, and remembers the player's choice", async (t) => {
  const { page } = await openGame(t, browser, server, { rows: 11, cols: 15 }, { viewport: PHONE });
  const zoom = page.getByLabel("Zoom");
  const play = async (rows, cols) => {
    const { id } = await server.post("/v1/sessions", { rows, cols, seed: "zoom" });
    await server.post(`/v1/sessions/${id}/autopilot`, { steps: 4 });
    await page.evaluate((path) => sessionStorage.setItem("game", path), `/v1/sessions/${id}`);
    await page.reload();
    await atTurn(page, 4);
    return sideOfStart(page);
  };
  await sideOfStart(page);
  assert.ok(!(await zoom.isChecked()));
  assert.ok((await play(15, 256)) >= 18);
  assert.ok((await play(31, 61)) >= 18);
  await zoom.uncheck();
  const filledWidth = await play(31, 61);
  assert.ok(!(await zoom.isChecked()));
  assert.ok(filledWidth <= PHONE.width / 61 + 1, `T is ${filledWidth} px wide, and covers its neighbours`);
  for (const link of await page.locator("header a").all()) assert.ok((await link.boundingBox()).height >= 44);
});

test("floor, wall and fog are plainly different in both themes", async (t) => {
  const { page } = await openGame(t, browser, server, {});
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const luminances = await page.evaluate(() =>
      ["floor", "wall", "fog"].map((name) => {
        const bytes = getComputedStyle(document.body).getPropertyValue(`--${name}`).match(/\w\w/g);
        const [red, green, blue] = bytes.map((byte) => (parseInt(byte, 16) / 255) ** 2.2);
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
      }),
    );
    const [dark, middle, light] = luminances.sort();
    assert.ok(middle / dark > 1.8 && light / middle > 1.8, `${colorScheme}: ${luminances}`);
  }
});

test("the arrow keys stay with a list that was clicked and closed", async (t) => {
  const { page, stored } = await openGame(t, browser, server, { map: "corridor" });
  for (const [list, next] of [
    ["#strategy", "bfs"],
    ["#source", "generator:backtracker"],
  ]) {
    if (list === "#source") await openForm(page);
    await page.click(list);
    await pressKey(page, "Escape");
    await pressKey(page, "ArrowDown");
    assert.equal(await page.inputValue(list), next);
  }
  await shows(page, "#description", /\w+/);
  await checkPage(page, "play-form");
  await click(page, "Close");
  await pressKey(page, "ArrowRight");
  await atTurn(page, 1);
  assert.deepEqual(await stored(), ["RIGHT"]);
});

test("a double click on Start makes one game, whether the reply is quick or slow", async (t) => {
  const { page } = await openGame(t, browser, server, { map: "corridor" });
  let [created, delay] = [0, 0];
  await page.route("**/v1/sessions", (route) => (created++, setTimeout(() => route.continue(), delay)));
  for (delay of [0, 500]) {
    await openForm(page);
    await newGame(page, () => page.getByRole("button", { name: "Start" }).dblclick({ delay: 40 }));
  }
  assert.equal(created, 2);
});

test("the alarm shows until the game is won, and then the fog lifts", async (t) => {
  const page = await openPage(t, browser, server.url);
  await start(page, "map:corridor");
  await pressKey(page, "ArrowRight", 7);
  await page.locator("[data-mood=alarm] .fanfare", { hasText: "within 7 moves" }).waitFor();
  assert.equal(await page.locator(".urgent #goal").count(), 1);
  await checkPage(page, "play-alarm");
  const revealed = page.waitForResponse("**/replay");
  await pressKey(page, "ArrowLeft", 7);
  await page.locator("[data-mood=won] .fanfare", { hasText: "Escaped! in 14 moves" }).waitFor();
  assert.equal(await page.locator(".urgent").count(), 0);
  assert.ok((await (await revealed).json()).maze);
  await checkPage(page, "play-won");
});

test("a bad value that was left in the form is reported, and the form shows what is played", async (t) => {
  const first = await openPage(t, browser, server.url, { expected: /422/ });
  await openForm(first);
  await first.selectOption("#mode", "coverage");
  await first.fill("#rows", "300");
  await first.evaluate(() => localStorage.removeItem("game"));
  const page = await first.context().newPage();
  await page.goto(server.url);
  await atTurn(page, 0);
  await shows(page, "#problem", /back to the defaults.*not 300/);
  assert.deepEqual([await page.inputValue("#rows"), await page.inputValue("#mode")], ["", "escape"]);
});

test("on a phone, the field for the access key comes into sight each time that it is needed", async (t) => {
  const locked = await startServer("--access-key", "sesame");
  t.after(locked.stop);
  const page = await openPage(t, browser, locked.url, { viewport: PHONE, expected: /401/ });
  for (const key of ["wrong", "sesame"]) {
    await shows(page, "#problem", key === "wrong" ? "needs its access key" : "not this server's access key");
    const { y, height } = await page.locator("#key:focus").boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.height);
    await page.fill("#key", key);
    await pressKey(page, "Enter");
  }
  await atTurn(page, 0);
});

test("a map with too few rows is worded from the problem's kind, whatever its sentence", async (t) => {
  const page = await openPage(t, browser, server.url, { expected: /422/ });
  await openForm(page);
  await page.selectOption("#source", "layout");
  for (const [problem, message] of [
    [{ kind: "too_few_rows", detail: "some other words" }, /^A map needs two rows or more/],
    [{ detail: "the title speaks of curl" }, /^The title speaks of curl\.$/],
  ]) {
    await page.route("**/v1/maps/read", (route) =>
      route.fulfill({ status: 422, json: { code: "invalid_map", ...problem } }),
    );
    await click(page, "Start");
    await shows(page, "#problem", message);
  }
});
