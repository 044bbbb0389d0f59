// Uses the API through the types that openapi-typescript generates from the spec, with no cast.
// Usage: node client.js URL ADMIN_KEY JUDGE_KEY

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";

import createClient from "openapi-fetch";

import type { components, paths } from "./schema.js";

type Schemas = components["schemas"];

const [baseUrl, adminKey, judgeKey] = process.argv.slice(2);
const anyone = createClient<paths>({ baseUrl });
const bearing = (key: string) =>
  createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${key}` } });
const host = bearing(adminKey);

/** The data of a reply that must be a success. */
function dataOf<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  assert(data !== undefined, error?.detail);
  return data;
}

async function playAGame(): Promise<void> {
  const body = { generator: "rooms", seed: 7, fuel: null };
  let state = dataOf(await anyone.POST("/v1/sessions", { body }));
  const params = { path: { id: state.id } };
  while (state.status === "playing") {
    const { directions } = dataOf(await anyone.POST("/v1/sessions/{id}/hint", { params }));
    const body = { directions, turn: state.turn };
    state = dataOf(await anyone.POST("/v1/sessions/{id}/moves", { params, body }));
  }
  assert.equal(state.status, "won");

  const late = await anyone.POST("/v1/sessions/{id}/moves", { params, body: { direction: "UP" } });
  assert.equal(late.error?.code, "game_over");

  const watching = { params: { path: { watch_id: state.watch_id } } };
  const stream = await anyone.GET("/v1/watch/{watch_id}/events", { ...watching, parseAs: "text" });
  const event: Schemas["WatchEvent"] = JSON.parse(dataOf(stream).split("data: ")[1]);
  assert.deepEqual([event.turn, event.played, event.notes], [state.turn, [], []]);
}

/** Imports a class of one, and returns that player's key. */
async function importAClass(): Promise<string> {
  const reply = await host.POST("/v1/imports", {
    body: "name\nAda Typescript\n",
    bodySerializer: (body) => body,
    headers: { "Content-Type": "text/csv" },
    parseAs: "text",
  });
  const key = dataOf(reply).match(/lab_\w+/);
  assert(key);
  return key[0];
}

async function handInAProgram(key: string): Promise<void> {
  // The server takes programs once a judge has called in. None needs to run for this check.
  const languages = [{ name: "python", version: "stand-in", extension: "py" }];
  const heartbeat = { judge: randomUUID(), languages, leases: [] };
  dataOf(await bearing(judgeKey).POST("/v1/judge/heartbeat", { body: heartbeat }));
  const name = "typescript-code";
  dataOf(await host.POST("/v1/contests", { body: { name, games: 1, entry: "code" } }));
  const reply = await bearing(key).POST("/v1/contests/{name}/submissions", {
    params: { path: { name } },
    body: { language: "python", source: "print('UP')" },
  });
  assert.equal(dataOf(reply).state, "queued");
}

async function readTheStandings(key: string): Promise<void> {
  const name = "typescript-play";
  const layouts = [{ name: "short", text: "1 2 1\nTC" }];
  dataOf(await host.POST("/v1/contests", { body: { name, layouts } }));
  const { id } = dataOf(await bearing(key).POST("/v1/sessions", { body: { contest: name } }));
  await anyone.POST("/v1/sessions/{id}/moves", {
    params: { path: { id }, query: { view: "scan" } },
    body: { directions: ["RIGHT", "LEFT"] },
  });
  const params = { path: { name } };
  const { standings } = dataOf(await anyone.GET("/v1/contests/{name}/standings", { params }));
  assert.deepEqual([standings[0].rank, standings[0].wins], [1, 1]);
}

/** This is never called. It compiles only as long as each marked line does not. */
export function misspellings(state: Schemas["State"], contest: Schemas["Contest"]): unknown[] {
  // @ts-expect-error A direction is one of four.
  const move: Schemas["MoveRequest"] = { direction: "NORHT" };
  // @ts-expect-error A mode is one of two.
  const mode: Schemas["SessionRequest"] = { mode: "escpe" };
  // @ts-expect-error So is the rule for walls.
  const walls: Schemas["SessionRequest"] = { walls: "blok" };
  // @ts-expect-error So is a view.
  const query: paths["/v1/sessions/{id}"]["get"]["parameters"]["query"] = { view: "scna" };
  // @ts-expect-error A status is one of three.
  const isWon = state.status === "wonn";
  // @ts-expect-error So is the state of a contest.
  const isOpen = contest.state === "opne";
  return [move, mode, walls, query, isWon, isOpen, state.reason === "a reason of a later release"];
}

await playAGame();
const key = await importAClass();
await handInAProgram(key);
await readTheStandings(key);
console.log("the generated TypeScript client played, handed in a program and read the standings");
