// Beside the field: the chosen enemy's reason, the roster, and who attacks whom.

import { h } from './dom.js';
import { ATTACKING, ROLES, seconds, targetName, whole } from './format.js';
import { healthMeter, meter } from './meters.js';
import { bar, enemyName } from './parts.js';
import { reasonOf } from './turns.js';

const MOST_LISTED = 100;
const MOST_ATTACKERS_LISTED = 12; // for each target
const MOVEMENTS = { walk: '', fly: 'flies', static: 'cannot move' };

/** @type {(snapshot: Snapshot, selected: number) => Shape} */
export function enemyPanel(snapshot, selected) {
  const enemy = snapshot.enemies.find(({ id }) => id === selected);
  if (!enemy) {
    return h('section.panel.inspector.vacant', {},
      selected ? `Enemy ${selected} is not in the fight.` : 'Click an enemy to see why it does what it does.');
  }
  const target = targetName(snapshot, enemy.target);
  const facts = [
    enemy.level > 1 && `level ${enemy.level}`,
    enemy.ranged ? 'ranged' : 'melee',
    MOVEMENTS[enemy.movement],
    enemy.asleep && 'asleep',
    ...(snapshot.turnBased ? [] : [
      `grid weight ${whole(enemy.weight)}`,
      target && `after ${target}`,
      `for ${seconds(snapshot.time - enemy.since)}`,
    ]),
  ];
  return h('section.panel.inspector', { class: ROLES[enemy.role] },
    h('h2', {}, h('i.dot'), h('span.faint', {}, `${enemy.id} `), enemy.type),
    h('p.why', {}, reasonOf(snapshot, enemy)),
    h('p.faint', {}, facts.filter(Boolean).join(' · ')),
    healthMeter(enemy),
    !snapshot.turnBased && enemy.cooldowns.map(({ attack, left, length, barred }) => (barred
      ? meter(attack, bar(0), barred)
      : meter(attack, bar(left > 0 ? 1 - left / length : 1), left > 0 ? seconds(left) : 'ready'))));
}

/** @type {(snapshot: Snapshot, selected: number, select: (id: number) => void) => Shape} */
export function rosterPanel(snapshot, selected, select) {
  const { enemies } = snapshot;
  const listed = enemies.filter(({ asleep }) => !asleep).slice(0, MOST_LISTED);
  const unlisted = enemies.length - listed.length;
  const row = (/** @type {Enemy} */ enemy) => {
    const { id, role, type } = enemy;
    const why = reasonOf(snapshot, enemy);
    return h('button',
      { key: id, class: [ROLES[role], id === selected && 'selected'], title: why, onclick: () => select(id) },
      h('i.dot'), enemyName(id, type), h('span.faint', {}, why));
  };
  return h('section.panel.roster', {},
    enemies.length === 0 && h('p.faint', {}, 'There are no enemies.'),
    h('div', { steady: true }, listed.map(row)),
    unlisted > 0 && h('p.faint', {}, `Click any of the other ${whole(unlisted)} on the field.`));
}

/** @type {(snapshot: Snapshot, selected: number, select: (id: number) => void) => Shape} */
export function attackersPanel(snapshot, selected, select) {
  const { players, allies, enemies, turnBased } = snapshot;
  // The line may have changed by the end of a click.
  const chip = (/** @type {Enemy} */ { id, type, swing }) => h('span.chip', {
    key: id,
    class: [swing && !('beneficiary' in swing) && 'swinging', id === selected && 'selected'],
    onpointerdown: () => select(id),
  }, enemyName(id, type));

  const line = (/** @type {Actor} */ { id }) => {
    const after = enemies.filter(({ target }) => target === id);
    const attackers = after.filter(({ role }) => role === ATTACKING);
    const waiting = after.filter(({ role }) => ROLES[role] === 'waiting').length;
    const unlisted = attackers.length - MOST_ATTACKERS_LISTED;
    return h('li', { key: id },
      h('b.name', {}, targetName(snapshot, id)),
      attackers.length > 0 ? attackers.slice(0, MOST_ATTACKERS_LISTED).map(chip) : h('span.faint', {}, 'nobody'),
      unlisted > 0 && h('span.faint', {}, `and ${whole(unlisted)} more`),
      waiting > 0 && h('span.faint.queue', {}, `${whole(waiting)} waiting`));
  };
  const hunted = allies.filter(({ id }) => enemies.some(({ target }) => target === id));
  return h('section.panel.attackers', {},
    h('h2.faint', {}, turnBased ? 'Who attacked whom, in their latest turns' : 'Who attacks whom'),
    h('ul', {}, [...players, ...hunted].map(line)));
}
