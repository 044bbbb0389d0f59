// A server without the folder of libraries. The other tests of /code use one that has it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, before, test } from "node:test";
import * as coding from "./coding.mjs";
import { checkPage, openPage, shows, startServerIn } from "./harness.mjs";

const { atSchool, run, runProgram, STARTERS } = coding;
const { cdn } = JSON.parse(readFileSync("web/code/libraries.json"));

let server, browser;
before(async () => {
  [server, browser] = await Promise.all([startServerIn(tmpdir()), coding.startSchoolBrowser()]);
});
after(() => Promise.all([browser.close(), server.stop()]));

/** Opens the page with a stand-in for the CDN, which gives each file as `alter` returns it, or fails. */
async function openWithCdn(t, alter) {
  const expected = new RegExp(`${cdn}|ERR_FAILED`);
  const page = await openPage(t, browser, atSchool(server, "/healthz"), {
    expected,
    viewport: coding.LAPTOP,
  });
  page.setDefaultTimeout(90_000);
  await page.context().route(`${cdn}**`, (route) => {
    const body = alter(readFileSync(`code-libraries/${route.request().url().slice(cdn.length)}`));
    return body ? route.fulfill({ body, headers: { "access-control-allow-origin": "*" } }) : route.abort();
  });
  await page.goto(atSchool(server, "/code"));
  return page;
}

test("the editor and Python come from the CDN", async (t) => {
  const page = await openWithCdn(t, (body) => body);
  await coding.whenReady(page);
  assert.match(await runProgram(page, STARTERS.python), /Passed in 14 moves/);
});

test("files that differ from their pinned hashes are not run", async (t) => {
  const page = await openWithCdn(t, (body) => Buffer.concat([body, Buffer.from("\n")]));
  await shows(page, "#language-notice", "Python could not be loaded");
  assert.equal(await page.evaluate(() => typeof window.ace), "undefined");
});

test("with no CDN either, a text area and JavaScript still work", async (t) => {
  const page = await openWithCdn(t, () => undefined);
  await page.waitForFunction(() => document.getElementById("source").value.includes("readline"));
  await shows(page, "#language-notice", "node vendor/fetch.mjs");
  await page.fill("#source", "readline();\nmissing();");
  assert.match(await run(page), /missing is not defined.*Go to line 2/s);
  await page.fill("#source", STARTERS.javascript);
  assert.match(await run(page), /Passed in 14 moves/);
  await shows(page, "#language-notice", "node vendor/fetch.mjs");
  await checkPage(page, "code-plain");
  await page.reload();
  await page.waitForFunction((text) => document.getElementById("source").value === text, STARTERS.javascript);
});
