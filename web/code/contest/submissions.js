// The list of what a student has handed in.

import { make } from "../../lib/dom.js";
import { count } from "../../lib/words.js";
import { language } from "../program/languages.js";

/** @import { Submission } from "../types.d.ts" */

const TIME = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});
const TONES = { queued: "", judging: "", judged: "good", rejected: "bad", failed: "warn" };

/** @type {(submission: Submission) => boolean} */
export function isWaiting({ state }) {
  return state === "queued" || state === "judging";
}

/**
 * Where a submission stands, as a sentence.
 * @type {(submission: Submission) => string}
 */
export function progress({ state, ahead, games, games_judged, attempt, wins, efficiency }) {
  switch (state) {
    case "queued":
      return ahead
        ? `It waits for the judge, behind ${count(ahead, "other submission")}.`
        : "It waits for the judge.";
    case "judging":
      return `The judge has played ${games_judged} of ${count(games, "game")}.`;
    case "judged":
      return `Attempt ${attempt} won ${wins} of ${count(games, "game")}, with efficiency ${efficiency?.toFixed(1)}.`;
    case "rejected":
      return "It did not build, or it broke off in the first test. That cost no attempt.";
    default:
      return "The judges could not finish it. That cost no attempt; tell the host.";
  }
}

/** @type {(submission: Submission) => HTMLElement} */
export function submissionItem(submission) {
  const { id, state, games, games_judged } = submission;
  const time = TIME.format(new Date(submission.submitted_at));
  const title = `${language(submission.language).title} program of ${time}`;
  const open = {
    title,
    type: "button",
    class: "small ghost push",
    value: String(id),
    "aria-label": `Open the ${title}`,
  };
  const bar = { max: String(games), value: String(games_judged), "aria-hidden": "true" };
  return make(
    "li",
    {},
    make(
      "div",
      { class: "row" },
      make("span", { class: `badge ${TONES[state]}` }, state),
      time,
      make("button", open, "Open"),
    ),
    make("p", {}, progress(submission)),
    ...(isWaiting(submission) ? [make("progress", bar)] : []),
  );
}
