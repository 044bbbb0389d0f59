// /code on a server with a judge: the other languages, and handing in.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import * as coding from "./coding.mjs";
import { checkPage, click, shows, startServer } from "./harness.mjs";

const { chooseLanguage, markedLines, openCode, run, runProgram, sourceIn, STARTERS, write } = coding;
const ADMIN_KEY = "the-host's-key";

let server, browser;
before(async () => {
  const flags = [...coding.LIBRARIES, "--judge", "--admin-key", ADMIN_KEY];
  [server, browser] = await Promise.all([startServer(...flags), coding.startSchoolBrowser()]);
});
after(() => Promise.all([browser.close(), server.stop()]));

/** Makes a contest and a player of that name, and opens the page by the player's sign-in link. */
async function enter(t, name, options = {}) {
  const { key } = await server.post("/v1/players", { name }, ADMIN_KEY);
  const closes_at = new Date(Date.now() + 86_400_000).toISOString();
  const contest = { name, title: "Homework <b>1</b>", entry: "code", games: 2, attempts: 2, closes_at };
  await server.post("/v1/contests", contest, ADMIN_KEY);
  const page = await openCode(t, browser, server, { path: `/code?contest=${name}#key=${key}`, ...options });
  await shows(page, "#who", `Signed in as ${name}`);
  const submissions = async () => (await server.get(`/v1/contests/${name}/submissions`, key)).submissions;
  return { page, submissions };
}

async function handIn(page, source) {
  await write(page, source);
  await click(page, "Hand in");
  await click(page, "Yes, hand it in");
}

// code-running.test.mjs holds the browser to the same moves.
test("the starters make the same moves in the judge as under the referee", async () => {
  const { maps } = await server.get("/v1/maps");
  for (const [language, source] of Object.entries(STARTERS)) {
    const games = maps.map(({ name }) => ({ map: name }));
    const { id } = await server.post("/v1/runs", { language, source, games }, ADMIN_KEY);
    let judged;
    while (["queued", "judging"].includes((judged = await server.get(`/v1/runs/${id}`)).state))
      await setTimeout(200);
    assert.deepEqual(
      judged.records.map(({ directions }) => directions),
      (await coding.underReferee(server, language)).moves,
    );
  }
});

test("each skeleton builds and moves, and a compiler's error marks its line", async (t) => {
  const { page } = await enter(t, "polyglot");
  const offered = (await server.get("/v1/languages")).languages.map(({ name }) => name);
  assert.ok(offered.includes("c"));
  for (const language of offered.filter((name) => !(name in STARTERS))) {
    await chooseLanguage(page, language);
    assert.match(await run(page), /paced between two cells/, language);
    await shows(page, "#stderr", "I can go");
    const lines = (await sourceIn(page)).split("\n");
    const index = lines.findIndex((line) => line.includes("Your turn"));
    assert.match(
      await runProgram(page, lines.with(index, "missing(1);").join("\n")),
      /did not build/,
      language,
    );
    assert.deepEqual(await markedLines(page), [index + 1], language);
  }
});

test("a slip is rejected for free, a double click spends one attempt, and a source opens again", async (t) => {
  const { page, submissions } = await enter(t, "ada");
  await shows(page, "#contest", "Homework <b>1</b>");
  await shows(page, "#contest-facts", /Time left\s*23:5/);
  await handIn(page, "readline();\nmissing();");
  await shows(page, "#result", /Rejected.*missing is not defined/s);
  assert.deepEqual(await markedLines(page), [2]);
  await shows(page, "#contest-facts", "2 of 2 left");

  await write(page, STARTERS.javascript);
  await page.dblclick("#hand-in");
  await shows(page, "#hand-in-cost", "one of the 2 attempts");
  await checkPage(page, "code-hand-in");
  await page.getByRole("button", { name: "Yes, hand it in" }).dblclick();
  await shows(page, "#result", "Attempt 1 won 2 of 2 games");
  await handIn(page, STARTERS.javascript);
  await shows(page, "#contest-status", "already handed in");
  await shows(page, "#contest-facts", "1 of 2 left");
  assert.deepEqual(
    (await submissions()).map(({ state }) => state),
    ["judged", "rejected"],
  );
  assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), coding.LAPTOP.height);
  await checkPage(page, "code-contest");

  await page.locator("#submissions button").last().click();
  await page.locator("#undo").waitFor();
  assert.equal(await sourceIn(page), "readline();\nmissing();");
  await click(page, "Undo");
  assert.equal(await sourceIn(page), STARTERS.javascript);

  await page.goto(coding.atSchool(server, "/code"));
  await coding.whenReady(page);
  assert.match(await sourceIn(page), /Your turn/, "practice has a draft of its own");
  await page.locator("#open-contests a[href='/code?contest=ada']").waitFor();
});

test("a connection that is lost while handing in spends one attempt", async (t) => {
  const { page, submissions } = await enter(t, "grace", { expected: /ERR_/ });
  await page.route("**/submissions", async (route) => {
    const request = route.request();
    await route.fetch({ url: server.url + new URL(request.url()).pathname });
    await route.abort();
  });
  await handIn(page, STARTERS.javascript);
  await shows(page, "#contest-status", "connection to the server is lost");
  await page.unrouteAll({ behavior: "wait" });
  await shows(page, "#result", "Attempt 1 won");
  await shows(page, "#contest-facts", "1 of 2 left");
  assert.equal((await submissions()).length, 1);
  assert.equal(await sourceIn(page), STARTERS.javascript);
});

test("a deadline that passes while the page asks is explained, and the draft stays", async (t) => {
  const { page, submissions } = await enter(t, "alan", { expected: /409/ });
  await write(page, STARTERS.javascript);
  await click(page, "Hand in");
  const headers = { authorization: `Bearer ${ADMIN_KEY}` };
  await fetch(`${server.url}/v1/contests/alan`, { method: "PATCH", headers, body: '{"closes_at": "now"}' });
  await click(page, "Yes, hand it in");
  await shows(page, "#contest-status", "The deadline has passed");
  await page.reload();
  await coding.whenReady(page);
  await shows(page, "#contest-status", "The deadline has passed");
  assert.equal(await page.getAttribute("#hand-in", "aria-disabled"), "true");
  assert.equal(await sourceIn(page), STARTERS.javascript);
  assert.deepEqual(await submissions(), []);
});
