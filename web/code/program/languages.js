// The languages that the page offers, and where each one can run.

import { request } from "../../lib/api.js";
import { get } from "../../lib/refresh.js";
import { isSelfHosted } from "../libraries.js";
import { sandboxes } from "../sandbox/sandbox.js";

/** @typedef {{title: string, syntax: string, extensions: string[]}} Language Ace calls a syntax a mode. */

/** @type {Map<string, Language>} */
const BUILT_IN = new Map([
  ["python", { title: "Python", syntax: "python", extensions: ["py"] }],
  ["javascript", { title: "JavaScript", syntax: "javascript", extensions: ["js", "cjs"] }],
  ["c", { title: "C", syntax: "c_cpp", extensions: ["c"] }],
  ["cpp", { title: "C++", syntax: "c_cpp", extensions: ["cpp", "cc", "cxx"] }],
  ["java", { title: "Java", syntax: "java", extensions: ["java"] }],
  ["csharp", { title: "C#", syntax: "csharp", extensions: ["cs"] }],
  ["rust", { title: "Rust", syntax: "rust", extensions: ["rs"] }],
]);

const NO_PYTHON = isSelfHosted
  ? "Python could not be loaded. Reload the page; if that does not help, this browser may be too old, or the " +
    "host must fill the server's folder of libraries again, with “node vendor/fetch.mjs”."
  : "Python could not be loaded, because this server has no copy of it and its download from the internet " +
    "failed. The host can add a copy by running “node vendor/fetch.mjs” and restarting the server.";

/** @type {{languages: {name: string, version: string}[], judges: number} | undefined} */
let offer;
/** @type {Set<string>} The languages that should run in the browser, but could not be loaded. */
const unloadable = new Set();

/** @type {(name: string) => Language} */
export function language(name) {
  return BUILT_IN.get(name) ?? { title: name, syntax: "text", extensions: ["txt"] };
}

/** @returns {string[]} */
export function languageNames() {
  return [...new Set([...BUILT_IN.keys(), ...(offer?.languages.map(({ name }) => name) ?? [])])];
}

/** @type {(fileName: string) => string | undefined} */
export function languageOfFile(fileName) {
  const extension = fileName.toLowerCase().split(".").at(-1) ?? "";
  return [...BUILT_IN].find(([, { extensions }]) => extensions.includes(extension))?.[0];
}

/** @type {(name: string) => Promise<string>} */
export async function skeleton(name) {
  return BUILT_IN.has(name) ? (await request(`/assets/code/skeletons/${name}.txt`)).text() : "";
}

/** @returns {Promise<void>} */
export async function askWhatJudgesOffer() {
  offer = await get("/v1/languages");
}

/**
 * Gets a language ready to run in the browser, and says whether it can.
 * @type {(name: string) => Promise<boolean>}
 */
export async function loadInBrowser(name) {
  if (!sandboxes.has(name)) return false;
  try {
    await sandboxes.get(name)?.prepare();
    unloadable.delete(name);
  } catch (error) {
    console.warn(error);
    unloadable.add(name);
  }
  return !unloadable.has(name);
}

/**
 * A failed download can take long, so once a language has failed to load, a judge is tried first.
 * @type {(name: string) => Promise<boolean>} It gives whether the next run is in the browser.
 */
export async function prepareToRun(name) {
  if (isForBrowser(name) && (await loadInBrowser(name))) return true;
  await askWhatJudgesOffer();
  return !isForJudge(name) && loadInBrowser(name);
}

/** @type {(name: string) => boolean} */
const isForBrowser = (name) => sandboxes.has(name) && !unloadable.has(name);
/** @type {(name: string) => boolean} */
const isOffered = (name) => offer?.languages.some((each) => each.name === name) ?? false;
/** @type {(name: string) => boolean} */
const isForJudge = (name) => isOffered(name) && offer?.judges !== 0;

/** @type {(name: string) => string | undefined} */
export function whyUnavailable(name) {
  if (isForBrowser(name) || isForJudge(name)) return undefined;
  if (name === "python") return `${NO_PYTHON} JavaScript works without it.`;
  if (sandboxes.has(name))
    return "The page could not start your program. Check the connection, and run it again.";
  if (!offer) return undefined;
  const needs = `${language(name).title} is built and run by a judge on the server`;
  if (isOffered(name)) return `${needs}, and no judge is running now. Try again later, or tell the host.`;
  return offer.languages.length > 0
    ? `${needs}, and no judge has its compiler. The host can install it.`
    : `${needs}, and this server has no judge. The host can start one with “labyrinth serve --judge”. Python and JavaScript need none.`;
}
