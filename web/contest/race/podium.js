// The end of a race: the contest's leaders, in the order of its standings.

import { find, make } from "../../lib/dom.js";
import { count } from "../../lib/words.js";
import { colourOf } from "./racers.js";

/** @import { ContestStanding } from "../types.d.ts" */

const STEPS = 3;
const CONFETTI = 90;

/** @type {(leaders: ContestStanding[]) => void} */
export function fillPodium(leaders) {
  const places = leaders.map(({ rank, name, wins, efficiency }) => {
    const figures = `${count(wins, "win")} · efficiency ${efficiency.toFixed(1)}`;
    const place = make(
      "li",
      {},
      make("b", {}, String(rank)),
      make("strong", {}, name),
      make("small", {}, figures),
    );
    place.style.setProperty("--colour", colourOf(name, leaders));
    // Players who tie stand equally high.
    place.style.setProperty("--rank", String(rank));
    return place;
  });
  find("steps", HTMLElement).replaceChildren(...places.slice(0, STEPS));
  find("others", HTMLElement).replaceChildren(...places.slice(STEPS));
  const confetti = Array.from({ length: CONFETTI }, (_, index) => {
    const piece = make("i", {});
    piece.style.setProperty("--colour", colourOf(leaders[index % leaders.length].name, leaders));
    for (const name of ["--across", "--late", "--drift"])
      piece.style.setProperty(name, String(Math.random()));
    return piece;
  });
  find("confetti", HTMLElement).replaceChildren(...confetti);
}
