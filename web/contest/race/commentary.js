// What is said beside a race: who is ahead, and what has just happened.

import { make } from "../../lib/dom.js";
import { count, ending } from "../../lib/words.js";
import { phaseOf } from "./racers.js";

/** @import { Racer } from "./racers.js" */
/** @typedef {{turn: number, text: string, colour: string}} Remark */

const NAMES = new Intl.ListFormat("en");

/** The list of players, in the order of the race at that moment. */
export class RunningOrder {
  #rows;

  /**
   * @param {HTMLElement} list
   * @param {Racer[]} racers
   */
  constructor(list, racers) {
    this.#rows = racers.map((racer) => {
      const [place, status] = [make("b", {}), make("small", {})];
      const element = make("li", {}, place, make("strong", {}, racer.name), status);
      element.style.setProperty("--colour", racer.colour);
      return { racer, element, place, status };
    });
    list.replaceChildren(...this.#rows.map(({ element }) => element));
  }

  /** @param {number} turn */
  show(turn) {
    const scores = this.#rows.map(({ racer }) => scoreOf(racer, turn));
    this.#rows.forEach(({ racer, element, place, status }, index) => {
      const ahead = scores.filter((score) => score > scores[index]).length;
      const level = scores.slice(0, index).filter((score) => score === scores[index]).length;
      // The style sheet slides the row to its place.
      element.style.setProperty("--place", String(ahead + level));
      element.style.setProperty("--progress", String(Math.max(0, progressAt(racer, turn))));
      element.className = phaseOf(racer, turn);
      place.textContent = turn === 0 ? "" : String(ahead + 1);
      status.textContent = statusOf(racer, turn);
    });
  }
}

/** @type {(racer: Racer, turn: number) => number} */
function progressAt({ left }, turn) {
  return 1 - left[Math.min(turn, left.length - 1)] / Math.max(1, left[0]);
}

/**
 * Winners come first, the quickest on top. Then come those who are still running, and last the losers.
 * @type {(racer: Racer, turn: number) => number}
 */
function scoreOf(racer, turn) {
  const phase = phaseOf(racer, turn);
  if (phase === "won") return 2 + 1 / (1 + racer.history.lastTurn);
  return progressAt(racer, turn) - (phase === "lost" ? 1e6 : 0);
}

/** @type {(racer: Racer, turn: number) => string} */
function statusOf(racer, turn) {
  const { history, left } = racer;
  if (turn === 0) return "Ready";
  switch (phaseOf(racer, turn)) {
    case "won":
      return `Finished in ${count(history.lastTurn, "move")}`;
    case "lost":
      return ending(history.latest);
    case "fleeing":
      return `Alarm! ${count(history.countersAt(turn).alarm ?? 0, "move")} left`;
    default:
      return history.rules.mode === "coverage"
        ? `${count(left[turn], "cell")} to go`
        : `${count(left[turn] - left[0] / 2, "step")} from the control room`;
  }
}

/**
 * The moments worth a line, in order. Players to whom the same happens on one turn share a line.
 * @type {(racers: Racer[]) => Remark[]}
 */
export function remarksOn(racers) {
  const winners = racers.filter(({ history }) => history.latest.status === "won");
  const firstAlarm = Math.min(...racers.map(({ history }) => history.alarmStartedAt ?? Infinity));
  const firstWin = Math.min(...winners.map(({ history }) => history.lastTurn));
  /** @type {Map<string, {turn: number, what: string, who: Racer[]}>} */
  const moments = new Map();
  /** @type {(racer: Racer, turn: number, what: string) => void} */
  const add = (racer, turn, what) => {
    const who = moments.get(`${turn} ${what}`)?.who ?? [];
    moments.set(`${turn} ${what}`, { turn, what, who: [...who, racer] });
  };
  for (const racer of racers) {
    const { alarmStartedAt: alarm, lastTurn, latest } = racer.history;
    if (alarm !== null) add(racer, alarm, `reached the control room${alarm === firstAlarm ? " first" : ""}!`);
    if (winners.includes(racer))
      add(
        racer,
        lastTurn,
        `finished${lastTurn === firstWin ? " first," : ""} in ${count(lastTurn, "move")}!`,
      );
    else add(racer, Math.max(1, lastTurn), `${ending(latest).toLowerCase()}.`);
  }
  for (const [turn, leader] of changesOfLead(racers, Math.min(firstAlarm, firstWin)))
    add(leader, turn, "took the lead!");
  return [...moments.values()]
    .sort((a, b) => a.turn - b.turn)
    .map(({ turn, what, who }) => {
      const names = who.length > 3 ? `${who.length} players` : NAMES.format(who.map(({ name }) => name));
      return { turn, text: `${names} ${what}`, colour: who.length === 1 ? who[0].colour : "" };
    });
}

/**
 * The lead is looked at only now and then, as it can change on every turn.
 * @type {(racers: Racer[], until: number) => Generator<[turn: number, leader: Racer]>}
 */
function* changesOfLead(racers, until) {
  const end = Math.min(until, Math.max(...racers.map(({ history }) => history.lastTurn)));
  const interval = Math.max(8, Math.ceil(end / 10));
  /** @type {Racer | undefined} */
  let leader;
  for (let turn = interval; turn < end; turn += interval) {
    const [first, second] = racers.toSorted((a, b) => scoreOf(b, turn) - scoreOf(a, turn));
    const isAhead = second && scoreOf(first, turn) > scoreOf(second, turn) && phaseOf(first, turn) !== "lost";
    if (isAhead && first !== leader) yield [turn, (leader = first)];
  }
}
