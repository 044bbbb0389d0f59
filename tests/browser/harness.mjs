// The real server, and a real Chromium. LABYRINTH and CHROMIUM name the programs.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const binary = process.env.LABYRINTH ?? "target/release/labyrinth";

/** @type {(...flags: string[]) => Promise<{url: string, stop: () => Promise<unknown>, post: (path: string, body?: object) => Promise<any>}>} */
export async function startServer(...flags) {
  const env = { LABYRINTH_LISTEN: "127.0.0.1:0", LABYRINTH_DATABASE: ":memory:" };
  const server = spawn(binary, ["serve", ...flags], { env, stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  const [line] = await once(createInterface(server.stdout), "line");
  const url = line.replace("listening on ", "");
  return {
    url,
    stop: () => (server.kill(), exited),
    post: async (path, body = {}) =>
      (await fetch(url + path, { method: "POST", body: JSON.stringify(body) })).json(),
  };
}

/** @type {() => Promise<import("playwright-core").Browser>} */
export function startBrowser() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}
