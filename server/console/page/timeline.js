// Each enemy's roles and swings over the last few seconds, pieced together from snapshots.

import { h } from './dom.js';
import { ATTACKING, ROLES, clamp } from './format.js';
import { enemyName } from './parts.js';

export const WINDOW_MS = 10000;
const TICK_MS = 2000;
const SHORTEST_LABELLED_MS = 450;
const MOST_LANES = 40;

/**
 * @typedef {{from: number, to: number}} Span
 * @typedef {{enemy: Enemy, roles: (Span & {role: number})[], swings: (Span & Swing)[]}} Lane
 */

/** @type {(lane: Lane, enemy: Enemy, time: number) => void} */
function extend({ roles, swings }, { role, since, swing }, time) {
  const from = role === ATTACKING ? since : time; // Only a right says when it began.
  const span = roles[roles.length - 1];
  const goesOn = span && span.role === role && (role !== ATTACKING || span.from === since);
  if (span) span.to = goesOn ? time : from;
  if (!goesOn) roles.push({ role, from, to: time });

  const last = swings[swings.length - 1];
  if (swing && last && last.from === swing.since) last.to = time;
  else if (swing) swings.push({ ...swing, from: swing.since, to: time });
}

/** @type {(snapshots: Snapshot[], selected: number) => Lane[]} */
function lanesOf(snapshots, selected) {
  /** @type {Map<number, Lane>} */
  const lanes = new Map();
  for (const { enemies, time } of snapshots) {
    for (const enemy of enemies) {
      if (enemy.asleep) continue;
      const lane = lanes.get(enemy.id) || { enemy, roles: [], swings: [] };
      lanes.set(enemy.id, lane);
      extend(lane, enemy, time);
    }
  }
  const interest = (/** @type {Lane} */ { enemy, roles }) =>
    (enemy.id === selected ? 2 : Number(roles.some(({ role }) => role === ATTACKING)));
  const all = Array.from(lanes.values()).sort((a, b) => a.enemy.id - b.enemy.id);
  return all.length <= MOST_LANES ? all : all.sort((a, b) => interest(b) - interest(a)).slice(0, MOST_LANES);
}

/** @type {(swing: Swing) => string | false} */
const kindOf = (swing) => ('beneficiary' in swing ? 'support' : swing.skill && 'skill');

/** @type {(snapshots: Snapshot[], selected: number, select: (id: number) => void) => Shape} */
export function timeline(snapshots, selected, select) {
  const start = snapshots[snapshots.length - 1].time - WINDOW_MS;
  const along = (/** @type {number} */ time) => 100 * clamp((time - start) / WINDOW_MS, 0, 1);
  const over = (/** @type {Span} */ { from, to }) =>
    ({ left: `${along(from)}%`, right: `${100 - along(to)}%` });
  const ticks = Array.from({ length: WINDOW_MS / TICK_MS }, (_, tick) =>
    h('span', {}, `−${(WINDOW_MS - tick * TICK_MS) / 1000} s`));
  const lanes = lanesOf(snapshots.filter(({ time }) => time >= start), selected);

  return h('section.panel.timeline', {},
    h('div.lane.axis', {}, h('span', {}, 'Rights and swings'), h('div.track', {}, ticks)),
    lanes.map(({ enemy: { id, type }, roles, swings }) =>
      h('div.lane', { class: id === selected && 'selected', onclick: () => select(id) },
        enemyName(id, type),
        h('div.track', {},
          roles.map((span) => h('i.span', { class: ROLES[span.role], style: over(span) })),
          swings.map((swing) => h('i.swing', { class: kindOf(swing), style: over(swing), title: swing.attack },
            swing.to - swing.from >= SHORTEST_LABELLED_MS && swing.attack))))));
}
