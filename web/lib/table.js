// Tables, and reading a long one a page at a time.

import { find, make } from "./dom.js";
import { patch } from "./patch.js";

export const PAGE_SIZE = 50;
const MAX_OFFSET = 1e9;

/** @returns {number} */
function currentOffset() {
  const asked = parseInt(new URLSearchParams(location.search).get("offset") ?? "", 10);
  return asked > 0 ? Math.min(asked, MAX_OFFSET) : 0;
}

/** @returns {string} The query that asks the API for the rows that the address names. */
export function pageQuery() {
  return `?limit=${PAGE_SIZE}&offset=${currentOffset()}`;
}

/**
 * Each cell takes the class of its column's heading.
 * @type {(id: string, rows: (Node | string | number)[][]) => void}
 */
export function fillRows(id, rows) {
  const body = find(id, HTMLTableSectionElement);
  const headings = body.closest("table")?.querySelectorAll("th") ?? [];
  /** @type {(content: Node | string | number, column: number) => HTMLElement} */
  const cell = (content, column) =>
    make("td", { class: headings[column].className }, content instanceof Node ? content : String(content));
  patch(
    body,
    rows.map((row) => make("tr", {}, ...row.map(cell))),
  );
}

/**
 * Fills the page's main table, and links to the pages around it.
 * @param {(Node | string | number)[][]} rows
 * @param {number} total The rows of all pages.
 * @param {string} whenEmpty
 * @returns {void}
 */
export function fillPage(rows, total, whenEmpty) {
  fillRows("rows", rows);
  Object.assign(find("empty", HTMLElement), {
    hidden: rows.length > 0,
    textContent: total > 0 ? `This page is past the end: the list has ${total} in all.` : whenEmpty,
  });
  const offset = currentOffset();
  const lastPage = Math.floor((total - 1) / PAGE_SIZE) * PAGE_SIZE;
  linkTo("previous", Math.max(0, Math.min(offset - PAGE_SIZE, lastPage)), offset > 0);
  linkTo("next", offset + PAGE_SIZE, offset + PAGE_SIZE < total);
}

/** @type {(id: string, offset: number, isShown: boolean) => void} */
function linkTo(id, offset, isShown) {
  const query = new URLSearchParams(location.search);
  query.set("offset", String(offset));
  Object.assign(find(id, HTMLAnchorElement), { href: `?${query}`, hidden: !isShown });
}
