// Presses, the autopilot and a second tab at random, over a network that fails in every way.
// SEEDS=50 runs more.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { shows, startBrowser, startServer } from "./harness.mjs";
import { CUT_OFF, KEY_OF, openGame, speedUp } from "./playing.mjs";

const ACTIONS = 90;
let server, browser;
before(async () => ([server, browser] = await Promise.all([startServer(), startBrowser()])));
after(() => Promise.all([browser.close(), server.stop()]));

/** Gives whole numbers below a limit. */
function seededRandom(seed) {
  let state = seed * 7919;
  return (limit) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * limit);
}

/**
 * The turn of the first stored move that the rule does not allow, if any. A move by the page needs a
 * press of its own, in order: one made with that turn on screen, or the next after the previous move's.
 * Another tab that makes the very move that was pressed leaves the player where the press leads.
 */
function firstUnmeant(directions, presses, turnsOfOthers) {
  // The first press that is not used up, and those that can stand for the previous move.
  let [unused, previous] = [0, []];
  for (const [turn, direction] of directions.entries()) {
    const allows = (press, index) =>
      press.direction === direction &&
      (press.turn === turn ? index >= unused : press.turn < turn && previous.includes(index - 1));
    previous = presses.flatMap((press, index) => (allows(press, index) ? [index] : []));
    if (turnsOfOthers.has(turn)) continue;
    if (!previous.length) return turn;
    unused = previous[0] + 1;
  }
}

test("the judge of the rule refuses a press that skips another, or follows somebody else's move", () => {
  const presses = ["RIGHT", "LEFT", "DOWN"].map((direction) => ({ direction, turn: 0 }));
  assert.equal(firstUnmeant(["RIGHT", "LEFT", "DOWN"], presses, new Set()), undefined);
  assert.equal(firstUnmeant(["RIGHT", "DOWN"], presses, new Set()), 1);
  assert.equal(firstUnmeant(["RIGHT", "UP", "LEFT"], presses, new Set([1])), 2);
  assert.equal(firstUnmeant(["RIGHT", "LEFT", "DOWN"], presses, new Set([1])), undefined);
});

for (let seed = 1; seed <= Number(process.env.SEEDS ?? 3); seed++) {
  test(`every stored move was meant, with seed ${seed}`, async (t) => {
    const [random, networkRandom] = [seededRandom(seed), seededRandom(seed + 1000)];
    const request = { generator: "caves", rows: 41, cols: 41, seed, mode: "coverage", walls: "block" };
    const { page, path, stored } = await openGame(t, browser, server, request, { expected: CUT_OFF });
    await speedUp(page, 10);
    await page.evaluate(() => {
      window.presses = [];
      const note = ({ key }) => {
        const turn = Number(document.getElementById("turn").textContent);
        window.presses.push({ direction: key.slice("Arrow".length).toUpperCase(), turn });
      };
      addEventListener("keydown", note, { capture: true });
    });

    const turnsOfOthers = new Set();
    const noteOthers = ({ turn, played = [] }) =>
      played.forEach((_, back) => turnsOfOthers.add(turn - 1 - back));
    const deliveries = [];
    let isCalm = false;
    const deliver = async (route) => {
      const fault = isCalm ? "none" : ["cut", "hang", "lost reply", "slow", "slow"][networkRandom(16)];
      const [there, back] = fault === "slow" ? [networkRandom(150), networkRandom(150)] : [0, 0];
      if (fault === "cut") return route.abort();
      // A request that hangs reaches the server after all, when the page has long tried again.
      await sleep(fault === "hang" ? 900 : there);
      const sent = route.request();
      const response = await fetch(sent.url(), { method: sent.method(), body: sent.postData() });
      const json = await response.json();
      noteOthers(json);
      await sleep(back);
      return fault === "lost reply" ? route.abort() : route.fulfill({ status: response.status, json });
    };
    await page.route("**/v1/**", (route) => deliveries.push(deliver(route)));

    const pressButton = (id) => page.evaluate((id) => document.getElementById(id).click(), id);
    for (let count = 0; count < ACTIONS; count++) {
      const choice = random(30);
      if (choice < 2) await pressButton("autopilot");
      else if (choice < 3) await pressButton("hint");
      else if (choice < 4) noteOthers(await server.post(`${path}/autopilot`, { steps: 1 + random(2) }));
      else await page.keyboard.press(Object.values(KEY_OF)[random(4)]);
      await sleep([0, 0, 20, 120][random(4)]);
    }

    isCalm = true;
    page.on("dialog", (dialog) => dialog.accept());
    await pressButton("resign");
    await shows(page, "#verdict", "gave up");
    await Promise.all(deliveries);
    const [directions, presses] = [await stored(), await page.evaluate(() => window.presses)];
    const unmeant = firstUnmeant(directions, presses, turnsOfOthers);
    const evidence = JSON.stringify({ unmeant, directions, others: [...turnsOfOthers], presses });
    assert.equal(unmeant, undefined, evidence);
    assert.equal(await page.textContent("#turn"), String(directions.length));
    const played = directions.length - turnsOfOthers.size;
    t.diagnostic(`${played} of ${presses.length} presses played, among ${turnsOfOthers.size} other moves`);
    assert.ok(played > 0 && played < presses.length, "some presses are played, and some dropped");
  });
}
