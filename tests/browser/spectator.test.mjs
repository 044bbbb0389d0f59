import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import {
  atTurn,
  checkPage,
  click,
  clipboard,
  openPage,
  press,
  shows,
  startBrowser,
  startServer,
} from "./harness.mjs";

const folder = mkdtempSync(join(tmpdir(), "labyrinth-"));
let server, browser;

before(async () => {
  [server, browser] = await Promise.all([startServer(), startBrowser()]);
});

after(async () => {
  await Promise.all([browser.close(), server.stop()]);
  rmSync(folder, { recursive: true });
});

const open = (t, path, { url = server.url, ...options } = {}) => openPage(t, browser, url + path, options);

/** Reads wall, floor and fog back from the canvas, by the colour nearest to a pixel in each cell. */
function drawnView(page, { rows, cols }, isRevealed = false) {
  const read = async ([rows, cols, isRevealed]) => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const canvas = document.querySelector("canvas");
    const symbols = Object.entries({
      wall: "#",
      floor: ".",
      visited: ".",
      start: ".",
      "control-room": ".",
      player: ".",
      fog: "?",
    });
    const palette = symbols.map(([name, symbol]) => {
      const bytes = getComputedStyle(canvas).getPropertyValue(`--${name}`).match(/\w\w/g);
      return { symbol, colour: bytes.map((byte) => parseInt(byte, 16)) };
    });
    // An unseen wall shows faintly through the fog.
    const [wall, fog] = [palette[0].colour, palette.at(-1).colour];
    if (isRevealed) palette.push({ symbol: "#", colour: wall.map((byte, at) => 0.4 * byte + 0.6 * fog[at]) });
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const cell = Math.floor(Math.min(canvas.width / cols, canvas.height / rows));
    const [left, top] = [(canvas.width - cols * cell) / 2, (canvas.height - rows * cell) / 2].map(Math.round);
    const symbolAt = (row, col) => {
      // This point misses the letters, a wall's dark side, and the shadow of a wall above.
      const [x, y] = [left + Math.floor((col + 0.5) * cell), top + Math.floor((row + 0.17) * cell)];
      const distance = ({ colour }) =>
        Math.hypot(...colour.map((byte, at) => byte - data[4 * (y * canvas.width + x) + at]));
      return palette.toSorted((one, other) => distance(one) - distance(other))[0].symbol;
    };
    return Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) => symbolAt(row, col)).join(""),
    );
  };
  return page.evaluate(read, [rows, cols, isRevealed]);
}

test("a spectator follows a bot live, then rewinds to the views that the API gave", async (t) => {
  const states = [await server.post("/v1/sessions", { seed: "rewind" })];
  const [{ id, watch_id, rules }] = states;
  const page = await open(t, `/watch/${watch_id}`);
  await shows(page, "#phase", "Live");
  while (states.at(-1).status === "playing") {
    states.push(await server.post(`/v1/sessions/${id}/autopilot`, { steps: 1 }));
    if (states.length % 10 === 0) await atTurn(page, states.length - 1);
  }
  await shows(page, "#verdict", "Won");
  await shows(page, "#facts", "Optimum");
  await page.uncheck("#optimum");
  await page.fill("#scrubber", "0");
  const walls = (rows) => rows.map((row) => row.replace(/[^#]/g, " "));
  const { maze } = await server.get(`/v1/watch/${watch_id}/replay`);
  assert.deepEqual(walls(await drawnView(page, rules, true)), walls(maze), "the whole maze shows");

  await page.uncheck("#reveal");
  await page.getByText("View as text").click();
  for (const turn of [0, 1, 17, states.length - 2]) {
    await page.fill("#scrubber", String(turn));
    assert.deepEqual(
      await drawnView(page, rules),
      states[turn].view.map((row) => row.replace(/[TC]/g, ".")),
    );
    assert.equal(await page.textContent("#view"), states[turn].view.join("\n"));
    assert.equal(await page.textContent("#goal"), String(states[turn].alarm_left ?? rules.alarm));
  }

  await page.fill("#scrubber", "6");
  await click(page, "One turn back");
  await click(page, "Copy link to this turn");
  await page.goto(await clipboard(page));
  await atTurn(page, 5);
  await page.selectOption("#speed", "1000");
  await click(page, "Play");
  await shows(page, "#verdict", "Won");
});

test("a spectator reconnects after a restart", async (t) => {
  const database = ["--database", join(folder, ".games.db")];
  let own = await startServer(...database);
  const { id, watch_id } = await own.post("/v1/sessions", { map: "corridor" });
  const page = await open(t, `/watch/${watch_id}`, {
    url: own.url,
    expected: /ERR_CONNECTION|ERR_INCOMPLETE/,
  });
  t.after(() => own.stop());
  await shows(page, "#phase", "Live");
  await own.stop();
  await shows(page, "#phase", "Reconnecting");
  own = await startServer(...database, "--listen", new URL(own.url).host);
  await own.post(`/v1/sessions/${id}/moves`, { directions: ["RIGHT", "RIGHT"] });
  await atTurn(page, 2);
});

test("a live game can be rewound, keeps its turn in the address, and shows notes and blocked moves", async (t) => {
  const { id, watch_id } = await server.post("/v1/sessions", { map: "corridor", walls: "block" });
  const move = (directions, note) => server.post(`/v1/sessions/${id}/moves`, { directions, note });
  const hostile = '<img src="x"></script>\u001b[31m';
  await move(["RIGHT", "UP"], hostile);
  const page = await open(t, `/watch/${watch_id}/?turn=1`);
  await shows(page, "#phase", "Live");
  await move(["RIGHT", "RIGHT"], "second thought");
  await shows(page, "#facts", /Moves4/);
  await atTurn(page, 1);
  assert.equal(await page.textContent("#note"), '<img src="x"></script>');
  await checkPage(page, "watch-live");

  await page.keyboard.press("ArrowRight");
  await shows(page, "#verdict", "A wall blocked the move up");
  await shows(page, "#note", "second thought");
  await page.getByLabel("Go to turn").fill("3");
  await page.waitForURL(/\?turn=3$/);
  await page.reload();
  await atTurn(page, 3);
  await press(page, "Earlier note");
  await atTurn(page, 2);
  await press(page, "Back to live");
  await move(["RIGHT"]);
  await atTurn(page, 5);
  await page.waitForURL((url) => url.search === "");
});

test("a bot at full speed costs only a few loads of the record", async (t) => {
  const { id, watch_id } = await server.post("/v1/sessions", { map: "corridor", fuel: 100_000 });
  let [turn, loads] = [0, 0];
  const pace = async () =>
    ({ turn } = await server.post(`/v1/sessions/${id}/moves`, { directions: ["RIGHT", "LEFT"] }));
  const page = await open(t, "/leaderboard");
  // The bot always gets ahead of a record that is on its way.
  await page.route("**/replay", async (route) => {
    loads++;
    const response = await route.fetch();
    await pace();
    await route.fulfill({ response });
  });
  await page.goto(`${server.url}/watch/${watch_id}`);
  await shows(page, "#phase", "Live");
  while (turn < 200) await pace();
  await atTurn(page, turn);
  assert.ok(loads <= 2, `${loads} loads`);
});

test("ten live games in tabs leave the site usable, and all move on", async (t) => {
  const page = await open(t, "/leaderboard");
  const tabs = [];
  while (tabs.length < 10) {
    const { id, watch_id } = await server.post("/v1/sessions", { map: "corridor" });
    const tab = await page.context().newPage();
    await tab.goto(`${server.url}/watch/${watch_id}`);
    await shows(tab, "#phase", "Live");
    tabs.push([id, tab]);
  }
  await page.goto(`${server.url}/leaderboard?offset=0`);
  await shows(page, "#empty", "No ranked games yet");
  for (const [id] of tabs) await server.post(`/v1/sessions/${id}/moves`, { directions: ["RIGHT"] });
  for (const [, tab] of tabs) await atTurn(tab, 1);
});

test("a connection that dies silently shows, and mends itself", async (t) => {
  let isSilent = false;
  const sockets = [];
  const relay = createServer((client) => {
    const upstream = connect(Number(new URL(server.url).port), "127.0.0.1");
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.push(from);
      from.on("data", (bytes) => isSilent || to.write(bytes)).on("error", () => to.destroy());
    }
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const { id, watch_id } = await server.post("/v1/sessions", { map: "corridor" });
  const move = () => server.post(`/v1/sessions/${id}/moves`, { directions: ["RIGHT"] });
  const page = await open(t, "/leaderboard", { url: `http://127.0.0.1:${relay.address().port}` });
  t.after(() => [relay.close(), sockets.forEach((socket) => socket.destroy())]);
  await page.clock.install();
  const streaming = page.waitForResponse("**/events");
  await page.goto(new URL(`/watch/${watch_id}`, page.url()).href);
  await streaming;
  await move();
  await atTurn(page, 1);

  isSilent = true;
  await move();
  await page.clock.fastForward(25_000);
  await shows(page, "#phase", "Reconnecting");
  isSilent = false;
  await page.clock.fastForward(10_000);
  await atTurn(page, 2);
  await shows(page, "#phase", "Live");
});

test("a dead link says so, and offers no controls", async (t) => {
  const page = await open(t, "/watch/00000000-0000-4000-8000-000000000000", { expected: /404/ });
  await shows(page, "#advice", "no game at this link");
  assert.equal(await page.locator("#scrubber, #verdict").count(), 0);
  assert.ok(await page.isHidden("#problem"));
  await checkPage(page, "watch-dead");
});

test("an unknown player and a wrong address each get one message, under the site's header", async (t) => {
  for (const [path, title] of [
    ["/players/nobody", "No such player"],
    ["/watch/", "A dead end"],
  ]) {
    const page = await open(t, path, { expected: /404/ });
    await shows(page, "h1", title);
    await page.getByRole("navigation", { name: "Site" }).waitFor();
    assert.equal(await page.locator("#problem:visible, table, button").count(), 0);
    await checkPage(page);
  }
});

test("the arrow keys step after a click on any control, and the text view moves none", async (t) => {
  const { id, watch_id } = await server.post("/v1/sessions", { rows: 41, cols: 81, seed: "steps" });
  await server.post(`/v1/sessions/${id}/autopilot`);
  const page = await open(t, `/watch/${watch_id}?turn=0`, { viewport: { width: 1280, height: 800 } });
  await atTurn(page, 0);
  const controls = await page.locator("#timeline").boundingBox();
  for (const [turn, label] of ["Whole maze", "Zoom", "View as text"].entries()) {
    await page.getByLabel(label).click();
    await page.keyboard.press("ArrowRight");
    await atTurn(page, turn + 1);
  }
  await shows(page, "#view", "T");
  assert.deepEqual(await page.locator("#timeline").boundingBox(), controls);
  assert.ok(controls.y + controls.height <= 800);
  await checkPage(page, "watch-text");
});

test("the API's browser shows the spec, ends an event stream, and leads back", async (t) => {
  const { watch_id } = await server.post("/v1/sessions", { map: "corridor" });
  const page = await open(t, "/docs");
  await page.getByText("Play moves").click();
  await page.getByText("The turn last seen").or(page.getByText("The same as")).first().waitFor();
  const events = page.locator(".opblock", { hasText: "Follow a game live" });
  await events.getByText("Follow a game live").click();
  await events.getByPlaceholder("watch_id").fill(watch_id);
  await events.getByRole("button", { name: "Execute" }).click();
  await shows(page, ".live-responses-table", /event: state.*stops listening/s);
  await page.getByRole("link", { name: "Labyrinth", exact: true }).click();
  await page.waitForURL(`${server.url}/`);
});

test("the API's browser is accessible, and follows the theme", async (t) => {
  const page = await open(t, "/docs", { colorScheme: "dark" });
  await page.getByText("Play moves").waitFor();
  const red = () =>
    page
      .locator("#spec > .swagger-ui")
      .evaluate((it) => parseInt(getComputedStyle(it).backgroundColor.slice(4)));
  assert.ok((await red()) < 50);
  await checkPage(page, "docs");
  assert.ok((await red()) > 200);
});

test("a secret game asks for the admin key, and says when it is wrong", async (t) => {
  const { id, watch_id } = await server.post("/v1/sessions", { map: "corridor" });
  await server.post(`/v1/sessions/${id}/resign`);
  const page = await open(t, "/healthz", { expected: /403/ });
  // The server answers like this for a judged game, until its contest is revealed.
  await page.route("**/v1/watch/*", (route) =>
    route.request().headers().authorization === "Bearer sesame"
      ? route.continue({ headers: {} })
      : route.fulfill({ status: 403, json: { code: "forbidden", detail: "this game is secret" } }),
  );
  await page.goto(`${server.url}/watch/${watch_id}`);
  await shows(page, "#secret", "stays secret");
  await checkPage(page, "watch-secret");
  for (const [key, selector, text] of [
    ["wrong", "#problem", "That is not the admin key."],
    ["sesame", "#verdict", "gave up"],
  ]) {
    await page.fill("#admin-key", key);
    await click(page, "Show the maze");
    await shows(page, selector, text);
  }
});
