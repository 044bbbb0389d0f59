import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { atTurn, binary, click, clipboard, openPage, shows, startBrowser, startServer } from "./harness.mjs";

const folder = mkdtempSync(join(tmpdir(), "labyrinth-"));
let server, browser;

before(async () => {
  [server, browser] = await Promise.all([startServer(), startBrowser()]);
});

after(async () => {
  await Promise.all([browser.close(), server.stop()]);
  rmSync(folder, { recursive: true });
});

const open = (t, path, { url = server.url, ...options } = {}) => openPage(t, browser, url + path, options);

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
