// Each enemy's roles and swings over the last few seconds. A recording's frame comes with them all.
// A live fight's are pieced together from its snapshots.

import { h } from './dom.js';
import { ATTACKING, ROLES, clamp, counted } from './format.js';
import { enemyName } from './parts.js';

export const WINDOW_MS = 10000;
const TICK_MS = 2000;
const SHORTEST_LABELLED_MS = 450;

/** Past this many, only an enemy that is chosen, or had a right or a swing, gets a lane. */
const ENOUGH_LANES = 40;

/**
 * @typedef {{from: number, to: number}} Span
 * @typedef {{id: number, type: string, roles: (Span & {role: number})[], swings: (Span & SwingKind)[]}} Lane
 */

/** @type {(ms: number) => string} */
export const preciseSeconds = (ms) => `${(ms / 1000).toFixed(3)} s`;

/** @type {(lanes: Map<number, Lane>, id: number, type: string) => Lane} */
function laneOf(lanes, id, type) {
  const lane = lanes.get(id) || { id, type, roles: [], swings: [] };
  lanes.set(id, lane);
  lane.type = type;
  return lane;
}

/** @type {(lane: Lane, enemy: Enemy, time: number) => void} */
function extend({ roles, swings }, { role, since, swing }, time) {
  const from = role === ATTACKING ? since : time; // Only a right says when it began.
  const span = roles[roles.length - 1];
  const goesOn = span && span.role === role && (role !== ATTACKING || span.from === since);
  if (span) span.to = goesOn ? time : from;
  if (!goesOn) roles.push({ role, from, to: time });

  if (!swing) return;
  const last = swings[swings.length - 1];
  const { attack, skill, since: began } = swing;
  if (last && last.from === began) last.to = time;
  else swings.push({ attack, skill, support: 'beneficiary' in swing, from: began, to: time });
}

/** @type {(snapshots: Snapshot[], start: number) => Map<number, Lane>} */
function sampledLanes(snapshots, start) {
  const lanes = new Map();
  for (const { enemies, time } of snapshots) {
    if (time < start) continue;
    for (const enemy of enemies) if (!enemy.asleep) extend(laneOf(lanes, enemy.id, enemy.type), enemy, time);
  }
  return lanes;
}

/** @type {(snapshot: Snapshot, start: number) => Map<number, Lane>} The spans serve other frames too. */
function recordedLanes({ spans = [], frame, time }, start) {
  const lanes = new Map();
  for (const [id, type, firstFrame, from, end, what] of spans) {
    if (firstFrame > frame || end < start) continue;
    const { roles, swings } = laneOf(lanes, id, type);
    const to = Math.min(end, time);
    if (typeof what === 'number') roles.push({ role: what, from, to });
    else swings.push({ ...what, from, to });
  }
  return lanes;
}

/** @type {(all: Lane[], selected: number) => Lane[]} */
function lanesToShow(all, selected) {
  all.sort((a, b) => a.id - b.id);
  if (all.length <= ENOUGH_LANES) return all;
  const interest = (/** @type {Lane} */ { id, roles, swings }) =>
    (id === selected ? 2 : Number(swings.length > 0 || roles.some(({ role }) => role === ATTACKING)));
  return all.sort((a, b) => interest(b) - interest(a)).filter((lane, at) => at < ENOUGH_LANES || interest(lane) > 0);
}

/** @type {(swing: SwingKind) => string | false} */
const kindOf = ({ support, skill }) => (support ? 'support' : skill && 'skill');

/** @type {(lane: Lane, start: number) => Shape} */
function track({ roles, swings }, start) {
  const along = (/** @type {number} */ time) => 100 * clamp((time - start) / WINDOW_MS, 0, 1);
  const over = (/** @type {Span} */ { from, to }) => ({ left: `${along(from)}%`, right: `${100 - along(to)}%` });
  const titled = (/** @type {string} */ name, /** @type {Span} */ { from, to }) =>
    `${name}, ${preciseSeconds(from)} to ${preciseSeconds(to)}`;
  return h('div.track', {},
    roles.map((span) => h('i.span',
      { class: ROLES[span.role], style: over(span), title: span.role === ATTACKING && titled('the right', span) })),
    swings.map((swing) => h('i.swing',
      { class: kindOf(swing), style: over(swing), title: titled(swing.attack, swing) },
      swing.to - swing.from >= SHORTEST_LABELLED_MS && swing.attack)));
}

/** @type {(snapshots: Snapshot[], selected: number, select: (id: number) => void) => Shape} */
export function timeline(snapshots, selected, select) {
  const latest = snapshots[snapshots.length - 1];
  const start = latest.time - WINDOW_MS;
  const ticks = Array.from({ length: WINDOW_MS / TICK_MS }, (_, tick) =>
    h('span', {}, `−${(WINDOW_MS - tick * TICK_MS) / 1000} s`));
  const all = latest.spans ? recordedLanes(latest, start) : sampledLanes(snapshots, start);
  const lanes = lanesToShow(Array.from(all.values()), selected);

  return h('section.panel.timeline', {},
    h('div.lane.axis', {}, h('span', {}, 'Rights and swings'), h('div.track', {}, ticks)),
    lanes.map((lane) => h('div.lane',
      { key: lane.id, class: lane.id === selected && 'selected', onclick: () => select(lane.id) },
      enemyName(lane.id, lane.type), track(lane, start))),
    lanes.length < all.size && h('p.faint', {}, `${counted(all.size - lanes.length, 'other')} had no right or swing.`));
}
