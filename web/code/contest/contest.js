// A code contest: the student's deadline and attempts, handing in, and what came of it.

import { call, isOutage, isProblem, Problem, retry } from "../../lib/api.js";
import { definitions, find, make, setText, showProblem } from "../../lib/dom.js";
import { isKeyRefused, keyRefusal, playerKey } from "../../lib/keys.js";
import { patch } from "../../lib/patch.js";
import { inPlainWords } from "../../lib/problems.js";
import { get, getAll, keepFresh, serverNow } from "../../lib/refresh.js";
import { localTime, timeLeft } from "../../lib/times.js";
import { count } from "../../lib/words.js";
import { showAccount, signIn } from "../account.js";
import { ask, onPress } from "../dialogs.js";
import { language } from "../program/languages.js";
import { acceptOnly, currentProgram, isAccepted, openProgram } from "../program/program.js";
import { useRulesOf } from "../testing/games.js";
import { outcomeOfBuild, outcomeOfRecord } from "../testing/outcomes.js";
import { say, showOutcome } from "../testing/result.js";
import { isWaiting, progress, submissionItem } from "./submissions.js";

/** @import { Contest } from "../../contest/types.d.ts" */
/** @import { Program, Submission } from "../types.d.ts" */

const IDLE_REFRESH_MS = 10_000;
const BUSY_REFRESH_MS = 1000;
const MAX_TRIES = 20;

const TOO_LATE = "The deadline has passed, so nothing more can be handed in.";

/** The name is empty when the student only practises. */
export const contestName = new URLSearchParams(location.search).get("contest") ?? "";
const path = `/v1/contests/${encodeURIComponent(contestName)}`;
const button = find("hand-in", HTMLButtonElement);

/** @type {Contest | undefined} */
let contest;
/** @type {Submission[]} */
let submissions = [];
/** @type {Submission["id"] | undefined} The submission whose result this page waits for. */
let awaited;
/** What came of the latest press of the button. */
let news = "";
let isSending = false;
let refresh = () => {};

/** @returns {Promise<void>} */
export async function listOpenContests() {
  /** @type {Contest[]} */
  const contests = await getAll("/v1/contests", "contests", playerKey.get());
  const items = contests
    .filter(({ entry, state }) => entry === "code" && state === "open")
    .map(({ name, title }) =>
      make("li", {}, "Hand in for ", make("a", { href: `/code?contest=${name}` }, title)),
    );
  find("open-contests", HTMLElement).replaceChildren(...items);
  find("open-contests", HTMLElement).hidden = items.length === 0;
}

/** @returns {void} */
export function followContest() {
  find("contest", HTMLElement).hidden = false;
  refresh = keepFresh(update, IDLE_REFRESH_MS);
  addEventListener("signin", refresh);
  setInterval(() => (show(), submissions.some(isWaiting) && refresh()), BUSY_REFRESH_MS);
  onPress(button, () => handIn().catch(showProblem));
  find("submissions", HTMLElement).addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) reopen(Number(target.value)).catch(showProblem);
  });
}

/** @returns {Promise<void>} */
async function update() {
  const key = playerKey.get();
  try {
    contest = /** @type {Contest} */ (await get(path, key));
  } catch (error) {
    if (!isOutage(error)) [contest, button.hidden] = [undefined, true];
    if (isProblem(error, "not_found"))
      return showStatus(`There is no contest called “${contestName}”. Check the link.`);
    if (isKeyRefused(error)) return showStatus(keyRefusal(error));
    throw error;
  }
  showAccount(contest.entrant?.name);
  useRulesOf(contest);
  await acceptOnly(contest.languages);
  if (contest.entrant && contest.entry === "code")
    submissions = await getAll(`${path}/submissions`, "submissions", key);
  const finished = submissions.find((each) => each.id === awaited && !isWaiting(each));
  if (finished) [awaited, news] = [undefined, ""];
  show();
  if (finished?.state === "rejected") explainRejection(await fetchSubmission(finished.id));
  else if (finished) say(`The judge has finished. ${progress(finished)}`);
}

/** @returns {void} */
function show() {
  if (!contest) return;
  const { name, title, entry, entrant, games, bot_time } = contest;
  const closesAt = entrant ? entrant.closes_at : contest.closes_at;
  const left = closesAt ? Date.parse(closesAt) - serverNow() : 0;
  const link = find("contest-title", HTMLAnchorElement);
  link.href = `/contests/${name}`;
  setText(link, title);
  const facts = {
    Opens: entrant?.state === "upcoming" && localTime(contest.opens_at),
    Deadline: closesAt ? localTime(closesAt) : "none yet",
    "Time left": left > 0 && timeLeft(left),
    Attempts: entrant && `${entrant.attempts_left} of ${entrant.attempts} left`,
    "Judged on": `${count(games, "maze")}${bot_time ? `, ${bot_time} for each` : ""}`,
  };
  patch(find("contest-facts", HTMLElement), definitions(facts));
  patch(find("submissions", HTMLElement), submissions.map(submissionItem));
  button.hidden = entry !== "code";
  button.ariaDisabled = String(isSending || (entrant !== undefined && entrant.next !== "hand_in"));
  showStatus([...new Set([news, obstacle(contest)])].join(" ").trim());
}

/** @type {(contest: Contest) => string} */
function obstacle({ entry, entrant }) {
  if (entry !== "code") return "This contest takes no programs. Its page says how to play it.";
  if (!entrant) return playerKey.get() ? keyRefusal() : "Sign in to hand in.";
  if (entrant.refusal?.kind === "contest_closed") return TOO_LATE;
  return entrant.refusal ? inPlainWords(entrant.refusal) : "";
}

/** @type {(text: string) => void} */
function showStatus(text) {
  setText(find("contest-status", HTMLElement), text);
}

/** @returns {Promise<void>} */
async function handIn() {
  if (!contest?.entrant) return void (await signIn());
  const program = currentProgram();
  const { title } = language(program.language);
  if (!isAccepted(program.language)) throw new Error(`This contest does not take ${title}.`);
  const left = contest.entrant.attempts_left;
  const cost = left === 1 ? "your last attempt" : `one of the ${left} attempts that you have left`;
  find("hand-in-cost", HTMLElement).textContent = `Handing in your ${title} program uses ${cost}.`;
  isSending = true;
  try {
    if ((await ask("hand-in-dialog")) === "yes") news = await send(program);
  } finally {
    isSending = false;
    refresh();
    show();
  }
}

/**
 * Trying again is safe, because the server answers a repeated program with the first submission.
 * @type {(program: Program) => Promise<string>} It gives what to tell the student.
 */
async function send(program) {
  const known = submissions.map(({ id }) => id);
  let tries = 0;
  news = "Handing in…";
  show();
  try {
    /** @type {Submission} */
    const submission = await retry(
      `${path}/submissions`,
      { body: program, key: playerKey.get() },
      (error) => {
        if (++tries === MAX_TRIES) throw error;
        news = "The connection to the server is lost. Trying again, which cannot cost a second attempt…";
        show();
      },
    );
    if (known.includes(submission.id))
      return "You have already handed in this program, so it cost no new attempt.";
    awaited = submission.id;
    submissions = [submission, ...submissions.filter(({ id }) => id !== awaited)];
    return "Handed in.";
  } catch (error) {
    if (isOutage(error))
      return "The server does not answer, so your program may not have arrived. Hand it in again; the same program never costs two attempts.";
    if (!(error instanceof Problem)) throw error;
    return error.kind === "contest_closed" ? TOO_LATE : `It was not handed in. ${error.message}`;
  }
}

/** @type {(id: Submission["id"]) => Promise<Submission & Program>} */
function fetchSubmission(id) {
  return call(`${path}/submissions/${id}`, undefined, playerKey.get());
}

/** @type {(id: number) => Promise<void>} */
async function reopen(id) {
  const submission = await fetchSubmission(id);
  await openProgram(submission);
  if (submission.state === "rejected") explainRejection(submission);
}

/** @type {(submission: Submission & Program) => void} */
function explainRejection(submission) {
  const { record, message } = submission;
  showOutcome(
    "Rejected, at no cost",
    record ? outcomeOfRecord(record) : outcomeOfBuild(message ?? ""),
    submission,
  );
}
