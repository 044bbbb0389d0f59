// One contest on the host's page.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { checkPage, click, shows, startBrowser } from "./harness.mjs";
import {
  agree,
  CORRIDOR,
  downloadOf,
  drop,
  FAR_FUTURE,
  goToTab,
  openAsHost,
  startSchool,
} from "./hosting.mjs";

const [school, browser] = await Promise.all([startSchool(), startBrowser()]);
after(() => Promise.all([browser.close(), school.stop()]));

const open = (t, contest, options) =>
  openAsHost(t, browser, `${school.url}/host?contest=${contest}`, options);

async function grant(page, player, fields) {
  await page.selectOption("#grantee", player);
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
  await click(page, "Grant");
}

test("the table lists the server's entrants, marks the attempt that counts, and has no margins on shared mazes", async (t) => {
  await school.addContest({ name: "table", layouts: [CORRIDOR, CORRIDOR], groups: ["7B"], attempts: 2 });
  await school.addContest({ name: "for-all" });
  const key = await school.addPlayer("lower", { full_name: "Lower Case", group: "7b" });
  await school.addPlayer("upper", { group: "7B" });
  await school.post("/v1/players", { name: "gatecrasher" });
  for (const directions of [["UP"], ["UP"], undefined, ["UP"]]) await school.play("table", key, directions);

  const page = await open(t, "table");
  await shows(page, "#matrix", "upper");
  const rows = await page.locator("#matrix tbody tr").allTextContents();
  assert.equal(rows.length, 3);
  assert.doesNotMatch(rows[0], /counts/);
  assert.match(rows[1], /Lower Case counts.*attempt 2.*50\.0✓ 4✗/);
  assert.doesNotMatch(rows.join(), /±/);
  await checkPage(page, "host-results");

  await page.goto(`${school.url}/host?contest=for-all`);
  await shows(page, "#matrix", "Lower Case");
  assert.doesNotMatch(await page.textContent("#matrix"), /gatecrasher/);
});

test("grants are listed and can be taken back, and closing names whose extensions it ends", async (t) => {
  await school.addContest({ name: "extended", closes_at: FAR_FUTURE });
  for (const name of ["Kept", "Dropped"]) {
    await school.addPlayer(name, { full_name: `${name} Student` });
    await school.send("POST", "/v1/contests/extended/grants", {
      player: name,
      closes_at: "2099-02-01T12:00:00Z",
    });
  }
  const page = await open(t, "extended#extensions");
  await shows(page, "#grant-list li", /Dropped Student.*until.*2099/);
  await click(page, "Take back from Dropped Student");
  await agree(page);
  await shows(page, "#grant-list li:only-child", "Kept Student");

  for (const button of ["Close now", "Reveal the mazes"]) {
    await click(page, button);
    await shows(page, "#question[open]", /extensions would end now:Kept Student \(Kept\), until/);
    assert.doesNotMatch(await page.textContent("#question"), /Dropped/);
    await click(page, "Cancel");
  }
  assert.equal((await school.get("/v1/contests/extended")).state, "open");
  await click(page, "Reveal the mazes");
  await agree(page);
  await shows(page, "#state", "closed, revealed");
});

test("a grant says what the student can do now, and offers what is missing", async (t) => {
  await school.addContest({ name: "grants", closes_at: FAR_FUTURE });
  await school.play("grants", await school.addPlayer("done", { full_name: "Done Student" }));
  await school.addPlayer("idle", { full_name: "Idle Student" });
  const page = await open(t, "grants#extensions", { expected: /422/ });

  await grant(page, "idle", { "Later close": "2098-01-01T12:00" });
  await shows(page, "#granted .warn", "no later than the contest's own close, so it adds nothing");
  await grant(page, "idle", { "Later close": "2001-01-01T12:00" });
  await shows(page, "#problem", /^That time has passed\. Choose a later one\.$/);
  await grant(page, "done", { "Later close": "2099-03-01T12:00" });
  await shows(page, "#granted .warn", "Done Student still cannot play, as they have no attempt left");
  await checkPage(page, "host-extensions");
  await click(page, "Add an attempt for Done Student");
  await shows(page, "#granted .good", /Done Student can play until.*2099.*2 attempts in all, with 1 still/);

  await school.send("PATCH", "/v1/contests/grants", { closes_at: "now" });
  await page.reload();
  await grant(page, "idle", { "Extra attempts": "1" });
  await shows(page, "#granted .warn", "Idle Student still cannot play, as the contest has closed for them");
  await click(page, "Add 2 days for Idle Student");
  await shows(page, "#granted .good", "Idle Student can play until");
});

test("the settings are all shown, and only those that were edited are sent", async (t) => {
  await school.addPlayer("in-set", { group: "set 1" });
  await school.addContest({ name: "settings", scan_radius: 3, walls: "block", game_time: "90s" });
  await school.send("PATCH", "/v1/contests/settings", { closes_at: "now" });
  await school.send("POST", "/v1/contests/settings/grants", { player: "in-set", closes_at: FAR_FUTURE });
  const page = await open(t, "settings#settings");
  await shows(page, "#fixed", /1 minute 30 seconds.*corridor.*is blocked.*Scan radius3/);
  await page.getByLabel("Title").fill("A new title");
  await page.locator("#settings").getByLabel("Attempts").fill("3");
  await page.getByLabel("set 1").check();
  await page.getByLabel("Private").check();
  await click(page, "Save the changes");
  await shows(page, "#title", "A new title");
  const saved = await school.send("GET", "/v1/contests/settings");
  assert.deepEqual([saved.attempts, saved.groups, saved.private], [3, ["set 1"], true]);
  assert.ok((await school.send("GET", "/v1/contests/settings/grants")).grants[0].can_play);
  await checkPage(page, "host-settings");

  await page.getByLabel("Closes").fill("2099-05-01T12:00");
  await click(page, "Save the changes");
  await shows(page, "#state", "open");
  await page.locator("#remove.danger").click();
  await agree(page);
  await page.waitForURL("**/host");
  assert.equal((await school.get("/v1/contests/settings")).code, "not_found");

  assert.ok(await page.getByLabel("Scan radius").isHidden());
  await page.getByLabel("Name, for its address").fill("last-year");
  await page.getByLabel("Opens").fill("2001-01-01T12:00");
  await page.getByLabel("Closes").fill("2001-01-08T12:00");
  await click(page, "Create the contest");
  await shows(page, "#question[open]", "lies in the past");
  await click(page, "Cancel");
  await goToTab(page, "Contests");
  assert.equal((await school.get("/v1/contests/last-year")).code, "not_found");
});

test("a gradebook in another language comes back filled in, once its column of names is chosen", async (t) => {
  await school.addContest({ name: "dutch", groups: ["klas"] });
  await school.play(
    "dutch",
    await school.addPlayer("leerling", { full_name: "Tést Leerling", group: "klas" }),
  );
  const page = await open(t, "dutch#marks", { expected: /422/ });
  const gradebook = (grade) => Buffer.from(`Leerling;Doolhof\r\nTést Leerling;${grade}\r\n`, "latin1");
  await drop(page, "#gradebook-drop", { "cijfers.csv": gradebook("") });
  await page.getByLabel("The column for the grades").fill("Doolhof");
  await click(page, "Fill in and download");
  await shows(page, "#problem", "Choose the columns");
  await page.selectOption("#columns [name=name]", "Leerling");
  const filled = await downloadOf(page, () => click(page, "Fill in and download"));
  assert.equal(filled.toString("latin1").replace(/[.,]00/, ""), gradebook(100).toString("latin1"));
});
