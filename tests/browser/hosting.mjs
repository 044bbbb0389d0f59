// What the tests of the contest pages and the host's page share.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { openPage, startServer } from "./harness.mjs";

export const ADMIN = "admin-key-of-the-test";
export const CORRIDOR = { name: "corridor", text: "1 3 9\nT.C" };
export const THERE_AND_BACK = ["RIGHT", "RIGHT", "LEFT", "LEFT"];
export const FAR_FUTURE = "2099-01-15T12:00:00Z";

/** A server, with the requests that set up a scene. */
export async function startSchool(...flags) {
  const server = await startServer("--admin-key", ADMIN, ...flags);
  async function send(method, path, body) {
    const init = { method, headers: { authorization: `Bearer ${ADMIN}` } };
    const reply = await fetch(server.url + path, {
      ...init,
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    const text = await reply.text();
    assert.ok(reply.ok, `${method} ${path}: ${text}`);
    return text && JSON.parse(text);
  }
  return {
    ...server,
    send,
    addContest: (fields) =>
      send("POST", "/v1/contests", { ...(!fields.games && { layouts: [CORRIDOR] }), ...fields }),
    addPlayer: async (name, fields) => (await send("POST", "/v1/players", { name, ...fields })).key,
    /** Imports a CSV, and gives the people with their keys. */
    addClass: async (csv) => (await send("POST", "/v1/imports?format=json", csv)).people,
    async play(contest, key, directions = THERE_AND_BACK) {
      const { id, detail } = await server.post("/v1/sessions", { contest }, key);
      assert.ok(id, detail);
      return server.post(`/v1/sessions/${id}/moves`, { directions });
    },
    /** Whether the key is a player's. Only such a key may ask for a ranked game. */
    knows: async (key) => (await server.post("/v1/sessions", { ranked: true }, key)).code !== "unauthorized",
  };
}

export async function openAsHost(t, browser, url, options) {
  const page = await openPage(t, browser, url, options);
  await page.getByLabel("Admin key").fill(ADMIN);
  await page.keyboard.press("Enter");
  await page.locator("#tabs").waitFor();
  return page;
}

export const goToTab = (page, name) => page.locator("#tabs a", { hasText: name }).click();

/** Answers the question that is on the screen. */
export const agree = (page) => page.locator("#question[open] #question-action").click();

export async function drop(page, selector, files) {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
  );
  await page.dispatchEvent(selector, "drop", { dataTransfer });
}

/** The bytes of the file that `action` makes the page save. */
export async function downloadOf(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFileSync(await download.path());
}

/** The key on the line of a keys file that names this person. */
export function keyOf(file, person) {
  const line = String(file)
    .split("\n")
    .find((line) => line.includes(person));
  return line.match(/lab_[\w-]+/)[0];
}
