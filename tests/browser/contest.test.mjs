import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  checkPage,
  click,
  clipboard,
  openPage,
  press,
  shows,
  startBrowser,
  startServer,
} from "./harness.mjs";

const ADMIN = "admin-key-of-the-test";
const [server, browser] = await Promise.all([startServer("--admin-key", ADMIN), startBrowser()]);

after(() => Promise.all([browser.close(), server.stop()]));

const open = (t, path, options) => openPage(t, browser, server.url + path, options);
const addPlayer = async (name) => (await server.post("/v1/players", { name }, ADMIN)).key;
const layouts = [
  { name: "secret-one", text: "1 3 9\nT.C" },
  { name: "secret-two", text: "1 3 9\nT.C" },
];

async function addContest(fields) {
  const contest = await server.post("/v1/contests", fields, ADMIN);
  assert.equal(contest.name, fields.name, contest.detail);
}

async function play(contest, key, directions) {
  const { id } = await server.post("/v1/sessions", { contest }, key);
  await server.post(`/v1/sessions/${id}/moves`, { directions });
}

const win = (contest, key) => play(contest, key, ["RIGHT", "RIGHT", "LEFT", "LEFT"]);

test("a player finds a contest, reads it, enters a key, and follows the standings", async (t) => {
  const page = await open(t, "/contests/", { timezoneId: "Asia/Tokyo", locale: "en-GB", expected: /401/ });
  await shows(page, "#empty", "no contests yet");
  const title = "Week <b>one</b>";
  await addContest({ name: "week-1", title, layouts, closes_at: "2099-01-15T14:59:00Z", walls: "block" });
  await shows(page, "#rows", title);
  await checkPage(page, "contests");

  await press(page, title);
  await shows(page, "#times", /15 Jan 2099.*23:59/);
  await shows(page, "#countdown", /Closes in \d+ days/);
  await shows(page, "#rules", /2 games, on the same mazes.*wall costs a move.*after 1 hour/);
  await press(page, "Copy the command");
  assert.ok(
    (await clipboard(page)).startsWith(`labyrinth run --contest week-1 --server ${server.url} --key`),
  );

  await page.getByLabel("Your key").fill("lab_wrong");
  await page.keyboard.press("Enter");
  await shows(page, "#problem", "belongs to no player");
  const [mine, other] = [await addPlayer("player-a"), await addPlayer("player-b")];
  await win("week-1", mine);
  await page.getByLabel("Your key").fill(mine);
  await page.keyboard.press("Enter");
  await shows(page, "#progress", /player-a: You have played 1 of 2.*rank is 1/);
  await shows(page, "#game-rows", "Won");
  await win("week-1", other);
  await win("week-1", other);
  await shows(page, "#rows tr:first-child", /1player-b22100\.0$/);
  assert.doesNotMatch(await page.textContent("main"), /secret-/);
  await checkPage(page, "contest");

  await press(page, "Play in the browser");
  await page.waitForURL(/\/\?contest=week-1/);
});

test("a private contest shows a player its own row alone, and the projector none", async (t) => {
  await addContest({ name: "exam", layouts, private: true });
  const keys = [await addPlayer("player-c"), await addPlayer("player-d")];
  for (const key of keys) await win("exam", key);
  const page = await open(t, "/contests/exam");
  await shows(page, "#empty", "private");
  await page.getByLabel("Your key").fill(keys[0]);
  await click(page, "Enter");
  await shows(page, "#rows", "player-c");
  assert.equal(await page.locator("#rows tr").count(), 1);
  await press(page, "Projector view");
  await shows(page, "#empty", "private");
});

test("the projector shows many live games with few requests at a time, and no shared maze", async (t) => {
  await addContest({ name: "cup", games: 2, own_mazes: true, closes_at: "2099-01-01T00:00:00Z" });
  await addContest({ name: "shared", layouts });
  const games = [];
  while (games.length < 12) {
    const key = await addPlayer(`team-${games.length}`);
    games.push(await server.post("/v1/sessions", { contest: "cup" }, key));
    await server.post("/v1/sessions", { contest: "shared" }, key);
  }
  const beforeLoad = `location.host && sessionStorage.setItem("labyrinth-admin-key", "${ADMIN}")`;
  const page = await open(t, "/contests/shared/projector", { beforeLoad });
  await shows(page, "#remark", "Live games are not shown");
  assert.equal(await page.locator("canvas").count(), 0);

  await page.goto(`${server.url}/contests/cup/projector`);
  await page.locator("#wall canvas").nth(11).waitFor();
  await server.post(`/v1/sessions/${games[3].id}/resign`);
  await shows(page, "#wall a", "team-3 game 1 · lost");
  const colours = await page.$eval("#wall a:last-child canvas", (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });
  assert.ok(colours >= 3, "a tile shows fog, floor and the player");
  await shows(page, "#rows", "team-3");
  const overlap = await page.evaluate(() => {
    const calls = performance.getEntriesByType("resource").filter(({ name }) => name.includes("/v1/"));
    const during = (time) => calls.filter((call) => call.startTime <= time && time < call.responseEnd);
    return Math.max(...calls.map((call) => during(call.startTime).length));
  });
  assert.ok(overlap >= 1 && overlap <= 2, `${overlap} requests at once`);
  await checkPage(page, "projector");
});
