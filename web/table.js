// A table that is read a page at a time.

import { find, make } from "./dom.js";

const PAGE = 50;

export const offset = Math.max(
  0,
  parseInt(new URLSearchParams(location.search).get("offset") ?? "", 10) || 0,
);

/** It asks for one entry too many, to learn whether there is a next page. */
export const pageQuery = `?limit=${PAGE + 1}&offset=${offset}`;

/** @type {(rows: (Node | string)[][]) => void} */
export function fillTable(rows) {
  const headings = document.querySelectorAll("th");
  /** @type {(content: Node | string, column: number) => HTMLElement} */
  const cell = (content, column) => make("td", { class: headings[column].className }, content);
  find("rows", HTMLElement).replaceChildren(
    ...rows.slice(0, PAGE).map((row) => make("tr", {}, ...row.map(cell))),
  );
  find("empty", HTMLElement).hidden = rows.length > 0;
  Object.assign(find("previous", HTMLAnchorElement), {
    href: `?offset=${Math.max(0, offset - PAGE)}`,
    hidden: offset === 0,
  });
  Object.assign(find("next", HTMLAnchorElement), {
    href: `?offset=${offset + PAGE}`,
    hidden: rows.length <= PAGE,
  });
}
