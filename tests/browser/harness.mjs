// The real server, and a real Chromium. LABYRINTH and CHROMIUM name the programs.
// SCREENSHOTS names a folder to fill.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import axe from "axe-core";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Locator, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */
/**
 * @typedef {object} Server
 * @property {string} url
 * @property {() => Promise<unknown>} stop
 * @property {(path: string, key?: string) => Promise<any>} get
 * @property {(path: string, body?: object, key?: string) => Promise<any>} post
 */

export const binary = process.env.LABYRINTH ?? "target/release/labyrinth";
export const PHONE = { width: 375, height: 667 };

/** @type {(...flags: string[]) => Promise<Server>} */
export function startServer(...flags) {
  return startServerIn(".", ...flags);
}

/** @type {(cwd: string, ...flags: string[]) => Promise<Server>} */
export async function startServerIn(cwd, ...flags) {
  const env = { LABYRINTH_LISTEN: "127.0.0.1:0", LABYRINTH_DATABASE: ":memory:" };
  const server = spawn(resolve(binary), ["serve", ...flags], {
    cwd,
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(server, "exit");
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), exited]);
  assert.match(String(line), /^listening on /, "the server did not start");
  const url = line.replace("listening on ", "");
  /** @type {(path: string, key?: string, init?: RequestInit) => Promise<any>} */
  const json = async (path, key, init) =>
    (await fetch(url + path, { ...init, headers: key ? { authorization: `Bearer ${key}` } : {} })).json();
  return {
    url,
    stop: () => (server.kill(), exited),
    get: json,
    post: (path, body = {}, key) => json(path, key, { method: "POST", body: JSON.stringify(body) }),
  };
}

/** @type {(program: string) => string} */
export function which(program) {
  return execFileSync("which", [program], { encoding: "utf8" }).trim();
}

/** @type {() => Promise<Browser>} */
export function startBrowser() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? which("chromium") });
}

/**
 * Opens a page that must end the test with no error but the expected ones, and no outside request.
 * Further tabs of its context are held to the same.
 * @param {TestContext} t
 * @param {Browser} browser
 * @param {string} url
 * @param {BrowserContextOptions & {expected?: RegExp, beforeLoad?: () => void}} [options]
 * @returns {Promise<Page>}
 */
export async function openPage(t, browser, url, { expected = /^$/, beforeLoad, ...options } = {}) {
  const context = await browser.newContext({
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  const { origin } = new URL(url);
  /** @type {string[]} */
  const faults = [];
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("request", (request) => new URL(request.url()).origin === origin || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(
      faults.filter((fault) => !expected.test(fault)),
      [],
    );
  });
  if (beforeLoad) await context.addInitScript(beforeLoad);
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/**
 * Checks the page as it stands, wide and on a phone, in light and dark: axe finds nothing, and
 * nothing scrolls sideways.
 * @param {Page} page
 * @param {string} [name] For the screenshots.
 * @returns {Promise<void>}
 */
export async function checkPage(page, name = new URL(page.url()).pathname.replaceAll("/", "-")) {
  const original = page.viewportSize() ?? PHONE;
  await page.evaluate(axe.source);
  for (const size of [{ width: 1280, height: 720 }, PHONE]) {
    await page.setViewportSize(size);
    for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
      await page.emulateMedia({ colorScheme });
      // Contrast cannot be judged halfway through an animation.
      await page.evaluate(() => document.getAnimations().forEach((animation) => animation.cancel()));
      /** @type {string} */
      const label = `${name}-${size.width}-${colorScheme}`;
      /** @type {axe.Result[]} */
      const violations = await page.evaluate(
        "axe.run({ resultTypes: ['violations'], preload: false }).then((results) => results.violations)",
      );
      if (process.env.SCREENSHOTS)
        await page.screenshot({ path: join(process.env.SCREENSHOTS, `${label}.png`), fullPage: true });
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${label}: ${id}: ${html}`),
      );
      assert.deepEqual(found, []);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.ok(width <= size.width, `${label} is ${width} px wide`);
    }
  }
  await page.setViewportSize(original);
}

/** For `beforeLoad`: what a browser does when site data is blocked. */
export function blockStorage() {
  for (const name of ["localStorage", "sessionStorage", "BroadcastChannel"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  }
}

/** @type {(page: Page, selector: string, hasText: string | RegExp) => Promise<void>} */
export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();

/** @type {(page: Page, turn: number) => Promise<void>} */
export const atTurn = (page, turn) => shows(page, "#turn", new RegExp(`^${turn}$`));

/** @type {(page: Page, name: string) => Promise<void>} */
export const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page) => Promise<string>} */
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/**
 * Reaches a button or a link with Tab alone, and presses Enter on it.
 * @type {(page: Page, name: string) => Promise<void>}
 */
export async function press(page, name) {
  const role = (/** @type {"button" | "link"} */ role) => page.getByRole(role, { name, exact: true });
  await tabTo(page, role("button").or(role("link")).first());
  await page.keyboard.press("Enter");
}

/** @type {(page: Page, wanted: Locator | string) => Promise<void>} */
export async function tabTo(page, wanted) {
  const target = await (typeof wanted === "string" ? page.locator(wanted) : wanted).elementHandle();
  for (let tabs = 0; !(await target?.evaluate((element) => element === document.activeElement)); tabs++) {
    assert.ok(tabs < 100, `Tab does not reach ${wanted}`);
    await page.keyboard.press("Tab");
  }
}
