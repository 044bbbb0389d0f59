// /code in Firefox, on plain HTTP as in a school. FIREFOX names the program.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { atSchool, LAPTOP, LIBRARIES, STARTERS } from "../coding.mjs";
import { startServer, which } from "../harness.mjs";

let server, browser, page;

before(async () => {
  server = await startServer(...LIBRARIES);
  const address = new URL(atSchool(server, "/code"));
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? which("firefox-esr"),
    defaultViewport: LAPTOP,
    extraPrefsFirefox: { "network.dns.localDomains": address.hostname, "network.proxy.type": 0 },
  });
  page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(address.href);
  await page.waitForSelector(".ace_keyword");
});
after(() => Promise.all([browser?.close(), server.stop()]));

async function run(source, button = "#run") {
  await page.waitForSelector("#run[aria-disabled=false]");
  await page.$eval(".ace_editor", (it, source) => void window.ace.edit(it).setValue(source), source);
  await page.click(button);
  await page.waitForSelector("#run[aria-disabled=false]");
  return page.$eval("#testing", (it) => it.innerText);
}

test("Python passes every test, names the line of an error, and has no network", async () => {
  assert.equal(await page.evaluate(() => isSecureContext), false);
  assert.match(await run(STARTERS.python, "#run-all"), /10 of 10 passed/);
  assert.match(await run("input()\n1 / 0"), /ZeroDivisionError.*Go to line 2/s);
  const request = `import js\nx = js.XMLHttpRequest.new()\nx.open("GET", js.location.origin, False)\nx.send()\nprint(x.status)`;
  assert.match(await run(request), /NetworkError/);
});

test("JavaScript passes every test, and names the line of an error", async () => {
  await page.select("#language", "javascript");
  await page.waitForFunction(() => document.querySelector(".ace_content").textContent.includes("readline"));
  assert.match(await run(STARTERS.javascript, "#run-all"), /10 of 10 passed/);
  assert.match(await run("\n\nlet x = = 1;\n\n"), /syntax error.*Go to line 3/s);
  assert.match(await run("readline();\nmissing();"), /missing is not defined.*Go to line 2/s);
});
