// A teacher's whole term, with nothing but the host's page. It needs a sandbox for the judge.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { checkPage, click, openPage, shows, startBrowser } from "./harness.mjs";
import { agree, downloadOf, drop, goToTab, keyOf, openAsHost, startSchool } from "./hosting.mjs";

const languages = fileURLToPath(new URL("python-only.toml", import.meta.url));
const [school, browser] = await Promise.all([
  startSchool("--judge", "--languages", languages),
  startBrowser(),
]);
after(() => Promise.all([browser.close(), school.stop()]));

const STARTER = readFileSync(new URL("../../examples/stdio/bot.py", import.meta.url), "utf8");
const MARKUP = '# <img src="/nowhere" onerror="throw 1"></pre>\n';
const classList = (...rows) => ["Name,Student ID,Email,Section", ...rows, ""].join("\n");
const [ADA, BEN, CAI, DEE, EVE] = [
  "Ada Tset,101,ada@example.org,7a",
  "Ben Test,102,ben@example.org,7a",
  "Cai Test,201,cai@example.org,7b",
  "Dee Test,202,dee@example.org,7b",
  "Eve Test,103,eve@example.org,7a",
];

async function handIn(key, source) {
  const reply = await school.post("/v1/contests/homework/submissions", { language: "python", source }, key);
  assert.ok(reply.id, reply.detail);
}

test("a teacher runs a term", async (t) => {
  const page = await openAsHost(t, browser, `${school.url}/host`);
  page.setDefaultTimeout(90_000);
  const keys = {};
  const step = (name, work) => work().catch((error) => assert.fail(`${name}: ${error.stack}`));
  const importList = async (name, ...rows) => {
    await drop(page, "#class-drop", { [name]: classList(...rows) });
    await shows(page, "#import:has(#confirm-import:enabled)", name);
  };

  await step("two classes", async () => {
    await page.getByRole("link", { name: "Import your class list" }).click();
    await importList("7a.csv", ADA, BEN);
    const first = await downloadOf(page, () => click(page, "Import"));
    await importList("7b.csv", CAI, DEE);
    const second = await downloadOf(page, () => click(page, "Import"));
    Object.assign(keys, { ada: keyOf(first, "Ada"), ben: keyOf(first, "Ben"), cai: keyOf(second, "Cai") });
    await shows(page, "#group-list", /7a 2 players.*7b 2 players/);
  });

  await step("a late joiner, a misspelt name and a change of section", async () => {
    await importList("week-2.csv", ADA.replace("Tset", "Test"), BEN, CAI.replace("7b", "7a"), DEE, EVE);
    await shows(page, "#import-counts", "New1Unchanged2Different2");
    await page.getByLabel("Update the names").check();
    await shows(page, "#preview-rows", "“7b” becomes “7a”");
    await click(page, "Import");
    await shows(page, "#imported", /Added 1 player.*Updated 2 players/);
    keys.eve = (await page.textContent("#key-sets li:first-child code")).split("#key=")[1];
    await shows(page, "#group-list", /7a 4 players.*7b 1 player/);
  });

  await step("a lost key", async () => {
    await click(page, "Edit Ben Test");
    await click(page, "Replace the key");
    await agree(page);
    await shows(page, "#key-sets li:first-child", "Ben Test");
    assert.ok(!(await school.knows(keys.ben)));
    keys.ben = (await page.textContent("#key-sets li:first-child code")).split("#key=")[1];
    await checkPage(page, "host-players");
  });

  await step("code homework", async () => {
    await goToTab(page, "Contests");
    await shows(page, "#judges", "1 judge alive");
    await page.getByLabel("Name, for its address").fill("homework");
    await page.getByLabel("They hand in code").check();
    await page.getByLabel("Games").fill("2");
    await page.locator("#create").getByLabel("7a").check();
    await click(page, "Create the contest");
    await shows(page, "#title", "homework");
    await handIn(keys.ada, MARKUP + STARTER);
    await handIn(keys.ben, "print(");
    await handIn(keys.cai, STARTER);
    await goToTab(page, "Submissions");
    await shows(page, "#submission-rows tr", /Ada Test.*won 2 of 2/);
    await shows(page, "#submission-rows tr", /Ben Test.*rejected/);
    await shows(page, "#submission-rows tr", /Cai Test.*won 2 of 2/);
    await shows(page, "#queue", "1 judge aliveThe queue is empty");
    await checkPage(page, "host-submissions");
    await click(page, "Read the code of Ada Test");
    await shows(page, "#submission-games", /Game 1.*Won.*Game 2.*Won/);
    assert.equal(await page.textContent("#source"), (MARKUP + STARTER).trimEnd());
    await checkPage(page, "host-source");
    await click(page, "Close");

    await click(page, "Read the code of Cai Test");
    await click(page, "Remove");
    await agree(page);
    await shows(page, "#submission-pages", "2 submissions");
    await handIn(keys.cai, `# My own work.\n${STARTER}`);
  });

  await step("an extension", async () => {
    await click(page, "Close now");
    await agree(page);
    await shows(page, "#state", "closed");
    await goToTab(page, "Extensions");
    await page.selectOption("#grantee", { label: await page.textContent("#grantee :text('Eve Test')") });
    await click(page, "+2 days");
    await click(page, "Grant");
    await shows(page, "#granted .good", "Eve Test can play until");
    await handIn(keys.eve, STARTER);
    await goToTab(page, "Results");
    await shows(page, "#matrix tr", /Eve Test late.*✓.*✓/);
    await shows(page, "#matrix tr", /Cai Test.*✓.*✓/);
  });

  await step("a rejudge", async () => {
    await goToTab(page, "Submissions");
    await click(page, "Rejudge all");
    await agree(page);
    await shows(page, "#done", "3 submissions will be judged again");
    const zip = await downloadOf(page, () => click(page, "Download the sources"));
    // A zip names each file twice.
    assert.equal(zip.toString("latin1").match(/\/[\w-]+\.py/g).length, 2 * 3);
    const waiting = async () =>
      (await school.send("GET", "/v1/contests/homework/entrants")).entrants.some(({ pending }) => pending);
    while (await waiting()) await page.waitForTimeout(100);
  });

  await step("the gradebook", async () => {
    const gradebook = (...grades) =>
      [
        "Student ID;Name;Essay;Maze",
        ...["101;Ada Test", "102;Ben Test", "103;Eve Test", "202;Dee Test"].map(
          (who, index) => `${who};B+;${grades[index] ?? ""}`,
        ),
        "",
      ].join("\r\n");
    await goToTab(page, "Marks");
    await page.getByLabel("Points for full marks").fill("20");
    await drop(page, "#gradebook-drop", { "gradebook.csv": gradebook() });
    await page.getByLabel("The column for the grades").fill("Maze");
    const filled = await downloadOf(page, () => click(page, "Fill in and download"));
    assert.equal(String(filled).replace(/[.,]00/g, ""), gradebook(20, 0, 20));
    await shows(page, "#filled", /3 grades in the column “Maze”.*Dee Test is not entered.*no row:Cai Test/);
    await checkPage(page, "host-marks");
  });

  await step("the reveal and the race", async () => {
    await click(page, "Reveal the mazes");
    await shows(page, "#question[open]", "Eve Test");
    await agree(page);
    await page.getByRole("link", { name: "Show the race" }).click();
    await click(page, "16×");
    await click(page, "Start the race");
    await page.locator("#podium").waitFor();
    assert.equal(await page.locator("#steps li").count(), 3);
  });

  await step("erasing one class", async () => {
    await page.goto(`${school.url}/host#players`);
    await click(page, "Erase 7a");
    await shows(page, "#question[open]", /removes 4 players.*Ada Test.*Eve Test/);
    await agree(page);
    await shows(page, "#player-rows tr:only-child", "Dee Test");
    assert.ok(!(await school.knows(keys.ada)));
    assert.equal((await school.send("GET", "/v1/contests/homework/submissions")).total, 0);
  });
});

test("a code contest's page leads to /code, and keeps the replays until the reveal", async (t) => {
  await school.addContest({ name: "quiz", entry: "code", attempts: 2 });
  const key = await school.addPlayer("coder");
  await school.post("/v1/contests/quiz/submissions", { language: "python", source: STARTER }, key);
  const page = await openPage(t, browser, `${school.url}/contests/quiz#key=${key}`);
  await shows(page, "#game-rows", /Won.*after the reveal/);
  await shows(page, "#progress", "You have 1 attempt left");
  assert.equal(
    await page.getByRole("link", { name: "Write your bot" }).getAttribute("href"),
    "/code?contest=quiz",
  );
  assert.ok(await page.isHidden("#play"));
  await school.send("PATCH", "/v1/contests/quiz", { closes_at: "now", revealed: true });
  await shows(page, "#game-rows a", "Replay");
});
