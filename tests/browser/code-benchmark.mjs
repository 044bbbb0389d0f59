// How long a student waits on /code. From the project's root: node tests/browser/code-benchmark.mjs

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { LAPTOP, LIBRARIES, run, sourceIn, STARTERS, whenReady, write } from "./coding.mjs";
import { binary, click, shows, startServer, which } from "./harness.mjs";

const ROUNDS = 5;

async function seconds(action) {
  const start = performance.now();
  await action();
  return (performance.now() - start) / 1000;
}

async function median(action) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await action());
  return times.sort((a, b) => a - b)[Math.floor(ROUNDS / 2)];
}

const report = (what, time, remark) =>
  console.log(`${what.padEnd(44)}${time.toFixed(2).padStart(6)} s  ${remark}`);

const server = await startServer(...LIBRARIES);
// A profile on disk has a cache as a student's browser does. The default context keeps only small files.
const profile = mkdtempSync(join(tmpdir(), "labyrinth-"));
const executablePath = process.env.CHROMIUM ?? which("chromium");
const browser = await chromium.launchPersistentContext(profile, { executablePath, viewport: LAPTOP });
try {
  const page = await browser.newPage();
  const open = () => page.goto(`${server.url}/code`).then(() => whenReady(page));

  const firstVisit = await seconds(async () => {
    await open();
    await write(page, (await sourceIn(page)).replace("moves[0]", "moves[-1]"));
    await click(page, "Run");
    await shows(page, "#turn", /^[1-9]/);
  });
  report("First visit, until the changed bot has moved", firstVisit, "target 60 s");

  await write(page, 'print("UP")');
  report("Warm cache, until the editor is ready", await median(() => seconds(open)), "target 3 s");
  const firstResult = () => seconds(() => open().then(() => run(page)));
  report("Warm cache, until Python's first result", await median(firstResult), "");

  await write(page, STARTERS.python);
  const runAll = await median(() => seconds(() => run(page, "Run all")));
  assert.match(await page.textContent("#summary"), /^10 of 10 passed/);
  const command = ["eval", "--jobs", "1", "maps", "--", "python3", "examples/stdio/bot.py"];
  const baseline = await median(() => seconds(() => execFileSync(binary, command, { stdio: "ignore" })));
  const ratio = `${(runAll / baseline).toFixed(1)} times \`labyrinth eval --jobs 1\``;
  report('"Run all" with the Python starter', runAll, `target 10 s; ${ratio}`);
} finally {
  await Promise.all([browser.close(), server.stop()]);
  rmSync(profile, { recursive: true });
}
