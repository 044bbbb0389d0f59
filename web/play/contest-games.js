// Where games come from in a contest, and what the page says about it.

import { call, pause } from "../lib/api.js";
import { showCurl } from "./curl.js";
import { find, showProblem } from "../lib/dom.js";
import { isKeyRefused, keyRefusal, playerKey, playerStorage } from "../lib/keys.js";
import { inPlainWords } from "../lib/problems.js";
import { get, serverNow } from "../lib/refresh.js";
import { localTime, timeLeft } from "../lib/times.js";

/** @import { Contest } from "../contest/types.d.ts" */
/** @import { Games } from "./play.js" */
/** @import { Session } from "./session.js" */
/** @import { State } from "../lib/types.d.ts" */

const RECHECK_SECONDS = 10;

const progress = find("progress", HTMLElement);
const clock = find("clock", HTMLElement);

/** @type {(name: string) => Promise<Games>} */
export async function contestGames(name) {
  const path = `/contests/${encodeURIComponent(name)}`;
  document.body.classList.add("in-contest");
  Object.assign(find("contest-link", HTMLAnchorElement), { href: path, textContent: name });
  /** @type {Contest} */
  const { title, entry } = await call(`/v1${path}`);
  if (entry === "code") {
    location.replace(`/code?contest=${encodeURIComponent(name)}`);
    return new Promise(() => {});
  }
  find("contest-link", HTMLElement).textContent = title || name;
  document.title = `${title || name} · Labyrinth`;
  if (!playerKey.get()) await askForKey();
  /** @type {Session | undefined} */
  let current;
  return {
    earlier: playerStorage.get(`game ${name}`),
    // A reload must not start the next game's clock, but a link that says "Play" should.
    isEarlierWanted: ({ status }) => status === "playing" || !isNewVisit(),
    wantsAutopilot: false,
    first: () => nextGame(name),
    next: () => nextGame(name),
    onBegin(state, session) {
      playerStorage.set(`game ${name}`, session.path);
      const { attempt = 1, number, games } = state.contest ?? {};
      progress.textContent = `Game ${number} of ${games}${attempt > 1 ? `, attempt ${attempt}` : ""}`;
      current = session;
      countDown(state, session, () => current === session);
    },
    async nextLabel({ contest }) {
      clock.textContent = "";
      /** @type {Contest} */
      const { entrant } = await call(`/v1${path}`, undefined, playerKey.get());
      if (entrant?.next) return contest && contest.number === contest.games ? "Next attempt" : "Next game";
      const refusal = entrant?.refusal;
      clock.textContent =
        refusal && refusal.code !== "contest_done" ? inPlainWords(refusal) : "That was your last game.";
      return undefined;
    },
  };
}

/** @returns {boolean} Whether the page was neither reloaded nor gone back to. */
function isNewVisit() {
  const [visit] = performance.getEntriesByType("navigation");
  return visit instanceof PerformanceNavigationTiming && visit.type === "navigate";
}

/** @type {(contest: string) => Promise<State>} Resumes the player's live game, or starts their next. */
async function nextGame(contest) {
  for (;;) {
    try {
      showCurl("/v1/sessions", { contest }, playerKey.get());
      return await call("/v1/sessions", { contest }, playerKey.get());
    } catch (error) {
      if (!isKeyRefused(error)) throw error;
      showProblem(keyRefusal(error));
      await askForKey();
    }
  }
}

/** @returns {Promise<void>} */
async function askForKey() {
  const [form, field] = [find("entry", HTMLFormElement), find("player-key", HTMLInputElement)];
  form.hidden = false;
  field.focus();
  /** @type {Event} */
  const submit = await new Promise((resolve) => form.addEventListener("submit", resolve, { once: true }));
  submit.preventDefault();
  form.hidden = true;
  playerKey.set(field.value);
  form.reset();
  showProblem();
}

/** @type {(state: State, session: Session, isOnScreen: () => boolean) => Promise<void>} */
async function countDown(state, session, isOnScreen) {
  for (let seconds = 0; isOnScreen() && !session.history.isOver; seconds++, await pause()) {
    const deadline = state.deadline ?? "";
    const left = Math.max(0, Date.parse(deadline) - serverNow());
    Object.assign(clock, { textContent: `${timeLeft(left)} left`, title: `Until ${localTime(deadline)}` });
    // The host may move the close.
    if (left === 0 || seconds % RECHECK_SECONDS === 0) {
      get(`${session.path}?view=scan`).then(
        (latest) => (state = latest).status === "playing" || session.refresh(),
        () => {},
      );
    }
  }
}
