// Running programs in the browser, and what the page says when they go wrong.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import * as coding from "./coding.mjs";
import { atTurn, click, shows, startServer } from "./harness.mjs";

const { chooseLanguage, markedLines, openCode, run, runProgram, sourceIn, STARTERS, write } = coding;

const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";

/** Programs that run `step` on each turn, on their line 5, and then move right. */
const LOOPS = {
  python: (step) =>
    `import sys\nrows = int(input().split()[0])\nfor turn in range(9999):\n    view = [input() for _ in range(rows + 1)]\n    ${step}\n    print("RIGHT")\n`,
  javascript: (step) =>
    `// A bot.\nconst rows = parseInt(readline());\nfor (let turn = 0; ; turn++) {\n  const view = Array.from({ length: rows + 1 }, readline);\n  ${step}\n  print("RIGHT");\n}\n`,
};
const STEPS = {
  python: {
    syntaxError: "turn = = 1",
    unclosed: ["print(", /never closed/],
    litter:
      "if turn == 0: import io; own = open(0); sys.stdout = io.TextIOWrapper(sys.stdout.buffer, line_buffering=True)",
    crash: "1 / (3 - turn)",
    say: (text) => `print("${text}")`,
    note: (text) => `print("${text}", turn, file=sys.stderr)`,
    hang: 'while turn == 2: print("flood " * 100, file=sys.stderr)',
    floodStdout: 'while True: print("x", end="")',
    overread: "input()",
    exit: "if turn == 1: sys.exit()",
    recurse: "(f := lambda: f())()",
  },
  javascript: {
    syntaxError: "turn = = 1;",
    unclosed: ["if (turn) {", /has no closing one/],
    litter: "if (turn === 0 && globalThis.seen) return; seen = true;",
    crash: "if (turn === 3) view.missing.length;",
    say: (text) => `console.log("${text}");`,
    note: (text) => `console.error("${text}", turn);`,
    hang: 'while (turn === 2) printErr("flood ".repeat(100));',
    floodStdout: 'for (;;) process.stdout.write("x");',
    overread: "readline();",
    exit: "if (turn === 1) return;",
    recurse: "(function f() { f(); })();",
  },
};

let server, browser;
before(async () => {
  [server, browser] = await Promise.all([startServer(...coding.LIBRARIES), coding.startSchoolBrowser()]);
});
after(() => Promise.all([browser.close(), server.stop()]));

for (const [language, steps] of Object.entries(STEPS)) {
  test(`${language} in the browser`, async (t) => {
    const page = await openCode(t, browser, server, { language });
    const tryStep = async (step) => {
      const said = await runProgram(page, LOOPS[language](step));
      assert.equal(await sourceIn(page), LOOPS[language](step));
      return said;
    };
    assert.equal(await page.evaluate(() => isSecureContext), false);

    await t.test("the skeleton moves, and solves nothing", async () => {
      assert.match(await run(page), /fuel ran out.*paced between two cells/);
      await shows(page, "#stderr", "I can go");
      await run(page, "Run all");
      await shows(page, "#summary", "0 of 10 passed");
    });

    await t.test("the starter makes the moves that it makes under the referee", async () => {
      const games = coding.movesSent(page);
      await runProgram(page, STARTERS[language], "Run all");
      const refereed = await coding.underReferee(server, language);
      assert.deepEqual(games, refereed.moves);
      await shows(page, "#summary", `10 of 10 passed, efficiency ${refereed.efficiency.toFixed(1)}`);
    });

    await t.test("a syntax error marks its line", async () => {
      assert.match(await tryStep(steps.syntaxError), /syntax error.*SyntaxError/s);
      assert.deepEqual(await markedLines(page), [5]);
      assert.match(await tryStep(steps.unclosed[0]), steps.unclosed[1]);
    });

    await t.test("what a program leaves behind does not reach the next game", async () => {
      for (let game = 0; game < 2; game++)
        assert.match(await tryStep(steps.litter), /into a wall.*on move 8/);
    });

    await t.test("an exception on a later turn shows that turn and its line", async () => {
      assert.match(await tryStep(steps.crash), /crashed on turn 3\. (ZeroDivision|Type)Error/);
      assert.deepEqual(await markedLines(page), [5]);
      await atTurn(page, 3);
      assert.match(await tryStep(steps.recurse), /crashed on turn 0\. (Recursion|Range)Error/);
      await write(page, "");
      assert.deepEqual(await markedLines(page), []);
    });

    await t.test("a bad command, an early end and reading too much are explained", async () => {
      assert.match(await tryStep(steps.say("hello")), /turn 0 your bot printed “hello”.*stderr/);
      assert.match(await tryStep(steps.floodStdout), /printed “x{200}…”/);
      assert.match(await tryStep(steps.exit), /ended on turn 1/);
      assert.match(await tryStep(steps.overread), /turn 0 your bot asked for more input/);
    });

    await t.test("markup stays text, beside the turn that wrote it", async () => {
      assert.ok((await tryStep(steps.say(MARKUP))).includes(MARKUP));
      assert.equal(await page.locator("main :is(img, b)").count(), 0);
      assert.match(await tryStep(steps.note(MARKUP)), /moved RIGHT into a wall/);
      await page.locator("#scrubber").fill("1");
      await click(page, "One turn forward");
      assert.equal((await page.textContent("#stderr")).trim(), `${MARKUP} 2`);
      assert.equal(await page.locator("main :is(img, b)").count(), 0);
      const game = await server.post("/v1/sessions", { map: "corridor" });
      const { position, view } = await server.post(`/v1/sessions/${game.id}/moves`, {
        directions: ["RIGHT", "RIGHT"],
      });
      assert.equal(await page.textContent("#input"), `${position.row} ${position.col}\n${view.join("\n")}\n`);
    });

    await t.test("Stop ends an endless flood of output, and the next run works", async () => {
      await write(page, LOOPS[language](steps.hang));
      const flooding = page.evaluate(
        () =>
          new Promise((resolve) => {
            const { postMessage } = Worker.prototype;
            Worker.prototype.postMessage = function (order) {
              this.addEventListener("message", ({ data }) => data.text?.includes("[cut") && resolve());
              postMessage.call(this, order);
            };
          }),
      );
      await click(page, "Run all");
      await flooding;
      await click(page, "Stop");
      await shows(page, "#result", "You stopped your bot on turn 2");
      assert.match(await page.textContent("#stderr"), /^[flod \n]{4000}\n\[cut: /);
      assert.match(await runProgram(page, STARTERS[language]), /Passed in 14 moves/);
    });
  });
}

test("a silent endless loop is ended by the clock", async (t) => {
  const page = await openCode(t, browser, server);
  await page.clock.install();
  await write(page, "for (;;);");
  await click(page, "Run");
  await shows(page, "#result", "Running");
  await page.clock.runFor(11_000);
  await shows(page, "#result", "no move for 10 seconds on turn 0");
});

test("a program reaches neither the network nor the page's key", async (t) => {
  const path = "/code#key=lab_secret";
  const page = await openCode(t, browser, server, { path, expected: /Content Security Policy|probe/ });
  const answered = [];
  page
    .context()
    .on("response", (response) => response.url().includes("probe") && answered.push(response.url()));
  const attempts = `
    const url = location.origin + "/assets/lib/words.js?probe";
    const tries = {
      fetch: () => fetch(url),
      xhr: () => { const xhr = new XMLHttpRequest(); xhr.open("GET", url, false); xhr.send(); },
      import: () => import(url),
      worker: () => new Promise((onmessage, onerror) => Object.assign(new Worker(url), { onmessage, onerror })),
      storage: () => sessionStorage.length,
    };
    Promise.allSettled(Object.values(tries).map(async (attempt) => attempt())).then((results) =>
      print(results.map(({ status }) => status).join(), location.href));
    setTimeout = () => {};`;
  const said = await runProgram(page, attempts);
  assert.match(said, /printed “(rejected,){4}rejected http/);
  assert.ok(!said.includes("secret"));
  assert.deepEqual(answered, []);
});

test("coverage, a generated maze and a maze from the editor", async (t) => {
  const layout = "3 5 2\n#####\n#T.C#\n#####";
  const path = `/code#${new URLSearchParams({ layout, mode: "coverage" })}`;
  const page = await openCode(t, browser, server, { path, expected: /422/ });
  await shows(page, "#task", "Stand on every cell");
  assert.match(
    await runProgram(page, LOOPS.javascript("")),
    /your maze: Passed in 2 moves.*cells to visit is 2/,
  );

  await page.selectOption("#mode", "escape");
  await click(page, "Other maze…");
  await page.fill("#rows", "2");
  await click(page, "Use this maze");
  await shows(page, "#maze-problem", /rows/i);
  await page.fill("#rows", "9");
  await page.fill("#seed", "monday");
  await click(page, "Use this maze");
  await shows(page, "#result", "9×30");
  assert.match(await runProgram(page, STARTERS.javascript), /your maze: Passed/);
});

test("with no judge, the page says why the other languages do not run", async (t) => {
  const page = await openCode(t, browser, server);
  await chooseLanguage(page, "java");
  await shows(page, "#language-notice", "this server has no judge");
  assert.match(await runProgram(page, "class Mine {}"), /no judge.*serve --judge/);
  await page.reload();
  await coding.whenReady(page);
  assert.equal(await sourceIn(page), "class Mine {}");
});

test("a server with an access key asks for it on the first run", async (t) => {
  const locked = await startServer(...coding.LIBRARIES, "--access-key", "sesame");
  t.after(locked.stop);
  const page = await openCode(t, browser, locked, { expected: /401/ });
  await write(page, STARTERS.javascript);
  await click(page, "Run");
  for (const [key, next] of [
    ["wrong", "does not know that key"],
    ["sesame", "Passed"],
  ]) {
    await page.fill("#key", key);
    await page.keyboard.press("Enter");
    await page.getByText(next).first().waitFor();
  }
});
