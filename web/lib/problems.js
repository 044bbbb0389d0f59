// A problem reply in words for somebody at a page. The server's `detail` is meant for users of the API.

export const UNKNOWN_KEY = "That key belongs to no player here. Check it, or ask the host for a new one.";

/** @type {Record<string, string>} */
const BY_KIND = {
  no_contest: "There is no contest of that name. The address may be mistyped, or the contest was removed.",
  no_player: "There is no such player. They may have been renamed or removed.",
  needs_admin_key: "That is not the admin key of this server.",
  no_host: "This server has no host. Whoever runs it must start it with an admin key.",
  needs_contest_key: UNKNOWN_KEY,
  unknown_key: UNKNOWN_KEY,
  player_disabled: "The host has disabled your key. Ask them to enable it again.",
  not_an_entrant: "The host has not entered you in this contest.",
  contest_not_open: "The contest has not opened yet.",
  contest_closed: "The contest is closed.",
  time_has_passed: "That time has passed. Choose a later one.",
  submissions_waiting: "Some submissions are not judged yet. Try again once the queue is empty.",
  database_down: "The server cannot reach its database. Try again in a moment.",
};

/** @type {Record<string, string>} */
const BY_CODE = {
  contest_done: "You have no attempt left. The host can grant you another.",
  no_judge: "No judge has ever connected to this server, so it cannot run programs.",
};

/** @type {Record<string, string>} What a field must be, for the fields that a form cannot check itself. */
const BY_FIELD = {
  closes_at: "The close must be later than the opening.",
  game_time: "Write the time for a game as a number with a unit, such as 90s, 10m or 1h.",
  bot_time: "The time for a program must be from 1s to 10m, written as a number with a unit.",
};

/** @type {(problem: {code: string, kind?: string, field?: string, cause: string}) => string} */
export function inPlainWords({ code, kind = "", field = "", cause }) {
  const known = BY_KIND[kind] ?? BY_CODE[code] ?? (code === "invalid_request" ? BY_FIELD[field] : undefined);
  return known ?? `${cause.charAt(0).toUpperCase()}${cause.slice(1)}.`;
}
