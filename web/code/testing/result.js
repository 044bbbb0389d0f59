// The panel that says what the page is doing, or how a game went.

import { find, make } from "../../lib/dom.js";
import { withoutEscapes } from "../../lib/words.js";
import { editor, isCurrent } from "../program/program.js";
import { showRecord } from "./replay.js";

/** @import { Outcome, Program } from "../types.d.ts" */

const panel = find("result", HTMLElement);

/** @type {(text: string, tone?: "plain" | "bad") => void} */
export function say(text, tone = "plain") {
  // A screen reader speaks each time the text is set.
  if (panel.textContent === text) return;
  panel.dataset.tone = tone;
  panel.replaceChildren(make("p", {}, text));
}

/**
 * Explains a game, marks the line of its error, and shows its replay.
 * @type {(name: string, outcome: Outcome, program: Program) => void}
 */
export function showOutcome(name, { record, explanation, error, isFault }, program) {
  const sentence = make("p", {}, make("strong", {}, `${name}: `), explanation);
  panel.dataset.tone = record?.status === "won" ? "good" : "bad";
  panel.replaceChildren(sentence);
  panel.scrollTop = 0;
  editor.clearError();
  if (record) showRecord(record, !isFault);
  if (!error) return;
  const { summary, details, line } = error;
  if (summary) sentence.append(" ", make("code", {}, summary));
  if (details !== summary) panel.append(make("pre", {}, withoutEscapes(details)));
  // Once the program has been edited, the number may mean another line.
  if (!line || !isCurrent(program)) return;
  editor.markError(line, summary || explanation);
  const link = make("button", { type: "button", class: "small" }, `Go to line ${line}`);
  link.addEventListener("click", () => editor.goToLine(line));
  sentence.append(" ", link);
}
