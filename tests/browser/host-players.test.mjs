// The roster and the import on the host's page.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { checkPage, click, shows, startBrowser } from "./harness.mjs";
import { agree, downloadOf, drop, goToTab, keyOf, openAsHost, startSchool } from "./hosting.mjs";

const browser = await startBrowser();
after(() => browser.close());

async function openPlayers(t, options) {
  const school = await startSchool();
  const page = await openAsHost(t, browser, `${school.url}/host#players`, options);
  t.after(school.stop);
  return [page, school];
}

async function preview(page, name, content) {
  await drop(page, "#class-drop", { [name]: content });
  await shows(page, "#preview-title", name);
  await page.locator("#confirm-import:enabled, #import-problem:visible").first().waitFor();
}

const newestKey = async (page) =>
  (await page.locator("#key-sets code").first().textContent()).split("#key=")[1];

test("the roster adds, finds, edits, disables and removes a player, and replaces a key", async (t) => {
  const [page, school] = await openPlayers(t, { expected: /409/ });
  await school.addPlayer("taken", { full_name: "Other Person", groups: ["7a"] });
  await shows(page, "#group-list", "7a");
  await click(page, "Add a player");
  const editor = page.locator("#player");
  await editor.getByLabel("Full name").fill("Zoë <b>Tset</b>");
  await editor.getByLabel("Public name").fill("TAKEN");
  await editor.getByLabel("7a").check();
  await click(page, "Save");
  await shows(page, "dialog #problem", "name is taken");
  await checkPage(page, "host-player");
  await editor.getByLabel("Public name").fill("zoe");
  await click(page, "Save");
  const firstKey = await newestKey(page);
  assert.ok(await school.knows(firstKey));

  await page.getByLabel("Find a player").fill("tset");
  await shows(page, "#player-pages", /^1 player/);
  await click(page, "Edit Zoë <b>Tset</b>");
  await editor.getByLabel("Full name").fill("Zoë Test");
  await editor.getByLabel("7a").uncheck();
  await editor.getByLabel("A new group").fill("7b, set 2");
  await editor.getByLabel("Disabled").check();
  await click(page, "Save");
  await page.getByLabel("Find a player").fill("");
  await shows(page, "#player-rows tr", /Zoë Test disabled.*7b, set 2/);
  const { players } = await school.send("GET", "/v1/players?search=zoe");
  assert.deepEqual([players[0].groups, players[0].disabled], [["7b, set 2"], true]);

  await click(page, "Edit Zoë Test");
  await click(page, "Replace the key");
  await agree(page);
  await shows(page, "#done", "new key");
  const secondKey = await newestKey(page);
  assert.deepEqual([await school.knows(firstKey), await school.knows(secondKey)], [false, true]);
  await page.getByRole("button", { name: "Print slips" }).click();
  await shows(page, "#slip-list li", new RegExp(`Zoë Test.*${school.url}/code#key=${secondKey}`));
  assert.ok(await page.getByRole("img", { name: "QR code" }).isVisible());
  await checkPage(page, "host-slips");
  await click(page, "Back to the players");

  await click(page, "Edit Zoë Test");
  await click(page, "Remove");
  await agree(page);
  await shows(page, "#player-count", /^1 player/);
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify({ ...sessionStorage })), /Zoë/);
});

test("an import shows a preview, takes a corrected column, and says what it did", async (t) => {
  const [page, school] = await openPlayers(t, { expected: /422/ });
  const list = (name) =>
    Buffer.from(`Leerling;Student ID;group\n${name};1;A\nTést <i>Two</i>;2;A\n`, "latin1");
  await preview(page, "bad.csv", "name;handle\nTest One;no spaces!\n");
  await shows(page, "#import-problem", /line 2/i);
  assert.ok(await page.isDisabled("#confirm-import"));

  await preview(page, "first.csv", list("Test Oen"));
  await page.locator("#columns").getByLabel("Full name").selectOption("Leerling");
  await shows(page, "#preview-rows", "Tést <i>Two</i>");
  await shows(page, "#import-counts", "New2Unchanged0Different0");
  assert.equal(await page.inputValue("#columns [name=student_id]"), "Student ID");
  assert.equal((await school.send("GET", "/v1/players")).total, 0);
  assert.ok(await school.knows(keyOf(await downloadOf(page, () => click(page, "Import")), "Test Oen")));
  await shows(page, "#imported", "Added 2 players");

  const changed = "name,Student ID,group\nTest Oen,1,B\nTést <i>Two</i>,2,A\n";
  await preview(page, "second.csv", changed);
  await shows(page, "#preview-rows tr:first-child", /different.*“A” stays, though the list has “B”/);
  await checkPage(page, "host-import");
  await click(page, "Import");
  await shows(page, "#imported", "Nobody was added, so no key was made. Did not update 1 player");

  await preview(page, "third.csv", changed.replace("Oen", "One"));
  await shows(page, "#import-problem", "tick the box");
  await page.getByLabel("Update the names").check();
  await shows(page, "#preview-rows", "“Test Oen” becomes “Test One”");
  await click(page, "Import");
  await shows(page, "#imported", "Updated 1 player");
  await shows(page, "#player-rows tr", /Test One.*B/);
});

test("earlier keys outlast a second import and a reload, and keys lost on the way are made again", async (t) => {
  const [page, school] = await openPlayers(t, { expected: /ERR_CONNECTION_RESET/ });
  await preview(page, "a.csv", "name\nTest One\nTest Two\n");
  const first = await downloadOf(page, () => click(page, "Import"));

  await preview(page, "b.csv", "name\nTest One\nTest Three\nTest Four\n");
  const cut = async (route) => (await route.fetch(), route.abort("connectionreset"));
  await page.route(/dry_run=false/, cut, { times: 1 });
  await click(page, "Import");
  await shows(page, "#import-problem", "connection was lost");
  assert.equal((await school.send("GET", "/v1/players")).total, 4);
  const second = await downloadOf(page, () => click(page, "Try again"));
  await shows(page, "#imported", "Added 2 players");
  for (const key of [keyOf(first, "One"), keyOf(second, "Three"), keyOf(second, "Four")])
    assert.ok(await school.knows(key));

  await page.reload();
  assert.deepEqual(await downloadOf(page, () => click(page, "Download (a.csv)")), first);
  await preview(page, "a.csv", "name\nTest One\nTest Two\n");
  await click(page, "New keys for those already here");
  const third = await downloadOf(page, () => agree(page));
  assert.deepEqual(
    [await school.knows(keyOf(first, "Two")), await school.knows(keyOf(third, "Two"))],
    [false, true],
  );

  await click(page, "Sign out");
  await Promise.all([page.waitForEvent("load"), agree(page)]);
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);
});

test("with 1,000 students, the roster and the table show a page at a time, and find anybody", async (t) => {
  const [page, school] = await openPlayers(t);
  const rows = Array.from({ length: 1000 }, (_, index) => `Student Ñ${index}x,set ${index % 30}\n`);
  const people = await school.addClass(`name,group\n${rows.join("")}`);
  await school.addContest({ name: "big" });
  await school.play("big", people[999].key);
  await shows(page, "#player-pages", "1 to 50 of 1000 players");
  await click(page, "Next");
  await shows(page, "#player-pages", "51 to 100 of 1000");
  assert.equal(await page.locator("#player-rows tr").count(), 50);
  await page.getByLabel("Find a player").fill("n987x");
  await shows(page, "#player-rows tr:only-child", "Student Ñ987x");

  // A count of games that one reply cannot hold makes the page ask for each player's own.
  await page.route("**/entrants?*", async (route) => {
    const json = await (await route.fetch()).json();
    for (const result of json.entrants.flatMap(({ results }) => results)) result.played = 10_000;
    await route.fulfill({ json });
  });
  await page.route("**/games?limit=*", (route) => route.abort());
  await goToTab(page, "Contests");
  await page.getByRole("link", { name: "big" }).click();
  await shows(page, "#matrix tbody tr:first-child", /Ñ999x.*✓ 4/);
  assert.equal(await page.locator("#matrix tbody tr").count(), 50);
  await page.getByLabel("Find a player or group").fill("n987x");
  await shows(page, "#matrix tbody tr:only-child", "Student Ñ987x");
  await page.unrouteAll({ behavior: "ignoreErrors" });
});
