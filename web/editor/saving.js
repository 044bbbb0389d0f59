// Keeps the drawing and its history in the browser. Each tab has its own, and a new tab starts from the latest.

import { siteStorage, tabStorage } from "../lib/storage.js";

/** @import { Version } from "./drawing.js" */
/** @typedef {{past: Version[], current: Version, future: Version[]}} History */

const CURRENT = "drawing";
const HISTORY = "drawing history";
/** A site gets about five million characters of storage, which other pages need too. */
const MAX_HISTORY_LENGTH = 1_500_000;

/** @type {(version: Version) => void} */
export function saveCurrent(version) {
  for (const storage of [tabStorage, siteStorage]) storage.set(CURRENT, JSON.stringify(version));
}

/** @type {(history: History) => void} If it is too large, the oldest versions are left out. */
export function saveHistory({ past, current, future }) {
  // Versions share most of their rows, so each different row is written once and then given by its number.
  const lines = [...new Set([...past, current, ...future].flatMap(({ rows }) => rows))];
  const numbers = new Map(lines.map((line, index) => [line, index]));
  const history = JSON.stringify({ past, current, future }, (key, value) =>
    key === "rows" ? value.map((/** @type {string} */ row) => numbers.get(row)) : value,
  );
  const text = `{"lines":${JSON.stringify(lines)},"history":${history}}`;
  /** @type {(versions: Version[]) => Version[]} */
  const nearerHalf = (versions) => versions.slice(Math.ceil(versions.length / 2));
  if (text.length > MAX_HISTORY_LENGTH && past.length + future.length > 0)
    return saveHistory({ past: nearerHalf(past), current, future: nearerHalf(future) });
  for (const storage of [tabStorage, siteStorage]) storage.set(HISTORY, text);
}

/** @returns {History | undefined} */
export function restore() {
  const storage = tabStorage.get(CURRENT) === null ? siteStorage : tabStorage;
  /** @type {Version | undefined} */
  const current = parse(storage.get(CURRENT));
  if (typeof current?.rows?.[0] !== "string") return undefined;
  const { lines, history } = parse(storage.get(HISTORY)) ?? {};
  /** @type {(version: {rows: number[]}) => object} */
  const unpack = (version) => ({ ...version, rows: version.rows.map((number) => lines[number]) });
  // The history may be that of another tab, or older than the drawing if the browser crashed.
  if (!history || JSON.stringify(unpack(history.current)) !== JSON.stringify(current))
    return { past: [], current, future: [] };
  return { past: history.past.map(unpack), current, future: history.future.map(unpack) };
}

/** @type {(text: string | null) => any} */
function parse(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}
