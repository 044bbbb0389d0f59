// Who would lose something if a contest closed now.

import { serverNow } from "../../lib/refresh.js";
import { localTime } from "../../lib/times.js";
import { bothNames } from "../parts.js";
import { readAll } from "../requests.js";

/** @import { Allowance, ListedEntrant } from "../types.d.ts" */

/** @type {(path: string) => Promise<(string | string[])[]>} Paragraphs and lists for a question. */
export async function lossesOfClosing(path) {
  /** @type {Allowance[]} */
  const grants = await readAll(`${path}/grants`, "grants");
  /** @type {ListedEntrant[]} */
  const entrants = await readAll(`${path}/entrants?can_play=true`, "entrants");
  const extended = grants.flatMap(({ player, full_name, extended, closes_at }) =>
    extended && closes_at && Date.parse(closes_at) > serverNow()
      ? [`${bothNames({ name: player, full_name })}, until ${localTime(closes_at)}`]
      : [],
  );
  const playing = entrants.filter(({ live }) => live).map(bothNames);
  return [
    ...(extended.length > 0 ? ["These extensions would end now:", extended] : []),
    ...(playing.length > 0 ? ["These students would lose the game that they are playing:", playing] : []),
  ];
}
