// The projector's standings, and the race.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { atTurn, checkPage, click, openPage, PHONE, shows, startBrowser } from "./harness.mjs";
import { openAsHost, startSchool } from "./hosting.mjs";

const [school, browser] = await Promise.all([startSchool(), startBrowser()]);
after(() => Promise.all([browser.close(), school.stop()]));

const viewport = { width: 1920, height: 1080 };
const open = (t, path) => openPage(t, browser, `${school.url}/contests/${path}`, { viewport });
const reveal = (name) => school.send("PATCH", `/v1/contests/${name}`, { closes_at: "now", revealed: true });
const LONG = { name: "long", text: "1 9 40\nT.......C" };
const steps = (direction, count) => Array(count).fill(direction);
/** Wins on `LONG`, after that many needless trips of two moves. */
const route = (detours) => [
  ...steps(["RIGHT", "LEFT"], detours).flat(),
  ...steps("RIGHT", 8),
  ...steps("LEFT", 8),
];

test("the projector shows 40 whole names and the address at once, and turns the page", async (t) => {
  await school.addContest({ name: "hall" });
  const names = Array.from(
    { length: 45 },
    (_, index) => `${index === 7 ? "W".repeat(29) : "steady-falcon"}-${index}`,
  );
  for (const name of names) await school.play("hall", await school.addPlayer(name));
  const page = await open(t, "hall/projector");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.reload();
  await shows(page, "#page", "1 to 40 of 45");
  const whole = await page.$$eval("td.name span, #address", (elements) =>
    elements
      .filter((element) => {
        const [own, cell] = [element, element.parentElement].map((each) => each.getBoundingClientRect());
        return own.right <= cell.right + 1 && own.bottom <= innerHeight;
      })
      .map((element) => element.textContent),
  );
  assert.equal(whole.length, 41);
  assert.ok(whole.includes(names[7]));
  await page.clock.fastForward(10_000);
  await shows(page, "#page", "41 to 45 of 45");
});

test("twelve leaders race turn for turn, and the podium is in the order of the standings", async (t) => {
  await school.addContest({ name: "final", layouts: [LONG, { ...LONG, name: "second" }], attempts: 2 });
  for (let index = 0; index < 13; index++) {
    const key = await school.addPlayer(`racer-${String.fromCharCode(109 - index)}`);
    // The leader's first attempt does not count, and the runner-up is the quickest on the first maze.
    const games = [
      [["UP"], ["UP"], route(1), route(0)],
      [route(0), route(3)],
    ][index] ?? [route(index), route(index)];
    for (const directions of games) await school.play("final", key, directions);
  }
  const page = await open(t, "final/race");
  await shows(page, "#no-race", "once the host has revealed");
  await reveal("final");
  await page.reload();
  await page.locator("#racers li").nth(11).waitFor();
  const colours = await page.$$eval("#racers b", (all) =>
    all.map((b) => getComputedStyle(b).backgroundColor),
  );
  assert.equal(new Set(colours).size, 12);
  assert.doesNotMatch(await page.textContent("#racers"), /racer-a/);

  await click(page, "2×");
  await click(page, "Start the race");
  // The page itself presses Pause, as the race could be over before a press from here arrives.
  await page.waitForFunction(() => {
    if (document.getElementById("turn").textContent === "0") return false;
    document.getElementById("toggle").click();
    return true;
  });
  const turn = Number(await page.textContent("#turn"));
  await checkPage(page, "race");
  await atTurn(page, turn);
  await click(page, "16×");
  await click(page, "Resume");
  await page.locator("#podium").waitFor();
  assert.match(await page.textContent("#racers"), /1racer-lFinished in 16 moves2racer-mFinished in 18 moves/);
  const { standings } = await school.get("/v1/contests/final/standings?limit=12");
  assert.equal(standings[0].name, "racer-m");
  assert.deepEqual(
    await page.locator("#podium li strong").allTextContents(),
    standings.map(({ name }) => name),
  );
  await page.emulateMedia({ reducedMotion: "reduce" });
  await checkPage(page, "podium");

  await page.selectOption("#maze", "2 · second");
  await click(page, "Start the race");
  await shows(page, "#racers li", "1racer-mFinished in 16 moves");
});

test("the race of a private contest is for the host alone, and own mazes have none", async (t) => {
  await school.addContest({ name: "exam", private: true });
  await school.addContest({ name: "cup", games: 1, own_mazes: true });
  await school.play("exam", await school.addPlayer("examined", { full_name: "Full Name" }));
  await Promise.all([reveal("exam"), reveal("cup")]);
  const page = await open(t, "exam/race");
  await shows(page, "#no-race", "private");
  await page.goto(`${school.url}/contests/cup/race`);
  await shows(page, "#no-race", "mazes of their own");

  const host = await openAsHost(t, browser, `${school.url}/host?contest=exam`);
  await host.getByRole("link", { name: "Show the race" }).click();
  await shows(host, "#racers", "examined");
  assert.doesNotMatch(await host.textContent("main"), /Full Name/);
});

test("in a coverage race, the list counts the cells that are left", async (t) => {
  await school.addContest({ name: "sweep", mode: "coverage", layouts: [LONG] });
  await school.play("sweep", await school.addPlayer("sweeper"), steps("RIGHT", 8));
  await school.play("sweep", await school.addPlayer("crasher"), ["RIGHT", "UP"]);
  await reveal("sweep");
  const page = await openPage(t, browser, `${school.url}/contests/sweep/race`, { viewport: PHONE });
  await page.locator("#racers li").first().waitFor();
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.dispatchEvent("#toggle", "click");
  // Three seconds count down, and then a turn takes a quarter of a second.
  await page.clock.runFor(3000 + 3.5 * 250);
  await shows(page, "#racers", "2crasherLost: walked into a wall1sweeper5 cells to go");
  await shows(page, "#commentary", "crasher lost: walked into a wall.");
});
