// The pages show what the server says that a player may do.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openPage, press, shows, startBrowser } from "./harness.mjs";
import { CORRIDOR, FAR_FUTURE, startSchool } from "./hosting.mjs";

const [school, browser] = await Promise.all([startSchool(), startBrowser()]);
after(() => Promise.all([browser.close(), school.stop()]));

const layouts = [CORRIDOR, CORRIDOR];
const open = (t, path, key, options) => openPage(t, browser, `${school.url}${path}#key=${key}`, options);

test("a student with an extension sees their own deadline, and Play leads to their next game", async (t) => {
  await school.addContest({ name: "late", layouts });
  const key = await school.addPlayer("extended");
  await school.send("PATCH", "/v1/contests/late", { closes_at: "now" });
  await school.send("POST", "/v1/contests/late/grants", { player: "extended", closes_at: FAR_FUTURE });
  const page = await open(t, "/contests/late", key);
  await shows(page, "#state", "open for you");
  await shows(page, "#countdown", /Closes in \d+ days/);
  await press(page, "Play in the browser");
  await shows(page, "#progress", "Game 1 of 2");
  await page.keyboard.type("ddaa");
  await shows(page, "#verdict", "Won");
  await page.click("#contest-link");
  await page.getByRole("link", { name: "Play in the browser" }).click();
  await shows(page, "#progress", "Game 2 of 2");
});

test("no page offers a game after the attempts were lowered in the middle of one", async (t) => {
  await school.addContest({ name: "lowered", layouts, attempts: 2 });
  const key = await school.addPlayer("cut-short");
  await school.play("lowered", key);
  await school.play("lowered", key);
  const page = await open(t, "/?contest=lowered", key);
  await shows(page, "#progress", "Game 1 of 2, attempt 2");
  await school.send("PATCH", "/v1/contests/lowered", { attempts: 1 });
  await page.keyboard.type("ddaa");
  await shows(page, "#clock", "That was your last game.");
  assert.ok(await page.isHidden("#again"));
  await page.click("#contest-link");
  await shows(page, "#progress", "cut-short: You have no attempt left");
  assert.ok(await page.isHidden("#play"));
});

test("refusals are worded for a student, and a disabled one is told so", async (t) => {
  await school.addContest({ name: "refusing", groups: ["other"] });
  const key = await school.addPlayer("refused");
  const page = await open(t, "/contests/refusing", key, { expected: /40[134]/ });
  await shows(page, "#progress", "The host has not entered you");
  await school.send("PATCH", "/v1/players/refused", { disabled: true });
  await page.reload();
  await shows(page, "#problem", "The host has disabled your key");
  await page.goto(`${school.url}/contests/mistyped`);
  await shows(page, "#advice", /^There is no contest of that name[^/]*$/);
  await page.goto(`${school.url}/host`);
  await page.getByLabel("Admin key").fill("wrong");
  await page.keyboard.press("Enter");
  await shows(page, "#problem", /^That is not the admin key of this server\.$/);
});
