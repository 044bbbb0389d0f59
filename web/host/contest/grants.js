// The tab that gives single players more time or attempts, and takes them back.

import { find, make } from "../../lib/dom.js";
import { onAction, readFields } from "../../lib/forms.js";
import { patch } from "../../lib/patch.js";
import { serverNow } from "../../lib/refresh.js";
import { daysLater, fieldTime, localTime } from "../../lib/times.js";
import { count } from "../../lib/words.js";
import { announce, confirmed } from "../dialogs.js";
import { offerOptions, onRowButton, playerOptions, rowButton, twoLines } from "../parts.js";
import { readAll, remove, send } from "../requests.js";

/** @import { Contest } from "../../contest/types.d.ts" */
/** @import { Tab } from "../tabs.js" */
/** @import { Allowance, ListedEntrant } from "../types.d.ts" */

const OFFERED_DAYS = 2;
/** @type {Record<string, string>} Why a player cannot play, where no grant would help. */
const OBSTACLES = {
  not_an_entrant: "they are in none of this contest's groups",
  player_disabled: "they are disabled",
};
const LACKS = { time: "the contest has closed for them", attempts: "they have no attempt left" };

/** @type {(path: string) => Tab<Contest>} */
export const grantsTab = (path) => ({
  label: "Extensions",
  markup: "contest/grants.html",
  setUp: (refresh) => setUp(path, refresh),
});

/** @type {(path: string, refresh: () => void) => (contest: Contest) => Promise<void>} */
function setUp(path, refresh) {
  const form = find("grant", HTMLFormElement);
  const grantee = find("grantee", HTMLSelectElement);
  const laterClose = find("later-close", HTMLInputElement);
  /** @type {ListedEntrant[]} */
  let entrants = [];
  /** @type {Allowance[]} */
  let grants = [];

  /** @type {(request: Record<string, unknown>) => Promise<void>} */
  async function grant(request) {
    if (!request.attempts && !request.closes_at)
      throw new Error("Give extra attempts, a later close, or both.");
    /** @type {Allowance} */
    const allowance = await send("POST", `${path}/grants`, request);
    find("granted", HTMLElement).replaceChildren(outcome(allowance, Boolean(request.closes_at)));
    form.reset();
    refresh();
  }

  onAction(form, () => grant(readFields(form)));
  onRowButton("granted", {
    "Add an attempt": (player) => grant({ player, attempts: 1 }),
    [`Add ${OFFERED_DAYS} days`]: (player) =>
      grant({ player, closes_at: later(player, OFFERED_DAYS).toISOString() }),
  });
  onRowButton("more-days", {
    days: async (days) => {
      const from = laterClose.value ? daysLater(Date.parse(laterClose.value), Number(days)) : undefined;
      laterClose.value = fieldTime(from ?? later(grantee.value, Number(days)));
    },
  });
  onRowButton("grant-list", {
    "Take back": async (player) => {
      const name = grants.find((each) => each.player === player)?.full_name ?? player;
      const text = ["The contest's own close and attempts will hold for them again. Their results stay."];
      if (!(await confirmed({ title: `Take back what ${name} was granted?`, text, action: "Take it back" })))
        return;
      await remove(`${path}/grants/${player}`);
      find("granted", HTMLElement).replaceChildren();
      announce(`The grant of ${name} is taken back.`);
      refresh();
    },
  });

  /**
   * Days are added to the player's close, or to now if that has passed.
   * @type {(player: string, days: number) => Date}
   */
  function later(player, days) {
    const close = entrants.find(({ name }) => name === player)?.closes_at;
    return daysLater(Math.max(serverNow(), close ? Date.parse(close) : 0), days);
  }

  return async ({ revealed }) => {
    entrants = await readAll(`${path}/entrants`, "entrants");
    grants = await readAll(`${path}/grants`, "grants");
    offerOptions(grantee, [["", "Choose…"], ...playerOptions(entrants)]);
    patch(
      find("grant-list", HTMLElement),
      grants.map((each) => entry(each, revealed)),
    );
    find("no-grants", HTMLElement).hidden = grants.length > 0;
    form.hidden = revealed;
  };
}

/** @type {(allowance: Allowance, isRevealed: boolean) => HTMLElement} */
function entry(allowance, isRevealed) {
  const { player, full_name, grant } = allowance;
  const label = twoLines(
    full_name ?? player,
    grant.extra_attempts > 0 && count(grant.extra_attempts, "extra attempt"),
    grant.closes_at &&
      `until ${localTime(grant.closes_at)}${allowance.extended ? "" : ", which adds no time"}`,
    !allowance.can_play && `cannot play, as ${obstacle(allowance)}`,
  );
  return make(
    "li",
    {},
    label,
    isRevealed ? "" : rowButton("Take back", `from ${full_name ?? player}`, player),
  );
}

/** @type {(allowance: Allowance) => string} */
function obstacle({ refusal, lacks }) {
  return (
    OBSTACLES[refusal?.kind ?? ""] ??
    (lacks.map((lack) => LACKS[lack]).join(" and ") || (refusal?.cause ?? ""))
  );
}

/**
 * Says what the player can do now, and offers what they lack.
 * @type {(allowance: Allowance, wasTimeGiven: boolean) => HTMLElement}
 */
function outcome(allowance, wasTimeGiven) {
  const { player, can_play, attempts, attempts_left, closes_at, lacks } = allowance;
  const name = allowance.full_name ?? player;
  const isTimeUseless = wasTimeGiven && !allowance.extended;
  const until = closes_at ? `until ${localTime(closes_at)}` : "until you close the contest";
  const sentences = [
    isTimeUseless && "That time is no later than the contest's own close, so it adds nothing.",
    can_play
      ? `${name} can play ${until}, and has ${count(attempts, "attempt")} in all, with ${attempts_left} still to begin.`
      : `${name} still cannot play, as ${obstacle(allowance)}.`,
  ];
  const offers = [
    (lacks.includes("time") || (isTimeUseless && closes_at)) &&
      rowButton(`Add ${OFFERED_DAYS} days`, `for ${name}`, player),
    lacks.includes("attempts") && rowButton("Add an attempt", `for ${name}`, player),
  ].filter((offer) => offer instanceof HTMLElement);
  const tone = can_play && !isTimeUseless ? "good" : "warn";
  const text = make("p", {}, sentences.filter(Boolean).join(" "));
  return make(
    "div",
    { class: `notice stack ${tone}` },
    text,
    ...(offers.length > 0 ? [make("div", { class: "row" }, ...offers)] : []),
  );
}
