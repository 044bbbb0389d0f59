// Makes the pictures of the two guides, from the project's root: node tests/browser/guide-screenshots.mjs
// It takes the steps that the guides describe, so it needs a sandbox for the judge.

import { LAPTOP, LIBRARIES, run, sourceIn, whenReady, write } from "./coding.mjs";
import { click, shows, startBrowser } from "./harness.mjs";
import { ADMIN, downloadOf, drop, keyOf, startSchool } from "./hosting.mjs";

const CLASS = `Last name,First name,Email,Student ID,Class
Roth,Zoë,zoe@example.org,1041,7b
Park,Jin,jin@example.org,1042,7b
`;
const WEEK_MS = 7 * 86_400_000;

const flags = [...LIBRARIES, "--judge", "--languages", "tests/browser/python-only.toml"];
const [school, browser] = await Promise.all([startSchool(...flags), startBrowser()]);

async function open(path) {
  const page = await browser.newPage({ viewport: LAPTOP, colorScheme: "light" });
  page.setDefaultTimeout(90_000);
  await page.goto(school.url + path);
  return page;
}

async function picture(page, name) {
  // The player glides to its cell.
  await page.waitForTimeout(1500);
  await page.screenshot({ path: `docs/${name}.png` });
}

try {
  const teacher = await open("/host");
  await teacher.getByLabel("Admin key").fill(ADMIN);
  await teacher.keyboard.press("Enter");
  await teacher.getByRole("link", { name: "Import your class list" }).click();
  await drop(teacher, "#class-drop", { "class.csv": CLASS });
  await shows(teacher, "#import:has(#confirm-import:enabled)", "class.csv");
  await picture(teacher, "teacher-import");
  const key = keyOf(await downloadOf(teacher, () => click(teacher, "Import")), "Zoë");
  const closes_at = new Date(Date.now() + WEEK_MS).toISOString();
  await school.addContest({ name: "homework-1", entry: "code", games: 10, attempts: 3, closes_at });

  const student = await open(`/code#key=${key}`);
  await whenReady(student);
  console.log(await run(student));
  await picture(student, "student-first-run");

  const skeleton = await sourceIn(student);
  await write(student, skeleton.replace("moves[0]", "moves[-1]"));
  console.log(await run(student));
  await student.getByRole("link", { name: "homework-1" }).click();
  await student.locator("#hand-in").waitFor();
  await whenReady(student);
  await write(student, skeleton.replace("moves[0]", "moves[-1]"));
  await run(student, "Run all");
  await click(student, "Hand in");
  await click(student, "Yes, hand it in");
  await shows(student, "#submissions", "Attempt 1 won");
  await picture(student, "student-hand-in");
} finally {
  await Promise.all([browser.close(), school.stop()]);
}
