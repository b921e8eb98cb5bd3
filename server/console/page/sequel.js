// Which fight an address means, and what to show once its encounter is not open: the same fight
// under a new number, or else the next of the player who is followed.

import { ask } from './api.js';
import { folded } from './format.js';

/** By default the SDK reconnects within 5 s. Until then, a better match may be on its way. */
const SETTLES_AFTER_S = 6;

/**
 * What an address says of a fight. All but the number may be 0 or empty.
 * @typedef {object} Bookmark
 * @property {number} number
 * @property {number} run of the daemon that gave it the number
 * @property {string} search by which the user found it
 * @property {string} player who is followed
 * @property {string} trace by which the daemon knows it once resumed,
 * @property {number} played after at least this much game time
 */

/** @type {(query: URLSearchParams) => Bookmark | null} Null if it is malformed. */
export function readBookmark(query) {
  const text = (/** @type {string} */ name) => query.get(name) || '';
  const [number, run, played] = ['number', 'run', 'played']
    .map((name) => (/^\d{0,15}$/.test(text(name)) ? Number(text(name)) : NaN));
  const trace = text('trace');
  return number > 0 && run >= 0 && played >= 0 && /^([0-9a-f]{16})?$/.test(trace)
    ? { number, run, search: text('search'), player: text('player'), trace, played }
    : null;
}

/** @type {(players: Player[], search: string) => string} The closest match, or else the first with a name. */
export function whomToFollow(players, search) {
  const names = players.flatMap(({ name }) => name || []);
  const sought = folded(search);
  return names.find((name) => name === search)
    || names.find((name) => name === search.trim())
    || names.find((name) => folded(name) === sought)
    || names.find((name) => folded(name).includes(sought))
    || names[0]
    || '';
}

/**
 * @typedef {object} Sequels
 * @property {boolean} restarted
 * @property {boolean} settled games have had time to come back
 * @property {Summary[]} resumed each of which may be the same fight
 * @property {Summary | undefined} next of the followed player
 */

/** @type {(bookmark: Bookmark, signal: AbortSignal) => Promise<Sequels>} */
export async function findSequels({ number, run, search, player, trace, played }, signal) {
  /** @type {(query: import('./api.js').Query) => Promise<EncounterPage>} */
  const list = (query) => ask('encounters', { run, ...query }, signal);

  // In this order, so that a fight which is resumed in between is not taken for the next.
  const name = player || search.trim();
  const later = await list({ player: name, after: number });
  // A fight that is resumed in order to be recorded keeps its number.
  const resumed = trace ? (await list({ trace, played, after: number - 1 })).encounters : [];

  const restarted = run > 0 && later.run !== run;
  const settled = !restarted || later.figures.uptime_seconds >= SETTLES_AFTER_S;
  return {
    restarted,
    settled,
    resumed: settled || player ? resumed : [],
    next: settled && name ? later.encounters[0] : undefined,
  };
}
