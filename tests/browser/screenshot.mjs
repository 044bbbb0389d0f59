// Makes the README's picture, from the project's root: node tests/browser/screenshot.mjs

import { startBrowser, startServer } from "./harness.mjs";

const [server, browser] = await Promise.all([startServer(), startBrowser()]);
try {
  const game = await server.post("/v1/sessions", { seed: "lantern" });
  await server.post(`/v1/sessions/${game.id}/autopilot`, { strategy: "bfs", steps: 125 });
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, colorScheme: "dark" });
  await page.addInitScript((path) => sessionStorage.setItem("game", path), `/v1/sessions/${game.id}`);
  await page.goto(server.url);
  await page.locator("#turn", { hasText: "125" }).waitFor();
  await page.getByRole("button", { name: "Hint" }).click();
  await page.locator("#verdict", { hasText: "Hint" }).waitFor();
  await page.screenshot({ path: "docs/screenshot.png" });
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
