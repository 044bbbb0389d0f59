// What the tests of /code share. They need the folder that `node vendor/fetch.mjs` fills.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { binary, click, openPage, which } from "./harness.mjs";

export const LAPTOP = { width: 1366, height: 768 };
export const LIBRARIES = ["--code-libraries", "code-libraries"];
export const STARTERS = {
  python: readFileSync("examples/stdio/bot.py", "utf8"),
  javascript: readFileSync("examples/stdio/bot.js", "utf8"),
};

const COMMANDS = {
  python: ["python3", "examples/stdio/bot.py"],
  javascript: ["node", "examples/stdio/codingame.cjs", "examples/stdio/bot.js"],
};

/** How a starter plays the bundled maps under the referee, in the order of the page's tests. */
export async function underReferee(server, language) {
  const flags = ["eval", "--json", "--timeout", "1m", "maps", "--", ...COMMANDS[language]];
  const { games, summary } = JSON.parse(execFileSync(binary, flags));
  const { maps } = await server.get("/v1/maps");
  const moves = maps.map(({ name }) => games.find(({ map }) => map.includes(name)).directions);
  return { moves, efficiency: summary.efficiency };
}

/** A school's server is on plain HTTP, where a browser withholds much that it allows on 127.0.0.1. */
const SCHOOL = "school.test";

export function startSchoolBrowser() {
  const executablePath = process.env.CHROMIUM ?? which("chromium");
  return chromium.launch({
    executablePath,
    args: [`--host-resolver-rules=MAP ${SCHOOL} 127.0.0.1`, "--no-proxy-server"],
  });
}

export const atSchool = (server, path) => server.url.replace("127.0.0.1", SCHOOL) + path;

/** Opens the page, and waits for the editor. JavaScript is the default here, as Python takes seconds to start. */
export async function openCode(
  t,
  browser,
  server,
  { path = "/code", language = "javascript", ...options } = {},
) {
  const origins = [
    { origin: atSchool(server, ""), localStorage: [{ name: "labyrinth-language", value: language }] },
  ];
  const storageState = language ? { cookies: [], origins } : undefined;
  const page = await openPage(t, browser, atSchool(server, path), {
    viewport: LAPTOP,
    storageState,
    ...options,
  });
  page.context().setDefaultTimeout(90_000);
  await whenReady(page);
  return page;
}

export async function whenReady(page) {
  await page.locator(".ace_line").first().waitFor();
  await page.locator("#run[aria-disabled=false]").waitFor();
  await page.waitForFunction(() => window.ace.edit(document.querySelector(".ace_editor")).getValue() !== "");
}

export const sourceIn = (page) =>
  page.locator(".ace_editor").evaluate((it) => window.ace.edit(it).getValue());

/** Replaces the program, as pasting does. */
export const write = (page, source) =>
  page.locator(".ace_editor").evaluate((it, source) => void window.ace.edit(it).setValue(source, -1), source);

export async function chooseLanguage(page, language) {
  await page.selectOption("#language", language);
  const hasMode = (mode) =>
    window.ace.edit(document.querySelector(".ace_editor")).session.$modeId.endsWith(mode);
  await page.waitForFunction(hasMode, { c: "c_cpp", cpp: "c_cpp" }[language] ?? language);
}

/** Presses a button that runs tests, and gives what the page says at the end. */
export async function run(page, button = "Run") {
  await click(page, button);
  await page.locator("#run[aria-disabled=false]").waitFor();
  return page.locator("#result").innerText();
}

export async function runProgram(page, source, button) {
  await write(page, source);
  return run(page, button);
}

export const markedLines = (page) =>
  page.locator(".ace_editor").evaluate((it) =>
    window.ace
      .edit(it)
      .session.getAnnotations()
      .map(({ row }) => row + 1),
  );

/** Collects the moves of each game that the page sends to the server for its verdict. */
export function movesSent(page) {
  const games = [];
  page.on(
    "request",
    (request) => request.url().includes("/moves") && games.push(request.postDataJSON().directions),
  );
  return games;
}
