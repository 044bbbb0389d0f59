// The student's program: its language, its draft, and the buttons Reset and Undo.

import { find, make, setText, showProblem } from "../../lib/dom.js";
import { onAction } from "../../lib/forms.js";
import { patch } from "../../lib/patch.js";
import { siteStorage, tabStorage } from "../../lib/storage.js";
import { Draft } from "./drafts.js";
import { Editor } from "./editor.js";
import * as languages from "./languages.js";

/** @import { Program } from "../types.d.ts" */

const CHOSEN_LANGUAGE = "labyrinth-language";

const select = find("language", HTMLSelectElement);
export const editor = new Editor(save);

let contest = "";
/** The language of the text in the editor. It is empty until the first one is shown. */
let current = "";
/** The language that was asked for last, whose skeleton may still be on its way. */
let wanted = "";
/** @type {string[] | null} The languages that the contest takes, unless it takes all. */
let accepted = null;
/** The draft as this tab last read or wrote it. @type {string | null} */
let stored = null;

const draft = () => new Draft(contest, current);

/** @returns {Program} */
export function currentProgram() {
  return { language: current, source: editor.text };
}

/** @type {(program: Program) => boolean} */
export function isCurrent({ language, source }) {
  return language === current && source === editor.text;
}

/** @type {(contestName: string) => Promise<void>} */
export async function openDrafts(contestName) {
  contest = contestName;
  editor.upgrade().catch((error) => console.warn(error));
  languages.askWhatJudgesOffer().then(showLanguages, () => {});
  const chosen = tabStorage.get(CHOSEN_LANGUAGE) ?? siteStorage.get(CHOSEN_LANGUAGE);
  await switchTo(chosen ?? "python");
  if (!chosen) leavePythonIfUnavailable().catch(showProblem);
}

/**
 * A newcomer should start in a language that runs.
 * @returns {Promise<void>}
 */
async function leavePythonIfUnavailable() {
  if (wanted !== "python") return;
  await languages.loadInBrowser("python");
  const isUntouched = wanted === "python" && stored === null;
  if (isUntouched && languages.whyUnavailable("python") && isAccepted("javascript"))
    await switchTo("javascript");
}

/** @type {(names?: string[] | null) => Promise<void>} */
export async function acceptOnly(names) {
  if (String(names ?? "") === String(accepted ?? "")) return;
  accepted = names?.length ? names : null;
  if (accepted && !isAccepted(wanted) && new Draft(contest, wanted).text === null)
    await switchTo(accepted[0]);
  showLanguages();
}

/**
 * Puts a program in the editor, in a way that can be undone.
 * @type {(program: Program) => Promise<void>}
 */
export async function openProgram({ language, source }) {
  if (language !== current) await choose(language);
  const text = source.replace(/\r\n?/g, "\n");
  if (language !== current || text === editor.text) return;
  draft().keep(editor.text);
  replace(text);
}

/** @returns {void} */
export function showLanguages() {
  const options = [...new Set([...languages.languageNames(), wanted])].map((name) => {
    const remark = !isAccepted(name)
      ? " (not in this contest)"
      : languages.whyUnavailable(name) && " (not available)";
    return make("option", { value: name }, languages.language(name).title + (remark ?? ""));
  });
  patch(select, options);
  select.value = wanted;
  const notice = noticeAbout(wanted);
  find("language-notice", HTMLElement).hidden = !notice;
  setText(find("language-notice", HTMLElement), notice ?? "");
}

/** @type {(name: string) => boolean} */
export function isAccepted(name) {
  return accepted?.includes(name) ?? true;
}

/** @type {(name: string) => string | undefined} */
function noticeAbout(name) {
  if (!isAccepted(name)) return `This contest does not take ${languages.language(name).title}.`;
  return (
    languages.whyUnavailable(name) ?? (name === "javascript" ? languages.whyUnavailable("python") : undefined)
  );
}

/** @type {(name: string) => Promise<void>} */
async function choose(name) {
  for (const storage of [tabStorage, siteStorage]) storage.set(CHOSEN_LANGUAGE, name);
  await switchTo(name);
}

/** @type {(name: string) => Promise<void>} */
async function switchTo(name) {
  wanted = name;
  try {
    const saved = new Draft(contest, name).text;
    const text = saved ?? (await languages.skeleton(name));
    if (wanted !== name) return;
    [current, stored] = [name, saved];
    editor.load(text, languages.language(name).syntax);
    showDraft(true);
    languages.loadInBrowser(name).then(showLanguages);
  } catch (error) {
    wanted = current;
    throw error;
  } finally {
    showLanguages();
  }
}

/** @type {(text: string) => void} */
function replace(text) {
  editor.replace(text);
  save();
}

/** @returns {void} */
function save() {
  if (!current) return;
  // Another tab may have written a moment ago, before this one heard of it.
  const latest = draft().text;
  if (latest !== null && latest !== stored && latest !== editor.text) draft().keep(latest);
  stored = editor.text;
  showDraft(draft().save(stored));
}

/** @type {(isSaved: boolean) => void} */
function showDraft(isSaved) {
  find("saved", HTMLElement).textContent = stored !== null && isSaved ? "Saved" : "";
  find("unsaved", HTMLElement).hidden = isSaved;
  find("undo", HTMLElement).hidden = draft().earlier.length === 0;
  window.onbeforeunload = isSaved ? null : (event) => event.preventDefault();
  dispatchEvent(new Event("programchange"));
}

/** Shows what another tab has written, so that this one never saves an old text over it. */
function catchUp() {
  const latest = draft().text;
  if (!current || latest === stored) return;
  // The drafts were removed, by signing out in another tab.
  if (latest === null) return void switchTo(current).catch(showProblem);
  stored = latest;
  editor.replace(latest);
  showDraft(true);
}

select.addEventListener("change", () => choose(select.value).catch(showProblem));
for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, catchUp);

onAction(find("reset", HTMLButtonElement), async () =>
  openProgram({ language: current, source: await languages.skeleton(current) }),
);
find("undo", HTMLElement).addEventListener("click", () => replace(draft().undo(editor.text)));
