// Makes docs/code.png, from the project's root: node tests/browser/code-screenshot.mjs

import { LAPTOP, LIBRARIES, run, STARTERS, whenReady, write } from "./coding.mjs";
import { click, startBrowser, startServer } from "./harness.mjs";

const bot = STARTERS.python
  .replace(/^""".*\n\n/, "import sys\n")
  .replace("    print(route", '    print("looking for", goal, file=sys.stderr)\n$&');

const [server, browser] = await Promise.all([startServer(...LIBRARIES), startBrowser()]);
try {
  const page = await browser.newPage({ viewport: LAPTOP, colorScheme: "dark" });
  page.setDefaultTimeout(180_000);
  await page.goto(`${server.url}/code`);
  await whenReady(page);
  await write(page, bot);
  await run(page, "Run all");
  await click(page, "loops: passed");
  await page.locator("#scrubber").fill("40");
  // The player glides to its cell.
  await page.waitForTimeout(1000);
  await page.screenshot({ path: "docs/code.png" });
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
