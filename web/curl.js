// Shows each request as the curl command that does the same.

import { call } from "./api.js";
import { find } from "./dom.js";

/**
 * @template T
 * @param {string} path
 * @param {object} body
 * @param {string} [key] Sent, but never shown.
 * @returns {Promise<T>}
 */
export function postAndShow(path, body, key) {
  const quoted = `'${JSON.stringify(body).replaceAll("'", String.raw`'\''`)}'`;
  const bearer = key ? ' -H "Authorization: Bearer $KEY"' : "";
  find("curl", HTMLElement).textContent = `curl ${location.origin}${path}${bearer} -d ${quoted}`;
  return call(path, body, key);
}
