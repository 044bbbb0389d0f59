import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";
import { downloadedText, drawWall, NEW_ROOM, newRoom, pointOn } from "./editing.mjs";
import {
  binary,
  blockStorage,
  checkPage,
  click,
  openPage,
  PHONE,
  shows,
  startBrowser,
  startServer,
  tabTo,
} from "./harness.mjs";
import { drag, pressKey } from "./playing.mjs";

let server, browser;
before(async () => ([server, browser] = await Promise.all([startServer(), startBrowser()])));
after(() => Promise.all([browser.close(), server.stop()]));

const open = (t, options) => openPage(t, browser, `${server.url}/editor`, options);
const winsIn = (page, moves) => shows(page, "#verdict", `It can be won in ${moves} moves.`);

test("a drawing is judged as it changes, outlasts a reload, and passes maps check", async (t) => {
  const page = await open(t);
  await newRoom(page);
  await drawWall(page, [1, 3], [3, 3]);
  await shows(page, "#verdict", "It cannot be won: C cannot be reached from T");
  await click(page, "Play");
  await shows(page, "#problem", "It cannot be won");
  await click(page, "Undo");
  await winsIn(page, 12);
  await click(page, "Redo");
  const gap = await pointOn(page, [3, 3]);
  await page.mouse.click(gap.x, gap.y, { button: "right" });
  await page.getByLabel("Control room C").check();
  const corner = await pointOn(page, [1, 5]);
  await page.mouse.click(corner.x, corner.y);
  await winsIn(page, 16);
  await page.getByLabel("Description").fill("Round the <b>wall</b>");
  await page.getByLabel("Alarm").fill("7");
  await shows(page, "#verdict", "the alarm is 7, but the shortest way back takes 8 moves");
  await page.getByLabel("Alarm").fill("10");
  await page.reload();
  await winsIn(page, 16);
  await checkPage(page, "editor");

  const input = await downloadedText(page);
  assert.equal(input, "; Round the <b>wall</b>\n5 7 10\n#######\n#T.#.C#\n#..#..#\n#.....#\n#######\n");
  assert.equal(
    execFileSync(binary, ["maps", "check", "-"], { input, encoding: "utf8", stdio: "pipe" }),
    input,
  );
  await click(page, "Watch the autopilot");
  await shows(page, "#verdict", "Won: escaped in time");
});

test("the keyboard alone draws a maze and plays it, with site storage blocked", async (t) => {
  const page = await open(t, { beforeLoad: blockStorage });
  await tabTo(page, "#rows");
  for (const key of ["3", "Tab", "6", "Enter"]) await pressKey(page, key);
  await winsIn(page, 6);
  await tabTo(page, "#sheet");
  for (const key of ["ArrowRight", "Shift+ArrowRight", "Control+z", "c", "ArrowRight", "Space"])
    await pressKey(page, key);
  await shows(page, "#cursor", "Row 1, column 4: wall");
  await winsIn(page, 4);
  await tabTo(page, "#play");
  await pressKey(page, "Enter");
  await shows(page, "#goal", /^2$/);
  assert.equal(await page.inputValue("#layout"), "3 6 2\n######\n#T.C##\n######\n");
  for (const key of "ddaa") await pressKey(page, key);
  await shows(page, "#verdict", "Won");
});

test("a finger paints, but never over T", async (t) => {
  const page = await open(t, { viewport: PHONE, hasTouch: true });
  await newRoom(page);
  await drag(page, await pointOn(page, [1, 1]), await pointOn(page, [1, 4]));
  assert.equal(await downloadedText(page), NEW_ROOM.replace("#T....#", "#T###.#"));
});

test("it starts from a generator or a dropped file, and a bad file loses nothing", async (t) => {
  const page = await open(t, { expected: /422/ });
  await page.selectOption("#source", "generator:rooms");
  for (const [id, value] of Object.entries({ rows: "41", cols: "41", seed: "monday" }))
    await page.fill(`#${id}`, value);
  await click(page, "New maze");
  await shows(page, "#verdict", "the fuel 3362");
  const { maze } = await server.post("/v1/maps/check", {
    generator: "rooms",
    rows: 41,
    cols: 41,
    seed: "monday",
  });
  assert.deepEqual((await downloadedText(page)).split("\n").slice(1, -1), maze);

  const drop = (name, bytes) =>
    page.evaluate(
      ([name, bytes]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [name, [...bytes]],
    );
  await drop("café.txt", Buffer.from("\ufeff; Café\r\n1 4 5 30\r\nt..c\r\n", "utf16le"));
  await winsIn(page, 6);
  await drop("bad.txt", Buffer.from("T.C\n.!."));
  await shows(page, "#problem", "bad.txt: Line 2, column 2");
  await page.setInputFiles("#file", { name: "empty.txt", mimeType: "text/plain", buffer: Buffer.alloc(0) });
  await shows(page, "#problem", "empty.txt: Line 1, column 1: the map has no rows: it is empty");
  assert.equal(await downloadedText(page), "; Café\n1 4 5 30\nT..C\n");
  assert.equal(await page.inputValue("#name"), "café");
});

test("it asks for the access key", async (t) => {
  const locked = await startServer("--access-key", "sesame");
  t.after(locked.stop);
  const page = await openPage(t, browser, `${locked.url}/editor`, { expected: /401/ });
  await shows(page, "#verdict", "This server needs its access key.");
  await page.keyboard.type("sesame\n");
  await winsIn(page, 40);
});
