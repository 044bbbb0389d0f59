// Shows a request as the curl command that does the same.

import { find } from "../lib/dom.js";

/**
 * @param {string} path
 * @param {object} [body]
 * @param {string} [key] The command shows `$KEY` in its place.
 * @returns {void}
 */
export function showCurl(path, body, key) {
  const data = body ? ` -d '${JSON.stringify(body).replaceAll("'", String.raw`'\''`)}'` : "";
  const bearer = key ? ' -H "Authorization: Bearer $KEY"' : "";
  find("curl", HTMLElement).textContent = `curl ${location.origin}${path}${bearer}${data}`;
}
