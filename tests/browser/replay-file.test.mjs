import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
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
  const hostile = '</script><img src="x"><!-- \u001b[31m';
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
    hostile,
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
  await page.getByRole("link").first().click();
  await shows(page, "#verdict", "Won");
});
