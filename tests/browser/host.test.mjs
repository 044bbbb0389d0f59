import assert from "node:assert/strict";
import { after, test } from "node:test";
import { checkPage, click, openPage, press, shows, startBrowser } from "./harness.mjs";
import { ADMIN, agree, downloadOf, drop, goToTab, keyOf, openAsHost, startSchool } from "./hosting.mjs";

const [server, browser] = await Promise.all([startSchool(), startBrowser()]);

after(() => Promise.all([browser.close(), server.stop()]));

/** A micromouse maze with no wall but its border. */
const OPEN_MAZ = Array.from({ length: 256 }, (_, index) => {
  const [x, y] = [index >> 4, index & 15];
  return (y === 15 ? 1 : 0) + (x === 15 ? 2 : 0) + (y === 0 ? 4 : 0) + (x === 0 ? 8 : 0);
});

const signIn = (t, options) => openAsHost(t, browser, `${server.url}/host`, options);

test("a host goes from a class list to the marks", async (t) => {
  const page = await signIn(t, { expected: /422/, timezoneId: "America/New_York" });
  await goToTab(page, "Players");
  const list = "name;group;handle\nTést <i>One</i>;A;one\nTest Two;A;two\nTest Three;B;three\n";
  await drop(page, "#class-drop", { "class.csv": Buffer.from(list, "latin1") });
  await shows(page, "#import-counts", "New3");
  const key = keyOf(await downloadOf(page, () => press(page, "Import")), "One");
  await shows(page, "#player-count", "3 players");

  await goToTab(page, "Contests");
  await page.getByLabel("Name, for its address").fill("homework");
  await page.getByLabel("Closes").fill("2099-01-15T23:59");
  await page.locator("#create").getByLabel("A", { exact: true }).check();
  await drop(page, "#maze-drop", { "maze10.maz": OPEN_MAZ, "maze2.txt": "1 3 9\nT!C" });
  await click(page, "Create the contest");
  await shows(page, "#problem", /maze2.*line 2/);
  await drop(page, "#maze-drop", { "maze2.txt": "1 3 9\nT.C" });
  await checkPage(page, "host");
  await press(page, "Create the contest");
  await shows(page, "#matrix thead", /maze2.*maze10/);
  const contest = await server.get("/v1/contests/homework", ADMIN);
  assert.deepEqual([Date.parse(contest.closes_at), contest.groups], [Date.parse("2099-01-16T04:59Z"), ["A"]]);

  const { id } = await server.post("/v1/sessions", { contest: "homework" }, key);
  await server.post(`/v1/sessions/${id}/moves`, { directions: ["RIGHT", "RIGHT", "LEFT", "LEFT"] });
  await shows(page, "#matrix tbody tr:first-child", /Tést <i>One<\/i>.*✓ 4/);
  assert.equal(await page.locator("#matrix tbody tr").count(), 2);
  await press(page, "Won: escaped in time, 4 moves");
  await shows(page, "#facts", /Optimum.*maze2/);

  const stranger = await openPage(t, browser, page.url());
  await shows(stranger, "#unlock", "secret");
  assert.doesNotMatch(await stranger.textContent("#facts"), /Optimum|maze2/);
  await stranger.getByLabel("admin key").fill(key);
  await stranger.keyboard.press("Enter");
  await shows(stranger, "#problem", "not the admin key");
  await stranger.getByLabel("admin key").fill(ADMIN);
  await stranger.keyboard.press("Enter");
  await shows(stranger, "#facts", "Optimum");

  await page.goBack();
  await goToTab(page, "Extensions");
  await page.selectOption("#grantee", "two");
  await page.getByLabel("Extra attempts").fill("1");
  await press(page, "Grant");
  await shows(page, "#granted", /Test Two can play.*has 2 attempts/);
  await press(page, "Close now");
  await agree(page);
  await shows(page, "#state", "closed");
  await goToTab(page, "Marks");
  const marks = await downloadOf(page, () => press(page, "Download the marks"));
  assert.match(String(marks), /1,one,Tést <i>One<\/i>,,A,1,1,50/);
  await press(page, "Reveal the mazes");
  await agree(page);
  await shows(page, "#state", "revealed");
});

test("a host makes a contest from a generator, and a wrong key shows nothing", async (t) => {
  const page = await signIn(t, { expected: /401/ });
  await page.getByLabel("Name, for its address").fill("cup");
  await page.getByLabel("Games").fill("3");
  await page.getByLabel("mazes of their own").check();
  await page.getByText("More", { exact: true }).click();
  await page.getByLabel("Generator").selectOption("caves");
  await press(page, "Create the contest");
  await shows(page, "#title", "cup");
  const { games, own_mazes } = await server.get("/v1/contests/cup");
  assert.deepEqual([games, own_mazes], [3, true]);

  await Promise.all([page.waitForEvent("load"), click(page, "Sign out")]);
  await page.getByLabel("Admin key").fill("wrong");
  await click(page, "Sign in");
  await page.locator("#problem").waitFor();
  assert.ok(await page.locator("#matrix").isHidden());
});
