// Playing a contest in the browser.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { downloadedText, drawWall, newRoom } from "./editing.mjs";
import { atTurn, checkPage, click, openPage, press, shows, startBrowser, startServer } from "./harness.mjs";
import { pressKey } from "./playing.mjs";

const ADMIN_KEY = "the-host's-key";
const SHORT = { name: "short", text: "TC\n##" };
let server, browser;
before(
  async () =>
    ([server, browser] = await Promise.all([startServer("--admin-key", ADMIN_KEY), startBrowser()])),
);
after(() => Promise.all([browser.close(), server.stop()]));

/** Makes the contest and a player, whose key it gives. */
async function prepare(contest) {
  await server.post("/v1/contests", contest, ADMIN_KEY);
  return (await server.post("/v1/players", { name: `in-${contest.name}` }, ADMIN_KEY)).key;
}

async function enter(page, key) {
  await page.getByLabel("Your player key").fill(key);
  await pressKey(page, "Enter");
}

test("a maze from the editor plays in a contest as drawn", async (t) => {
  const page = await openPage(t, browser, `${server.url}/editor`);
  await newRoom(page);
  await drawWall(page, [1, 3], [2, 3]);
  const key = await prepare({ name: "drawn", layouts: [{ name: "room", text: await downloadedText(page) }] });
  await page.evaluate((key) => sessionStorage.setItem("labyrinth-player-key", key), key);
  await page.goto(`${server.url}/?contest=drawn`);
  await atTurn(page, 0);
  await page.keyboard.type("ssddddaaaaww");
  await shows(page, "#verdict", "Won: escaped in time, on turn 12");
  const record = await server.get(`/v1${await page.getAttribute("#watch", "href")}/replay`, ADMIN_KEY);
  assert.deepEqual(record.maze, ["#######", "#T.#..#", "#..#..#", "#....C#", "#######"]);
});

test("a player gives a key, and plays each game in turn with no help", async (t) => {
  const title = "Homework <b>one</b>";
  const key = await prepare({ name: "homework", title, layouts: [SHORT, { ...SHORT, name: "again" }] });
  const page = await openPage(t, browser, `${server.url}/?contest=homework`, { expected: /401|409/ });
  await enter(page, "not a key");
  await shows(page, "#problem", "belongs to no player");
  await checkPage(page, "contest-key");
  await enter(page, key);
  await shows(page, "#progress", "Game 1 of 2");
  await shows(page, "#clock", /^(01:00:0|00:59:\d)\d left/);
  for (const id of ["#hint", "#autopilot", "#setup"]) assert.ok(await page.isHidden(id), id);
  await checkPage(page, "contest-game");
  await page.keyboard.type("da");
  await shows(page, "#verdict", "Won");

  // A reload must not start the next game's clock.
  await page.reload();
  await shows(page, "#verdict", "Won");
  await click(page, "Next game");
  await shows(page, "#progress", "Game 2 of 2");
  await pressKey(page, "ArrowRight");
  await atTurn(page, 1);

  const other = await page.context().newPage();
  await other.goto(page.url());
  await enter(other, key);
  await atTurn(other, 1);
  await pressKey(other, "ArrowLeft");
  await shows(other, "#clock", "That was your last game.");
  assert.ok(await other.isHidden("#again"));
  await other.evaluate(() => sessionStorage.removeItem("labyrinth-player-key-entries"));
  await other.reload();
  await other.locator("#problem").waitFor();
  assert.ok(await other.isHidden("#controls"));
  await press(other, title);
  await other.waitForURL("**/contests/homework");
  const { standings } = await server.get("/v1/contests/homework/standings");
  assert.deepEqual([standings[0].played, standings[0].wins], [2, 2]);
});

test("the page shows when the time is up, and offers another attempt", async (t) => {
  const key = await prepare({ name: "quick", layouts: [SHORT], game_time: "2s", attempts: 2 });
  const page = await openPage(t, browser, `${server.url}/?contest=quick`);
  await enter(page, key);
  await shows(page, "#verdict", "Lost: the time ran out");
  await click(page, "Next attempt");
  await shows(page, "#progress", "Game 1 of 1, attempt 2");
});

test("a sign-in link leaves its key out of the address, and signing out leaves it nowhere", async (t) => {
  const key = await prepare({ name: "linked", layouts: [SHORT] });
  const page = await openPage(t, browser, `${server.url}/contests`);
  await page.goto(`${server.url}/?contest=linked#key=${key}`);
  await shows(page, "#progress", "Game 1 of 1");
  await page.goto(`${server.url}/contests/linked`);
  await shows(page, "#progress", "in-linked");
  const { entries } = await (await page.context().newCDPSession(page)).send("Page.getNavigationHistory");
  const visited = entries.slice(1).map(({ url }) => url.replace(server.url, ""));
  assert.deepEqual(visited, ["/contests", "/?contest=linked", "/contests/linked"]);

  const other = await page.context().newPage();
  await other.goto(`${page.url()}#key=${key}`);
  await shows(other, "#progress", "in-linked");
  await click(page, "Forget my key");
  for (const tab of [other, page]) {
    await tab.getByLabel("Your key").waitFor();
    const stored = await tab.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }]));
    assert.doesNotMatch(stored, new RegExp(`${key}|/v1/sessions`));
  }

  // On a page that is open already, the link changes only the fragment.
  await page.evaluate((key) => (location.hash = `key=${key}`), key);
  await shows(page, "#progress", "in-linked");
  assert.equal(page.url(), `${server.url}/contests/linked`);
});
