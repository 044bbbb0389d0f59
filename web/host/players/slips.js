// Sign-in slips to print and cut apart, each with a student's name, link and QR code.

import { find, make } from "../../lib/dom.js";
import { signInLink } from "../../lib/keys.js";
import { send } from "../requests.js";

/** @import { KeyHolder } from "../types.d.ts" */

const CODES_PER_REQUEST = 100;
const LOCAL_HOSTS = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"];

/** @returns {void} */
export function setUpSlips() {
  find("local-links", HTMLElement).hidden = !LOCAL_HOSTS.includes(location.hostname);
  find("print", HTMLElement).addEventListener("click", () => print());
  find("leave-slips", HTMLElement).addEventListener("click", () => setSlips([]));
}

/** @type {(holders: KeyHolder[]) => Promise<void>} */
export async function showSlips(holders) {
  /** @type {string[]} */
  const codes = [];
  while (codes.length < holders.length) {
    const texts = holders
      .slice(codes.length, codes.length + CODES_PER_REQUEST)
      .map(({ key }) => signInLink(key));
    /** @type {{svgs: string[]}} */
    const { svgs } = await send("POST", "/v1/qr-codes", { texts });
    codes.push(...svgs);
  }
  setSlips(holders.map((holder, index) => slip(holder, codes[index])));
}

/**
 * The slips take the place of the rest of the page, so that nothing else is printed.
 * @type {(slips: HTMLElement[]) => void}
 */
function setSlips(slips) {
  find("slip-list", HTMLElement).replaceChildren(...slips);
  find("slips", HTMLElement).hidden = slips.length === 0;
  find("desk", HTMLElement).hidden = slips.length > 0;
  find(slips.length > 0 ? "print" : "add-player", HTMLElement).focus({ preventScroll: slips.length === 0 });
}

/** @type {(holder: KeyHolder, svg: string) => HTMLElement} */
function slip({ name, full_name, key }, svg) {
  const code = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  code.setAttribute("role", "img");
  code.setAttribute("aria-label", "The link as a QR code");
  const text = [
    make("strong", {}, full_name ?? name),
    make("span", {}, `Your name in the standings: ${name}`),
    make("span", {}, "Scan the code or open this link. Keep it to yourself."),
    make("code", {}, signInLink(key)),
  ];
  return make("li", {}, code, make("div", {}, ...text));
}
