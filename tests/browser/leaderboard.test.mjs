import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { binary, checkPage, openPage, PHONE, press, shows, startBrowser, startServer } from "./harness.mjs";

const [server, browser] = await Promise.all([startServer(), startBrowser()]);

after(() => Promise.all([browser.close(), server.stop()]));

const open = (t, path, options) => openPage(t, browser, server.url + path, options);

test("the leaderboard fills by itself, draws an interval, and leads to a replay and a live game", async (t) => {
  const page = await open(t, "/leaderboard");
  await shows(page, "#empty", "No ranked games yet");
  const { key } = await server.post("/v1/players", { name: "explorer" });
  const bot = [binary, "bot", "--strategy", "bfs"];
  const run = ["run", "--ranked", "--games", "100", "--server", server.url, "--key", key];
  execFileSync(binary, [...run, "--", ...bot], { stdio: "pipe" });
  await page.getByRole("img", { name: /^From [\d.]+ to [\d.]+$/ }).waitFor();
  await server.post("/v1/players", { name: "other" });
  await shows(page, "#total", "2 players");
  await page.getByLabel("Find a player").fill("PLOR");
  await shows(page, "#total", "1 player found");
  await page.reload();
  await shows(page, "#total", "1 player found");
  await press(page, "explorer");
  await shows(page, "#standing", /Rank1Score/);
  await press(page, "Next →");
  await page.getByRole("link", { name: "Previous" }).waitFor();
  await page.getByRole("link", { name: "Replay" }).first().click();
  await shows(page, "#facts", "explorer");

  await page.goto(`${server.url}/players/explorer/?offset=500`);
  await shows(page, "#empty", "past the end");
  await press(page, "← Previous");
  await page.waitForURL(/offset=50$/);
  await server.post("/v1/sessions", { ranked: true }, key);
  await page.getByRole("link", { name: "Watch the live game" }).waitFor();
  await checkPage(page, "player");
  await press(page, "Watch the live game");
  await shows(page, "#phase", "Live");
});

test("different ranks never look like equal scores, and a phone shows wide bars and the games", async (t) => {
  const scores = [90, 89.99, null];
  const players = scores.map((score, index) => ({
    name: `player-${index}`.padEnd(32, "x"),
    games: score ? 500 : 37,
    wins: 30,
    score,
    margin: score && 4,
  }));
  const page = await open(t, "/leaderboard", { viewport: PHONE });
  await page.route("**/v1/leaderboard?*", (route) =>
    route.fulfill({ json: { players, ranks: [50, 52, null], total: 53 } }),
  );
  await page.goto(`${server.url}/leaderboard?offset=50`);
  await page.getByRole("cell", { name: "37", exact: true }).waitFor();
  assert.deepEqual(await page.locator("td:first-child").allTextContents(), ["50", "52", ""]);
  const shown = await page.locator("td:nth-child(3)").allTextContents();
  assert.deepEqual(shown, ["90.00 ±\u00a04.0", "89.99 ±\u00a04.0", "none yet"]);
  assert.ok((await page.locator(".interval").first().boundingBox()).width > 300);
  await checkPage(page, "leaderboard");
});
