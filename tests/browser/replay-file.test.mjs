import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { atTurn, binary, checkPage, click, openPage, shows, startBrowser } from "./harness.mjs";

const folder = mkdtempSync(join(tmpdir(), "labyrinth-"));
const browser = await startBrowser();

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

test("a replay file works offline, and shows what the bot wrote on each turn as text", async (t) => {
  const hostile = '</script><img src="x"><!-- ';
  const coloured = `\u001b[1;31m${hostile}\u001b]0;title\u0007\u001b(B\u001b[0m`;
  const [map, file] = [join(folder, "line.txt"), join(folder, "game #1.html")];
  writeFileSync(map, "1 3 9\nT.C\n");
  const bot = `
    read -r size
    turn=0
    for move in RIGHT UP RIGHT LEFT LEFT; do
      read -r position && read -r row
      printf '%s turn %s' "$0" $turn >&2
      turn=$((turn + 1))
      echo $move
    done`;
  execFileSync(binary, [
    "run",
    "--map",
    map,
    "--walls",
    "block",
    "--record",
    file,
    "--",
    "sh",
    "-c",
    bot,
    coloured,
  ]);

  const page = await openPage(t, browser, pathToFileURL(file).href, { offline: true });
  await shows(page, "#verdict", "Won");
  await page.fill("#scrubber", "0");
  for (let turn = 0; turn < 5; turn++) {
    await atTurn(page, turn);
    assert.equal(await page.textContent("#note"), `${hostile} turn ${turn}`);
    assert.equal((await page.textContent("#verdict")).includes("blocked the move up"), turn === 2);
    await click(page, "One turn forward");
  }
  assert.equal(await page.locator("main img, a").count(), 0);
  await checkPage(page, "replay-file");
});

test("the index of an evaluation leads to its replays", async (t) => {
  const records = join(folder, "records");
  execFileSync(binary, ["eval", "--games", "2", "--record", records, "--", binary, "bot"], {
    stdio: "ignore",
  });
  const page = await openPage(t, browser, pathToFileURL(join(records, "index.html")).href, { offline: true });
  await checkPage(page, "replay-index");
  const link = page.getByRole("link").first();
  const map = await link.textContent();
  await link.click();
  await shows(page, "#verdict", "Won");
  assert.equal(await page.textContent("h1"), map);
  await page.getByRole("link", { name: "All games" }).click();
  await page.waitForURL(/index\.html$/);
});

test("a replay says how the bot failed", async (t) => {
  for (const [bot, verdict, cause] of [
    ["exit 3", "Lost: the bot stopped before the end", /3/],
    ["echo SIDEWAYS; cat >/dev/null", "Lost: the bot's answer was not a move", /SIDEWAYS/],
  ]) {
    const file = join(folder, "failed.html");
    spawnSync(binary, ["run", "--map", "corridor", "--record", file, "--", "sh", "-c", bot]);
    const page = await openPage(t, browser, pathToFileURL(file).href, { offline: true });
    await shows(page, "#verdict", verdict);
    await shows(page, "#cause", cause);
    await shows(page, "h1", "corridor");
  }
});
