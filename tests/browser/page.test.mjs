import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { binary, startBrowser, startServer } from "./harness.mjs";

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

/** Opens a page that must end the test with no error but the expected ones, and no outside request. */
async function open(t, path, { url = server.url, expected = /^$/, ...options } = {}) {
  const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(
      faults.filter((fault) => !expected.test(fault)),
      [],
    );
  });
  await page.goto(url + path);
  return page;
}

const shows = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();
const atTurn = (page, turn) => shows(page, "#turn", new RegExp(`^${turn}$`));
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

async function press(page, key, times) {
  for (let count = 0; count < times; count++) await page.keyboard.press(key);
}

async function start(page, source, mode = "escape") {
  await page.locator("#watch[href]").waitFor();
  const before = await page.locator("#watch").getAttribute("href");
  await page.selectOption("#source", source);
  await page.selectOption("#mode", mode);
  await click(page, "Start");
  await page.locator(`#watch:not([href="${before}"])`).waitFor();
}

/** Reads wall, floor and fog back from the canvas's pixels, near a corner of each cell. */
function drawnView(page, { rows, cols }) {
  const read = async ([rows, cols]) => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const canvas = document.querySelector("canvas");
    const colour = (name) => getComputedStyle(canvas).getPropertyValue(`--${name}`).trim();
    const symbols = {
      [colour("wall")]: "#",
      [colour("floor")]: ".",
      [colour("visited")]: ".",
      [colour("fog")]: "?",
      [colour("fog-line")]: "?",
    };
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const cell = Math.floor(Math.min(canvas.width / cols, canvas.height / rows));
    const [left, top] = [(canvas.width - cols * cell) / 2, (canvas.height - rows * cell) / 2].map(Math.round);
    const symbolAt = (row, col) => {
      for (let along = 3; along < cell - 3; along++) {
        const at = 4 * ((top + row * cell + 3) * canvas.width + left + col * cell + along);
        const symbol =
          symbols[
            `#${[...data.slice(at, at + 3)].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`
          ];
        if (symbol) return symbol;
      }
      return "landmark";
    };
    return Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) => symbolAt(row, col))
        .join("")
        .replaceAll("landmark", "."),
    );
  };
  return page.evaluate(read, [rows, cols]);
}

test("quick keys win in order, across a reload", async (t) => {
  const page = await open(t, "/");
  await start(page, "map:corridor");
  await page.route("**/moves", (route) => setTimeout(() => route.continue(), 30));
  await press(page, "ArrowRight", 7);
  await press(page, "a", 2);
  await atTurn(page, 9);
  await shows(page, "#curl", `/moves -d '{"direction":"LEFT","turn":8}'`);
  await page.reload();
  await atTurn(page, 9);
  await shows(page, "#goal", /^5$/);
  await press(page, "ArrowLeft", 5);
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

test("a spectator follows a bot live, then rewinds to the views that the API gave", async (t) => {
  const states = [await server.post("/v1/sessions", { seed: "rewind" })];
  const [{ id, watch_id, rules }] = states;
  const page = await open(t, `/watch/${watch_id}`);
  await shows(page, "#phase", "Live");
  while (states.at(-1).status === "playing") {
    states.push(await server.post(`/v1/sessions/${id}/autopilot`, { steps: 1 }));
    if (states.length % 10 === 0) await atTurn(page, states.length - 1);
  }
  await shows(page, "#verdict", "Won");
  await shows(page, "#facts", "Optimum");
  assert.ok(!(await drawnView(page, rules)).join("").includes("?"), "the whole maze shows");

  await page.uncheck("#reveal");
  await page.uncheck("#optimum");
  await page.getByText("View as text").click();
  for (const turn of [0, 1, 17, states.length - 2]) {
    await page.fill("#scrubber", String(turn));
    assert.deepEqual(
      await drawnView(page, rules),
      states[turn].view.map((row) => row.replace(/[TC]/g, ".")),
    );
    assert.equal(await page.textContent("#view"), states[turn].view.join("\n"));
    assert.equal(await page.textContent("#goal"), String(states[turn].alarm_left ?? rules.alarm));
  }

  await page.fill("#scrubber", "6");
  await click(page, "One turn back");
  await click(page, "Copy link to this turn");
  await page.goto(await clipboard(page));
  await atTurn(page, 5);
  await page.selectOption("#speed", "1000");
  await click(page, "Play");
  await shows(page, "#verdict", "Won");
});

test("a spectator reconnects after a restart", async (t) => {
  const database = ["--database", join(folder, ".games.db")];
  let own = await startServer(...database);
  const { id, watch_id } = await own.post("/v1/sessions", { map: "corridor" });
  const page = await open(t, `/watch/${watch_id}`, {
    url: own.url,
    expected: /ERR_CONNECTION|ERR_INCOMPLETE/,
  });
  t.after(() => own.stop());
  await shows(page, "#phase", "Live");
  await own.stop();
  await shows(page, "#phase", "Reconnecting");
  own = await startServer(...database, "--listen", new URL(own.url).host);
  await own.post(`/v1/sessions/${id}/moves`, { directions: ["RIGHT", "RIGHT"] });
  await atTurn(page, 2);
});

test("HTML in a description, a seed or an error stays text", async (t) => {
  const page = await open(t, "/", { expected: /422/ });
  await start(page, "map:markup");
  assert.equal(await page.textContent("#description"), HTML);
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
  await click(page, "Give up");
  await shows(page, "#verdict", "gave up");
  await page.goto(server.url + (await page.locator("#watch").getAttribute("href")));
  await shows(page, "dd", HTML);
  assert.equal(await page.locator("main img, main b").count(), 0);
});

test("it asks for the access key", async (t) => {
  const locked = await startServer("--access-key", "sesame");
  t.after(locked.stop);
  const page = await open(t, "/", { url: locked.url, expected: /401/ });
  await page.getByLabel("Access key").fill("sesame");
  await page.keyboard.press("Enter");
  await atTurn(page, 0);
  assert.doesNotMatch(await page.textContent("#curl"), /sesame/);
});

test("the leaderboard draws an interval, and leads to a replay", async (t) => {
  const { key } = await server.post("/v1/players", { name: "explorer" });
  execFileSync(binary, [
    "run",
    "--ranked",
    "--games",
    "100",
    "--server",
    server.url,
    "--key",
    key,
    "--",
    binary,
    "bot",
    "--strategy",
    "bfs",
  ]);
  const page = await open(t, "/leaderboard");
  await page.getByRole("img", { name: /^From [\d.]+ to [\d.]+$/ }).waitFor();
  await page.getByRole("link", { name: "explorer" }).click();
  await page.getByRole("link", { name: "Next" }).click();
  await page.getByRole("link", { name: "Previous" }).waitFor();
  await page.getByRole("link", { name: "Replay" }).first().click();
  await shows(page, "#facts", "explorer");
});

test("the API's browser shows the spec", async (t) => {
  const page = await open(t, "/docs");
  await page.getByText("Play moves").click();
  await page.getByText("The turn last seen").or(page.getByText("The same as")).first().waitFor();
});
