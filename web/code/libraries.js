// The files of the editor and of Python. The server says where they are: with itself, or on a CDN.
// The browser checks each one against its pinned hash, wherever it comes from.

import { call } from "../lib/api.js";
import { find } from "../lib/dom.js";

/** A firewall may drop the request without an answer. */
const ANSWER_TIMEOUT_MS = 15_000;

const baseUrl = find("libraries", HTMLMetaElement).content;

/** @type {Promise<{packages: Record<string, {version: string, files: Record<string, string>}>}>} */
const manifest = call("/assets/code/libraries.json");

/** Whether the files come from this server. */
export const isSelfHosted = baseUrl.startsWith("/");

/**
 * Every file of a package, by its name without the folder.
 * @type {(name: string) => Promise<Record<string, Blob>>}
 */
export async function fetchPackage(name) {
  const { version, files } = (await manifest).packages[name];
  const folder = `${baseUrl}${name}@${version}/`;
  // A fetch with a hash resolves only when the whole file is in, so it cannot have a time limit.
  if (!isSelfHosted) await fetch(`${folder}package.json`, { signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) });
  const entries = Object.entries(files).map(async ([path, integrity]) => {
    const response = await fetch(folder + path, { integrity });
    return [path.split("/").at(-1), await response.blob()];
  });
  return Object.fromEntries(await Promise.all(entries));
}
