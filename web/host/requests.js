// Requests with the admin key.

import { request, requestJson } from "../lib/api.js";
import { download } from "../lib/dom.js";
import { adminKey } from "../lib/keys.js";
import { get, getAll } from "../lib/refresh.js";

/** @type {<T>(path: string) => Promise<T>} */
export const read = (path) => get(path, adminKey.get());

/** @type {<T>(path: string, field: string) => Promise<T[]>} */
export const readAll = (path, field) => getAll(path, field, adminKey.get());

/** @type {<T>(method: string, path: string, body?: object) => Promise<T>} */
export const send = (method, path, body) => requestJson(path, { method, body, key: adminKey.get() });

/** @type {(path: string) => Promise<unknown>} */
export const remove = (path) => request(path, { method: "DELETE", key: adminKey.get() });

/** @type {(path: string, fileName: string) => Promise<void>} */
export async function save(path, fileName) {
  download(fileName, await (await request(path, { key: adminKey.get() })).blob());
}

/**
 * Parameters that are undefined are left out.
 * @type {(parameters: Record<string, unknown>) => string}
 */
export function query(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  return `?${given.map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`).join("&")}`;
}

/**
 * A copy in memory, which stays the same if the file is saved again or moved.
 * @type {(file: File) => Promise<File>}
 */
export async function copyOf(file) {
  const maxBytes = 8 << 20;
  if (file.size > maxBytes) throw new Error(`${file.name} is larger than ${maxBytes >> 20} MiB.`);
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes?.byteLength) throw new Error(`${file.name} is empty, or a folder.`);
  return new File([bytes], file.name);
}
