// Drafts, files, signing in and out, and the page's layout.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import * as coding from "./coding.mjs";
import { blockStorage, checkPage, click, openPage, press, shows, startServer, tabTo } from "./harness.mjs";

const { atSchool, chooseLanguage, openCode, sourceIn, whenReady, write } = coding;

let server, browser;
before(async () => {
  [server, browser] = await Promise.all([startServer(...coding.LIBRARIES), coding.startSchoolBrowser()]);
});
after(() => Promise.all([browser.close(), server.stop()]));

const holds = (page, text) =>
  page.waitForFunction(
    (text) => window.ace?.edit(document.querySelector(".ace_editor")).getValue().includes(text),
    text,
  );
const openFile = (page, name, buffer) =>
  page.setInputFiles("#file", { name, mimeType: "text/plain", buffer });

test("a draft outlasts a reload, a closed browser and a second tab", async (t) => {
  const page = await openCode(t, browser, server);
  await write(page, "// first");
  await chooseLanguage(page, "c");
  await write(page, "// in C");
  await page.reload();
  await whenReady(page);
  assert.equal(await sourceIn(page), "// in C");
  await chooseLanguage(page, "javascript");
  assert.equal(await sourceIn(page), "// first");

  const second = await page.context().newPage();
  await second.goto(page.url());
  await whenReady(second);
  await write(second, "// from the second tab");
  await holds(page, "from the second tab");
  await page.close();

  const reopened = await openCode(t, browser, server, {
    storageState: await second.context().storageState(),
  });
  assert.equal(await sourceIn(reopened), "// from the second tab");
});

test("a reset and an opened file can be undone, also after a reload", async (t) => {
  const page = await openCode(t, browser, server);
  await write(page, "// mine");
  await click(page, "Reset");
  await holds(page, "Your turn");
  await openFile(page, "saved.JS", Buffer.from("\ufeff// café\r\n// from Windows", "utf16le"));
  await holds(page, "// café\n// from Windows");
  await page.reload();
  await whenReady(page);
  for (const text of ["Your turn", "// mine", "// café"]) {
    await click(page, "Undo");
    await holds(page, text);
  }

  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download")]);
  assert.equal(download.suggestedFilename(), "bot.js");
  assert.equal(readFileSync(await download.path(), "utf8"), "// café\n// from Windows");

  await openFile(page, "bot.exe", Buffer.from("MZ\0\0"));
  await shows(page, "#problem", "not a text file");
  await openFile(page, "huge.js", Buffer.alloc(128 * 1024 + 1, "x"));
  await shows(page, "#problem", "too large");
  await openFile(page, "Bot.java", Buffer.from("class Bot {}"));
  await holds(page, "class Bot");
  await chooseLanguage(page, "javascript");
  await holds(page, "// café");
});

test("the page warns when the browser will not save", async (t) => {
  const page = await openPage(t, browser, atSchool(server, "/code"), { beforeLoad: blockStorage });
  await whenReady(page);
  await write(page, "# mine");
  await page.locator("#unsaved", { hasText: "Download it" }).waitFor();
});

test("a sign-in link leaves no trace, and signing out offers to remove the drafts", async (t) => {
  for (const [choice, text] of [
    ["keep", "// mine"],
    ["remove", "Your turn"],
  ]) {
    const page = await openCode(t, browser, server, { path: "/code#key=lab_secret" });
    assert.equal(page.url(), atSchool(server, "/code"));
    await write(page, "// mine");
    await click(page, "Sign out");
    await Promise.all([page.waitForEvent("load"), click(page, `Sign out and ${choice} drafts`)]);
    await shows(page, "#who", "Not signed in");
    await whenReady(page);
    assert.ok((await sourceIn(page)).includes(text));
    const stored = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
    assert.deepEqual([stored.includes("lab_secret"), stored.includes("// mine")], [false, choice === "keep"]);
  }
});

test("the page fits a laptop, works by keyboard alone, and passes axe", async (t) => {
  const page = await openCode(t, browser, server);
  await tabTo(page, ".ace_scroller");
  await page.keyboard.press("Enter");
  await page.keyboard.type("oops;\n");
  await page.keyboard.press("Control+Enter");
  await shows(page, "#result", "oops is not defined");
  await page.keyboard.press("Escape");
  await press(page, "Go to line 1");
  await page.keyboard.type("// ");
  await page.keyboard.press("Escape");
  await press(page, "Run all");
  await shows(page, "#summary", "0 of 10 passed");
  await press(page, "loops: failed");
  await shows(page, "#result", "loops: Lost");
  await press(page, "Pause");

  const overflow = await page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll("#task, #stage, #tests")]
      .filter((it) => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth)
      .map((it) => it.id || it.tagName),
  );
  assert.deepEqual(overflow, []);
  await checkPage(page);
  await press(page, "Other maze…");
  await checkPage(page, "code-other-maze");
});
